// Labels that follow things in the picture: other players' names, the rules' markers, and the goal.
import { type Camera, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import { TW } from "truewake";
import type { Frame } from "../scene/frame.js";
import { Pool } from "../scene/pool.js";
import type { PlacedMarker } from "../widgets/markers.js";
import { byId, make, setText } from "./dom.js";

const NAMED_METRES = 260;
/** By a person's id. The goal is 0, and markers are below. */
const tags = new Pool<number, HTMLElement>((tag) => tag.remove());

function pin(key: number, className: string, text: string, x: number, y: number): HTMLElement {
  const tag = tags.get(key, () => byId("tags").appendChild(make("div", className)));
  setText(tag, text);
  tag.style.transform = `translate(${50 + 50 * x}vw, ${50 - 50 * y}vh)`;
  return tag;
}

export function showTags(
  { client, people, person: self, boat, goal, focus }: Frame,
  lens: Camera,
  markers: PlacedMarker[],
): void {
  for (const [i, { label, colour, at }] of markers.entries()) {
    const { x, y, z } = at.clone().project(lens);
    if (Math.abs(z) < 1 && Math.abs(x) < 1.1) {
      pin(-1 - i, "marker", label, x, y).style.color = colour;
    }
  }
  for (const person of people) {
    const at = new Vector3(...person.position);
    const away = at.distanceTo(lens.position);
    const { x, y, z } = at.setY(at.y + 2.1).project(lens);
    const followed = self ? person === self : person.boat === boat?.id;
    if (!followed && away < NAMED_METRES && Math.abs(z) < 1 && Math.abs(x) < 1.1) {
      const tag = pin(person.id, "", client.name(TW.KIND_PERSON, person.id), x, y);
      tag.style.opacity = Math.min(3 * (1 - away / NAMED_METRES), 1).toFixed(1);
    }
  }
  if (goal) {
    const at = new Vector3(goal.at[0], focus.y + 7, goal.at[1]);
    const distance = `${Math.round(Math.hypot(at.x - focus.x, at.z - focus.z))} m`;
    const inView = at.clone().applyMatrix4(lens.matrixWorldInverse);
    const { x, y } = at.project(lens);
    const rim = Math.min(0.88, 1 - 100 / innerWidth);
    if (inView.z < 0 && Math.abs(x) < rim) {
      // It stands clear of a marker at the same place.
      pin(0, "goal", distance, x, clamp(y + 50 / innerHeight, -0.8, 0.85));
    } else {
      pin(
        0,
        "goal",
        inView.x < 0 ? `◀ ${distance}` : `${distance} ▶`,
        rim * Math.sign(inView.x),
        0,
      );
    }
  }
  tags.sweep();
}
