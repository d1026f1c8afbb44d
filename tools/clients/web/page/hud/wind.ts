import type { Vector3 } from "three";
import { euclideanModulo, radToDeg } from "three/src/math/MathUtils.js";
import type { Client } from "truewake";

const CALM = 0.2;

/** Its speed, and the bearing that it comes from; or nothing in a calm. */
export function windAt(client: Client, { x, z }: Vector3) {
  const [east, south] = client.sea(x, z).wind;
  const speed = Math.hypot(east, south);
  const from = euclideanModulo(radToDeg(Math.atan2(-east, south)), 360);
  return speed > CALM ? { speed, from } : undefined;
}
