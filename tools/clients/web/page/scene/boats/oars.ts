// A clinker-built rowing boat.
import { Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import { type BoatView, TW } from "truewake";
import { Kit, SIDES, shade } from "../kit.js";
import { type Deck, Hull } from "./hull.js";
import { type Builder, MAHOGANY, TEAK, WHITE, type Yard } from "./model.js";

/** The share of a stroke for which the blades are in the water. */
const DRIVE = 1 / 3;

export function effortOf(boat: BoatView): number {
  return Math.min(2 * Math.hypot(boat.throttle, boat.rudder), 1);
}

/** How far forward the blades of one side are, in radians. Side 0 is the rower's body. */
export function oarSweep(boat: BoatView, side: number): number {
  const { stroke } = boat;
  const half = stroke < DRIVE ? stroke / DRIVE : 1 + (stroke - DRIVE) / (1 - DRIVE);
  const way =
    side === 0
      ? boat.throttle < -0.1
        ? -1
        : 1
      : clamp(3 * (1.5 * boat.throttle + side * boat.rudder), -1, 1);
  return 0.6 * effortOf(boat) * way * Math.cos(Math.PI * half);
}

export function addOar(yard: Yard, hull: Deck, seat: number, side: number): void {
  const lock = hull.top(hull.stationOf(yard.seats[seat].position[2] - 0.35), side, 0.07);
  const [inboard, outboard] = [
    0.8 * Math.abs(lock[0] - yard.shape.middle[0]),
    1.2 * yard.shape.beam,
  ];
  const oar = new Kit()
    .rod(0xd9b77e, [-side * inboard, 0, 0], [side * outboard, 0, 0], 0.026)
    .box(yard.livery, [0.5, 0.16, 0.025], [side * (outboard - 0.15), 0, 0], 0.01)
    .mesh(yard.material);
  oar.position.set(...lock);
  yard.kit.ball(0xc9a23a, [0.04, 0.07, 0.04], lock);
  yard.object.add(oar);

  let wasDriving = false;
  yard.motions.push(({ boat, effects }) => {
    const manned = boat.seats[seat] !== 0 || (seat === 0 && (boat.flags & TW.BOAT_DRIVEN) !== 0);
    const effort = manned ? effortOf(boat) : 0;
    const dip = effort * clamp(4 * Math.cos(2 * Math.PI * (boat.stroke - DRIVE / 2)) - 1.2, 0, 1);
    // An oar with no rower is shipped along the gunwale.
    const [sweep, droop] = manned
      ? [oarSweep(boat, side), 0.06 + (dip * lock[1] * 1.1) / outboard]
      : [-1.6, 0];
    oar.rotation.set(0, -side * sweep, -side * droop);
    if (dip > 0.5 && !wasDriving && boat.flags & TW.BOAT_AFLOAT) {
      effects.splash(oar.localToWorld(new Vector3(side * outboard, 0, 0)), 0.3);
    }
    wasDriving = dip > 0.5;
  });
}

export const buildRowingBoat: Builder = (yard) => {
  const { kit, livery, seats } = yard;
  const { length, beam, draught, height } = yard.shape;
  const freeboard = Math.max(height - draught, 0.19 * beam);
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer: (station) => freeboard * (1 + 1.9 * (station - 0.4) ** 2),
    transom: 0.62,
    shoulder: 0.45,
    fullness: 2.4,
    rake: 0.08,
    strakes: [
      [-0.7, 0.62, WHITE],
      [0, 0.86, WHITE],
      [0.33, 0.93, shade(WHITE, 0.9)],
      [0.62, 0.97, WHITE],
      [1, 1, livery],
    ],
  });
  hull.well(0.01, 0.9, 0.92, -0.5 * draught, MAHOGANY, 0xd2a86c, TEAK);
  hull.deck([MAHOGANY, MAHOGANY], 0.9, 1, 0.03).rail(MAHOGANY, 0.03);
  for (const [index, { position, role }] of seats.entries()) {
    const [x] = hull.top(hull.stationOf(position[2]), 1);
    kit.box(MAHOGANY, [1.65 * x, 0.04, 0.28], [0, position[1], position[2]]);
    for (const side of role === TW.SEAT_PASSENGER ? [] : SIDES) {
      addOar(yard, hull, index, side);
    }
  }
  return hull;
};
