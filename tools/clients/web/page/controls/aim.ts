// Where to aim, for games whose rules take one.
import { type Camera, Plane, Raycaster, type Vector2, Vector3 } from "three";
import { radToDeg } from "three/src/math/MathUtils.js";
import type { Frame } from "../scene/frame.js";
import { UP } from "../scene/kit.js";

const GRAVITY = 9.81;
const FAR_METRES = 300;

/** At a point of the picture if one is given; else at the goal, with lead; else straight ahead. */
export function aimOf({ goal, boats, focus }: Frame, lens: Camera, pointed?: Vector2) {
  const shotSpeed = goal?.shotSpeed ?? 0;
  let target = lens.getWorldDirection(new Vector3()).multiplyScalar(FAR_METRES).add(focus);
  if (pointed) {
    const caster = new Raycaster();
    caster.setFromCamera(pointed, lens);
    const surface = new Plane(UP, -focus.y);
    target =
      caster.ray.intersectPlane(surface, new Vector3()) ?? caster.ray.at(FAR_METRES, new Vector3());
  } else if (goal && shotSpeed > 0) {
    target.set(goal.at[0], focus.y, goal.at[1]);
    const velocity = new Vector3(...(boats.get(goal.boat)?.velocity ?? []));
    target.addScaledVector(velocity, target.distanceTo(focus) / shotSpeed);
  }
  const { x, z } = target.sub(focus);
  const reach = shotSpeed > 0 ? Math.min((GRAVITY * Math.hypot(x, z)) / shotSpeed ** 2, 1) : 0;
  return { aimHeading: radToDeg(Math.atan2(x, -z)), aimPitch: radToDeg(Math.asin(reach) / 2) };
}
