// Rowing by a stick: it is pushed where the boat should go, as the camera sees it.
import { type Camera, Vector3 } from "three";
import { type Input, TW } from "truewake";
import type { Frame } from "../scene/frame.js";

/** Whether the player is at the helm of a boat with oars. */
export function isRowing({ boat, person, shapes }: Frame): boolean {
  if (boat === undefined || person?.stance !== TW.STANCE_SEATED) {
    return false;
  }
  const { drive, seats } = shapes.of(boat);
  return drive === TW.DRIVE_OARS && seats[person.seat]?.role === TW.SEAT_HELM;
}

/** The stick's axes are to the right and away from the player. */
export function rowToward([right, away]: [number, number], lens: Camera): Partial<Input> {
  // The camera never rolls, so its right is level however steeply it looks down.
  const { x, z } = new Vector3().setFromMatrixColumn(lens.matrixWorld, 0);
  const scale = 1 / Math.max(Math.hypot(right, away), 1);
  return {
    steering: TW.STEER_DIRECTION,
    direction: [scale * (right * x + away * z), scale * (right * z - away * x)],
  };
}
