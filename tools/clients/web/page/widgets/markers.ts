// Where the rules' markers stand now.
import { Vector3 } from "three";
import type { Frame } from "../scene/frame.js";
import { colourOf, type Marker, textOf } from "./widget.js";

export interface PlacedMarker {
  label: string;
  colour: string;
  at: Vector3;
}

/** Of a label above a boat's deck, or above the water. */
const CLEARANCE_METRES = 4;

function placeOf({ boat, at }: Marker, { boats, shapes, focus }: Frame): Vector3 | undefined {
  const marked = boats.get(boat ?? 0);
  if (marked) {
    const [x, y, z] = marked.position;
    return new Vector3(x, y + shapes.of(marked).height + CLEARANCE_METRES, z);
  }
  if (!Array.isArray(at) || at.length < 2 || !at.every(Number.isFinite)) {
    return undefined;
  }
  return at.length > 2 ? new Vector3(...at) : new Vector3(at[0], focus.y + CLEARANCE_METRES, at[1]);
}

export function placeMarkers(markers: Marker[], frame: Frame): PlacedMarker[] {
  return markers.flatMap((marker) => {
    const at = placeOf(marker, frame);
    return at ? { label: textOf(marker.label), colour: colourOf(marker) ?? "#7fd8ff", at } : [];
  });
}
