// A decked motor boat with a wheelhouse: a tug, or with a cannon, a gunboat.
import { Vector3 } from "three";
import { Kit, type Point, SIDES, shade } from "../kit.js";
import { addPennant } from "./cloth.js";
import { Hull, planks } from "./hull.js";
import {
  ANTIFOULING,
  BLACK,
  type Builder,
  CREAM,
  GLASS,
  MAHOGANY,
  TEAK,
  WHITE,
  type Yard,
} from "./model.js";

/** It swings to each shot that the boat fires. */
function addCannon(yard: Yard, mount: Point): void {
  const cannon = new Kit()
    .rod(0x3a4046, [0, 0, 0], [0, 0.45, 0], 0.5, 0.36)
    .ball(BLACK, [0.27, 0.27, 0.3], [0, 0.66, -0.45])
    .rod(BLACK, [0, 0.66, -0.45], [0, 0.85, 1.45], 0.26, 0.15)
    .rod(0xc9a23a, [0, 0.84, 1.33], [0, 0.852, 1.47], 0.19)
    .mesh(yard.material);
  cannon.position.set(...mount);
  yard.object.add(cannon);
  yard.motions.push(({ shot }) => {
    if (shot && shot.age < 0.3) {
      const way = new Vector3(...shot.velocity).applyQuaternion(
        yard.object.quaternion.clone().invert(),
      );
      cannon.rotation.y = Math.atan2(way.x, way.z);
    }
  });
}

function addTowingGear({ kit, livery, shape }: Yard, hull: Hull): void {
  const { beam } = shape;
  kit.rod(livery, hull.top(0.33), hull.top(0.325, 0, 0.52 * beam), 0.1 * beam);
  kit.rod(BLACK, hull.top(0.325, 0, 0.52 * beam), hull.top(0.324, 0, 0.62 * beam), 0.102 * beam);
  kit.rod(BLACK, hull.top(0.17, 0.3, 0.2), hull.top(0.17, -0.3, 0.2), 0.07 * beam);
  for (const side of SIDES) {
    for (const station of [0.12, 0.3, 0.48, 0.66]) {
      const tyre = new Kit().ring(BLACK, 0.07 * beam, 0.03 * beam, [0, 0, 0]).geometry();
      kit.add(BLACK, tyre.rotateY(Math.PI / 2), hull.top(station, 1.05 * side, -0.12 * beam));
    }
  }
}

export const buildWorkboat: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught, height } = yard.shape;
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer: (station) => (height - draught) * (0.85 + 1.3 * (station - 0.25) ** 2),
    transom: 0.72,
    shoulder: 0.5,
    fullness: 2.8,
    rake: 0.1,
    strakes: [
      [-0.7, 0.7, ANTIFOULING],
      [0.1, 0.92, ANTIFOULING],
      [0.18, 0.93, WHITE],
      [0.66, 0.98, yard.armed ? 0x59646e : 0x23282e],
      [0.72, 1.02, BLACK],
      [1, 1, livery],
    ],
  });
  hull.deck(planks(TEAK, 14), 0, 1, 0, 0.12).rail(yard.armed ? MAHOGANY : CREAM, 0.06);

  const [, deck, z] = hull.top(0.48);
  const [wide, tall, long] = [0.56 * beam, (yard.armed ? 0.36 : 0.48) * beam, 0.24 * length];
  const paint = yard.armed ? 0xb4bdc4 : WHITE;
  kit.box(paint, [wide, tall + 0.3, long], [0, deck + tall / 2 - 0.15, z], 0.08);
  for (const side of SIDES) {
    const y = deck + 0.7 * tall;
    kit.box(GLASS, [0.36 * wide, 0.3 * tall, long + 0.02], [0.22 * wide * side, y, z]);
    kit.box(GLASS, [wide + 0.02, 0.3 * tall, 0.36 * long], [0, y, z + 0.22 * long * side]);
  }
  kit.box(shade(livery, 0.85), [1.12 * wide, 0.1, 1.12 * long], [0, deck + tall, z], 0.04);
  const masthead: Point = [0, deck + tall + 0.45 * beam, z];
  kit.rod(CREAM, [0, deck + tall, z], masthead, 0.04);
  addPennant(yard, masthead, 0.25 * beam);

  if (yard.armed) {
    kit.ring(0xff6a1f, 0.26, 0.07, [0, deck + 0.25 * tall, z - long / 2 - 0.05]);
    kit.box(MAHOGANY, [0.3 * beam, 0.45, 0.1 * length], hull.top(0.14), 0.03);
    addCannon(yard, hull.top(0.77, 0, -0.12));
  } else {
    addTowingGear(yard, hull);
  }
  return hull;
};
