// A sloop, whose sails trim themselves to the apparent wind as the simulation's do.
import { Vector3 } from "three";
import { clamp, degToRad, smoothstep } from "three/src/math/MathUtils.js";
import { Kit, type Point, SIDES } from "../kit.js";
import { addCloth, addPennant, panels } from "./cloth.js";
import { type Deck, Hull, planks } from "./hull.js";
import {
  ANTIFOULING,
  type Builder,
  GLASS,
  MAHOGANY,
  STEEL,
  TEAK,
  WHITE,
  type Yard,
} from "./model.js";

interface Trim {
  /** Radians off the centre line, positive to port. */
  angle: number;
  /** From 0, flogging, to 1. */
  fill: number;
  time: number;
}

/** A point of a three-cornered sail whose foot is `foot` long. */
function sailPoint(
  tack: Point,
  head: Vector3,
  foot: number,
  trim: Trim,
  u: number,
  v: number,
): Vector3 {
  const chord = foot * (1 - v) * (1 + 0.45 * v);
  const angle = trim.angle + clamp(trim.angle, -0.3, 0.3) * v;
  const belly =
    0.15 *
    clamp(8 * trim.angle, -1, 1) *
    trim.fill *
    Math.sin(Math.PI * u ** 0.8) *
    Math.min(0.4 + 4 * v, 1);
  const flutter = 0.05 * (1 - trim.fill) * u * Math.sin(9 * u + 6 * v - 14 * trim.time);
  return new Vector3(...tack)
    .lerp(head, v)
    .addScaledVector(new Vector3(Math.sin(angle), 0, -Math.cos(angle)), u * chord)
    .addScaledVector(new Vector3(Math.cos(angle), 0, Math.sin(angle)), (belly + flutter) * chord);
}

export function addRig(yard: Yard, hull: Deck): void {
  const { kit, livery } = yard;
  const { length } = yard.shape;
  const [step, gooseneck, masthead] = [0, 0.17, 1.22].map((up) => hull.top(0.58, 0, up * length));
  const stem = hull.top(0.99, 0, 0.15);
  const boomLength = 0.45 * length;
  kit.rod(STEEL, step, masthead, 0.011 * length, 0.007 * length);
  for (const foot of [stem, hull.top(0), hull.top(0.54, 1), hull.top(0.54, -1)]) {
    kit.rod(0x8d949a, foot, masthead, 0.011);
  }
  addPennant(yard, [masthead[0], masthead[1] + 0.3, masthead[2]], 0.1 * length);

  const boom = new Kit()
    .rod(STEEL, [0, 0, 0], [0, 0, -boomLength], 0.007 * length)
    .rod(livery, [0, 0.09, -0.1], [0, 0.05, -0.95 * boomLength], 0.014 * length, 0.008 * length)
    .mesh(yard.material);
  boom.position.set(...gooseneck);
  yard.object.add(boom);

  const shapeMain = addCloth(yard, panels(WHITE, 12, livery, [7, 9]));
  const shapeJib = addCloth(yard, panels(WHITE, 10, livery, [0]));
  const trim = { angle: 0, fill: 0, time: 0 };
  yard.motions.push(({ boat, wind, time, ease }) => {
    const set = smoothstep(boat.throttle, 0, 1);
    const offBow = Math.atan2(Math.abs(wind.x), -wind.z);
    const eased = clamp(0.52 * offBow - 0.08, 0.03, degToRad(78));
    trim.angle += (Math.sign(wind.x) * eased * Math.min(3 * set, 1) - trim.angle) * ease;
    trim.fill +=
      (smoothstep(offBow, 0.25, 0.5) * smoothstep(wind.length(), 0, 3) - trim.fill) * ease;
    trim.time = time;
    boom.rotation.y = -trim.angle;
    const hoisted = new Vector3(...gooseneck).lerp(new Vector3(...masthead), 0.97 * set + 0.005);
    shapeMain((u, v) => sailPoint(gooseneck, hoisted, 0.96 * boomLength, trim, u, v));
    // The jib rolls up on its stay.
    const hounds = new Vector3(...stem).lerp(new Vector3(...masthead), 0.9);
    const jib = { ...trim, angle: 0.75 * trim.angle + clamp(trim.angle, -0.15, 0.15) };
    shapeJib((u, v) => sailPoint(stem, hounds, 0.4 * length * set + 0.08, jib, u, v));
  });
}

export const buildYacht: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught, height } = yard.shape;
  const freeboard = height - draught;
  const hull = new Hull(kit, {
    length,
    beam,
    draught: 0.45 * draught,
    sheer: (station) => freeboard * (0.97 + 0.55 * (station - 0.3) ** 2),
    transom: 0.7,
    shoulder: 0.42,
    fullness: 2.2,
    rake: 0.16,
    strakes: [
      [-0.7, 0.55, ANTIFOULING],
      [0.03, 0.86, ANTIFOULING],
      [0.14, 0.89, WHITE],
      [0.5, 0.96, livery],
      [0.82, 0.99, livery],
      [1, 1, WHITE],
    ],
  });
  hull.deck(planks(TEAK, 12), 0, 0.09).deck(planks(TEAK, 12), 0.38, 1, 0.06);
  hull.well(0.09, 0.38, 0.55, freeboard - 0.45, TEAK, WHITE, TEAK).rail(MAHOGANY, 0.035);
  hull.rail(STEEL, 0.012, 0.45, 0, 0.98);
  for (const side of SIDES) {
    for (const station of [0, 0.2, 0.4, 0.6, 0.8, 0.98]) {
      kit.rod(STEEL, hull.top(station, side), hull.top(station, side, 0.45), 0.014);
    }
  }
  const [, deck, z] = hull.top(0.54);
  kit.box(WHITE, [0.56 * beam, 0.3 * beam, 0.31 * length], [0, deck + 0.05, z], 0.16);
  kit.box(GLASS, [0.565 * beam, 0.04 * beam, 0.2 * length], [0, deck + 0.07 * beam, z]);
  kit.box(
    MAHOGANY,
    [0.2 * beam, 0.16 * beam, 0.1 * length],
    [0, deck + 0.1 * beam, z - 0.107 * length],
  );
  kit.box(ANTIFOULING, [0.06 * beam, 0.7 * draught, 0.22 * length], [0, -0.65 * draught, 0], 0.06);

  const rudder = new Kit()
    .box(
      WHITE,
      [0.06, freeboard + 0.7 * draught, 0.05 * length],
      [0, -0.5 * (freeboard + 0.7 * draught), -0.02 * length],
    )
    .rod(MAHOGANY, [0, 0.05, -0.1], [0, 0.3, 0.11 * length], 0.03)
    .mesh(yard.material);
  rudder.position.set(...hull.top(0));
  yard.object.add(rudder);
  yard.motions.push(({ boat }) => rudder.rotation.set(0, 0.6 * boat.rudder, 0));
  addRig(yard, hull);
  return hull;
};
