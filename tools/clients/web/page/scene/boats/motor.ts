// Small craft with engines: a launch, a speedboat and an amphibian.
import { DoubleSide, Group, MeshPhongMaterial } from "three";
import { TW } from "truewake";
import { Kit, type Paint, type Point, SIDES, shade, spread } from "../kit.js";
import { addPennant } from "./cloth.js";
import { Hull, planks } from "./hull.js";
import {
  ANTIFOULING,
  BLACK,
  type Builder,
  CREAM,
  MAHOGANY,
  STEEL,
  TEAK,
  WHITE,
  type Yard,
} from "./model.js";

const SCREEN = new MeshPhongMaterial({
  color: 0x9fd0e6,
  transparent: true,
  opacity: 0.4,
  side: DoubleSide,
  shininess: 120,
  depthWrite: false,
});

/** Seats, a wheel and a windscreen. The cockpit ends at `front`. */
function furnish(yard: Yard, hull: Hull, front: number, upholstery: Paint): void {
  const { kit } = yard;
  for (const { position, role } of yard.seats) {
    const [x, y, z] = position;
    kit.box(upholstery, [0.55, 0.3, 0.5], [x, y - 0.14, z + 0.05], 0.06);
    kit.box(upholstery, [0.55, 0.5, 0.13], [x, y + 0.22, z - 0.24], 0.06);
    if (role === TW.SEAT_HELM) {
      kit.ring(BLACK, 0.18, 0.022, [x, y + 0.42, z + 0.52], 0.45);
      kit.rod(STEEL, [x, y + 0.42, z + 0.52], [x, y - 0.1, z + 1], 0.03);
    }
  }
  const arc = (up: number) =>
    spread(-1, 1, 10).map((across): Point => {
      const [x, y, z] = hull.top(front, Math.sin(1.4 * across) * (0.88 - 0.1 * up));
      return [
        x,
        y + 0.48 * up * (1 - 0.35 * across ** 4),
        z + 0.22 - 0.65 * across ** 4 - 0.28 * up,
      ];
    });
  yard.object.add(new Kit().sheet(WHITE, arc(0), arc(1)).mesh(SCREEN));
  kit.line(STEEL, [arc(0)[0], ...arc(1), arc(0)[10]], 0.02);
}

/** Where a cockpit ends if it holds every seat and their legs. */
function cockpitFront(yard: Yard, hull: Hull): number {
  const foremost = Math.max(...yard.seats.map(({ position }) => position[2]));
  return Math.min(Math.max(hull.stationOf(foremost + 0.85), 0.3), 0.82);
}

/** Its leg reaches `depth` below the top of the transom. */
export function addOutboard(yard: Yard, transom: Point, depth: number): void {
  const outboard = new Kit()
    .box(BLACK, [0.42, 0.42, 0.6], [0, 0.2, -0.22], 0.13)
    .box(yard.livery, [0.425, 0.06, 0.42], [0, 0.2, -0.22])
    .box(0x3a4046, [0.14, depth + 0.1, 0.26], [0, -depth / 2, -0.2], 0.04)
    .mesh(yard.material);
  outboard.position.set(...transom);
  yard.object.add(outboard);
  yard.motions.push(({ boat }) => outboard.rotation.set(0, 0.45 * boat.rudder, 0));
}

export const buildLaunch: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught, height } = yard.shape;
  const freeboard = Math.max(height - draught, 0.22 * beam);
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer: (station) => freeboard * (1 + 1.3 * (station - 0.25) ** 2),
    transom: 0.8,
    shoulder: 0.5,
    fullness: 3,
    rake: 0.07,
    strakes: [
      [-0.7, 0.7, ANTIFOULING],
      [0.06, 0.9, ANTIFOULING],
      [0.2, 0.92, WHITE],
      [0.55, 0.97, livery],
      [0.8, 0.99, livery],
      [1, 1, CREAM],
    ],
  });
  const front = cockpitFront(yard, hull);
  hull.deck(planks(MAHOGANY, 10), 0, 0.1).deck(planks(MAHOGANY, 10), front, 1, 0.1);
  hull.well(0.1, front, 0.86, -0.3 * draught, MAHOGANY, CREAM, TEAK).rail(0xd8c49a, 0.045);
  furnish(yard, hull, front, 0x9c3a2c);
  for (const side of SIDES) {
    for (const station of [0.25, 0.55]) {
      kit.ball(WHITE, [0.08, 0.19, 0.08], hull.top(station, 1.06 * side, -0.24));
    }
  }
  kit.ring(0xff6a1f, 0.19, 0.055, hull.top(0.045, 0.5, 0.05), Math.PI / 2);
  const staff = hull.top(0, 0, 0.9);
  kit.rod(TEAK, hull.top(0.03), staff, 0.018);
  addPennant(yard, staff, 0.6);
  return hull;
};

export const buildSpeedboat: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught, height } = yard.shape;
  const freeboard = Math.max(height - draught, 0.21 * beam);
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer: (station) => freeboard * (1 + 0.42 * Math.sin(2 * station)),
    transom: 0.92,
    shoulder: 0.4,
    fullness: 2.5,
    rake: 0.22,
    strakes: [
      [0.05, 0.86, WHITE],
      [0.3, 0.91, WHITE],
      [0.38, 0.93, BLACK],
      [0.85, 1, livery],
      [1, 0.97, WHITE],
    ],
  });
  const front = cockpitFront(yard, hull);
  const stripes = [WHITE, WHITE, WHITE, livery, livery, WHITE, livery, livery, WHITE, WHITE, WHITE];
  hull.deck(stripes, 0, 0.14, 0.07).deck(stripes, front, 1, 0.16);
  hull.well(0.14, front, 0.84, -0.2 * draught, WHITE, shade(WHITE, 0.8), TEAK).rail(STEEL, 0.02);
  furnish(yard, hull, front, CREAM);
  addOutboard(yard, hull.top(0), freeboard + draught);
  return hull;
};

function addWheel(yard: Yard, side: number, end: number): void {
  const { length, beam, draught } = yard.shape;
  const radius = 0.095 * length;
  const wheel = new Kit()
    .rod(BLACK, [-0.17, 0, 0], [0.17, 0, 0], radius)
    .rod(STEEL, [-0.18, 0, 0], [0.18, 0, 0], 0.55 * radius)
    .box(BLACK, [0.37, 0.9 * radius, 0.07], [0, 0, 0])
    .box(BLACK, [0.37, 0.07, 0.9 * radius], [0, 0, 0])
    .mesh(yard.material);
  const axle = new Group().add(wheel);
  axle.position.set(side * (beam / 2 - 0.15), radius - draught, end * 0.27 * length);
  wheel.rotation.order = "YXZ";
  const { x, y, z } = axle.position;
  const mudguard = (out: number) =>
    spread(-1.3, 1.3, 8).map(
      (a): Point => [
        x + side * out,
        y + 1.18 * radius * Math.cos(a),
        z + 1.18 * radius * Math.sin(a),
      ],
    );
  yard.kit.sheet(BLACK, mudguard(-0.4), mudguard(0.2));
  yard.object.add(axle);
  let tucked = 0;
  yard.motions.push(({ boat, step, ease }) => {
    // Afloat, it folds up clear of the water.
    tucked += ease * ((boat.flags & TW.BOAT_ASHORE ? 0 : 1) - tucked);
    axle.position.y = y + 0.55 * radius * tucked;
    wheel.rotation.x += boat.flags & TW.BOAT_ASHORE ? (boat.speed * step) / radius : 0;
    wheel.rotation.y = end > 0 ? -0.45 * boat.rudder * (1 - tucked) : 0;
    axle.rotation.z = side * 1.15 * tucked;
  });
}

/** In a guard ring, on the transom. */
function addPropeller(yard: Yard, at: Point): void {
  const blades = new Kit()
    .ball(0xe0b040, [0.2, 0.06, 0.02], [0, 0, 0])
    .ball(0xe0b040, [0.06, 0.2, 0.02], [0, 0, 0])
    .mesh(yard.material);
  blades.position.set(...at);
  yard.kit.ring(STEEL, 0.23, 0.03, at).rod(STEEL, at, [at[0], at[1], at[2] + 0.3], 0.04);
  yard.object.add(blades);
  yard.motions.push(({ boat, step }) => {
    blades.rotation.z += boat.flags & TW.BOAT_ASHORE ? 0 : 30 * boat.throttle * step;
  });
}

export const buildAmphibian: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught, height } = yard.shape;
  const freeboard = height - draught;
  const hull = new Hull(kit, {
    length,
    beam: 0.88 * beam,
    draught: 0.3 * draught,
    sheer: (station) => freeboard * (1.05 - 0.9 * Math.max(station - 0.55, 0) ** 2),
    transom: 0.92,
    shoulder: 0.6,
    fullness: 7,
    rake: 0.17,
    strakes: [
      [-1, 0.85, BLACK],
      [0.3, 0.97, 0x3a4046],
      [0.62, 1, livery],
      [0.72, 1, WHITE],
      [1, 0.95, livery],
    ],
  });
  const front = cockpitFront(yard, hull);
  const bonnet = [livery, livery, livery, WHITE, livery, livery, livery];
  hull.deck(bonnet, 0, 0.4, 0.1).deck(bonnet, front, 1, 0.12);
  hull.well(0.4, front, 0.88, 0.12, livery, 0x3a4046, 0x3a4046);
  furnish(yard, hull, front, 0x8a5a36);
  kit.ring(0xff6a1f, 0.3, 0.09, hull.top(0.17, 0, 0.18), Math.PI / 2);
  hull.rail(WHITE, 0.05);
  const masthead = hull.top(0.02, -0.8, 1.3);
  kit.rod(STEEL, hull.top(0.02, -0.8), masthead, 0.015);
  addPennant(yard, masthead, 0.6);
  kit.line(
    BLACK,
    [
      hull.top(0.38, 0.85),
      hull.top(0.39, 0.7, 0.7),
      hull.top(0.39, -0.7, 0.7),
      hull.top(0.38, -0.85),
    ],
    0.04,
  );
  for (const side of SIDES) {
    kit.ball(0xfff6c8, [0.13, 0.11, 0.13], hull.top(0.95, 0.7 * side, 0.08));
    kit.box(0xd81e1e, [0.3, 0.1, 0.06], hull.top(0, 0.7 * side, -0.13));
    addPropeller(yard, [0.2 * side * beam, 0.15, -0.5 * length - 0.15]);
    addWheel(yard, side, 1);
    addWheel(yard, side, -1);
  }
  return hull;
};
