// Large hulls. People walk on their decks, so those lie where the simulation has them.
import { Vector3 } from "three";
import { lerp, smoothstep } from "three/src/math/MathUtils.js";
import { TW } from "truewake";
import { geometryOf, type Kit, type Paint, type Point, SIDES, shade, spread } from "../kit.js";
import { STUFF, scatter } from "../particles.js";
import { addCloth, addPennant, panels } from "./cloth.js";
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

const GOLD = 0xd9a930;
const OAK = 0x6b4526;

function addHelm({ kit, seats }: Yard): void {
  for (const { position } of seats.filter(({ role }) => role === TW.SEAT_HELM)) {
    const [x, y, z] = position;
    kit.box(MAHOGANY, [0.3, 1.1, 0.25], [x, y + 0.55, z + 0.75]);
    kit.ring(GOLD, 0.42, 0.04, [x, y + 1.1, z + 0.56]);
  }
}

function steelHull({ kit, shape }: Yard, topsides: Paint, deck: Paint): Hull {
  const { length, beam, draught, height } = shape;
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer: () => height - draught,
    transom: 0.85,
    shoulder: 0.62,
    fullness: 2.4,
    rake: 0.1,
    strakes: [
      [-0.85, 0.8, ANTIFOULING],
      [0.14, 0.97, ANTIFOULING],
      [0.19, 0.975, WHITE],
      [0.8, 1, topsides],
      [0.84, 1.01, BLACK],
      [1, 1, shade(topsides, 1.3)],
    ],
  });
  return hull.deck(
    [0.92, 1, 0.95, 1, 0.92].map((tone) => shade(deck, tone)),
    0,
    1,
  );
}

function addGuardRails(kit: Kit, hull: Hull, paint: Paint, radius: number): void {
  hull.rail(paint, radius, 1).rail(paint, radius / 2, 0.5);
  for (const side of SIDES) {
    for (const station of hull.stations()) {
      kit.rod(paint, hull.top(station, side), hull.top(station, side, 1), 0.8 * radius);
    }
  }
}

export const buildCoaster: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam } = yard.shape;
  const hull = steelHull(yard, 0x22384f, 0x5f7f68);
  const at = (station: number, up: number, across = 0) => hull.top(station, across, up * beam);
  addGuardRails(kit, hull, WHITE, 0.04);
  addHelm(yard);

  // The deckhouse, with the bridge and the funnel on it.
  kit.box(WHITE, [0.66 * beam, 0.3 * beam, 0.13 * length], at(0.1, 0.15), 0.12);
  kit.box(WHITE, [0.56 * beam, 0.27 * beam, 0.075 * length], at(0.125, 0.43), 0.12);
  kit.box(GLASS, [0.565 * beam, 0.09 * beam, 0.0765 * length], at(0.125, 0.46));
  for (const across of spread(-0.56, 0.56, 6)) {
    kit.box(WHITE, [0.015 * beam, 0.1 * beam, 0.078 * length], at(0.125, 0.46, across));
    kit.ball(GLASS, [0.025 * beam, 0.025 * beam, 0.067 * length], at(0.1, 0.19, across));
  }
  kit.box(livery, [0.66 * beam, 0.025 * beam, 0.095 * length], at(0.125, 0.57));
  kit.rod(livery, at(0.06, 0.3), at(0.055, 0.72), 0.085 * beam);
  kit.rod(BLACK, at(0.055, 0.72), at(0.054, 0.8), 0.087 * beam);
  for (const side of SIDES) {
    kit.ball(0xff6a1f, [0.06 * beam, 0.055 * beam, 0.05 * length], at(0.1, 0.33, 0.76 * side));
  }

  // Hatches low enough to walk over, and a mast with a derrick.
  for (const station of [0.37, 0.63]) {
    kit.box(0x7a3f2c, [0.5 * beam, 0.3, 0.2 * length], at(station, 0));
    for (const rib of spread(-0.09, 0.09, 5)) {
      kit.box(0x5f3022, [0.51 * beam, 0.36, 0.12], at(station + rib, 0));
    }
  }
  kit.rod(CREAM, at(0.78, 0), at(0.78, 1.05), 0.025 * beam, 0.012 * beam);
  kit.rod(CREAM, at(0.78, 0.3), at(0.52, 0.62), 0.014 * beam);
  kit.line(BLACK, [at(0.52, 0.35), at(0.52, 0.62), at(0.78, 0.95), at(1, 0.1)], 0.025);
  addPennant(yard, at(0.78, 1.05), 0.22 * beam);

  yard.motions.push(({ boat, step, effects }) => {
    const puffs = boat.flags & TW.BOAT_WRECKED ? 0 : (2 + 9 * Math.abs(boat.throttle)) * step;
    effects.particles.emit(STUFF.steam, puffs, 0.06 * beam, () => [
      yard.object.localToWorld(new Vector3(...at(0.054, 0.82))),
      scatter(0.3)
        .add(new Vector3(...boat.velocity))
        .setY(2),
    ]);
  });
  return hull;
};

/** For a hull with no drive of its own. */
export const buildHulk: Builder = (yard) => {
  const { length, beam } = yard.shape;
  const hull = steelHull(yard, 0x6e4630, 0x7b6a58).rail(0x3d2c22, 0.02 * beam);
  for (const [i, station] of [0.2, 0.4, 0.6].entries()) {
    const paint = [0x8a4a2e, 0x4f6470, 0x77683a][i];
    yard.kit.box(
      paint,
      [0.55 * beam, 0.12 * beam, 0.15 * length],
      hull.top(station, 0, 0.03 * beam),
    );
  }
  for (const station of [0.05, 0.9]) {
    yard.kit.rod(BLACK, hull.top(station), hull.top(station, 0, 0.1 * beam), 0.035 * beam);
  }
  return hull;
};

/** For any other hull of boxes, which is drawn as it collides. */
export const buildBoxes: Builder = ({ kit, triangles, livery }) => {
  const { normal } = geometryOf(triangles).attributes;
  const facing = (up: boolean) =>
    triangles.filter((_, i) => normal.getY(Math.floor(i / 3)) > 0.5 === up);
  kit.add(TEAK, geometryOf(facing(true))).add(livery, geometryOf(facing(false)));
  return undefined;
};

function addSquareSail(yard: Yard, [, y, z]: Point, width: number, drop: number): void {
  yard.kit.rod(OAK, [-0.55 * width, y, z + 0.3], [0.55 * width, y, z + 0.3], 0.13);
  const shape = addCloth(yard, panels(CREAM, 7, yard.livery, [1]));
  yard.motions.push(({ boat, time }) => {
    const set = lerp(0.22, 1, smoothstep(boat.throttle, 0, 1));
    shape((u, v) => {
      const arch = Math.sin(Math.PI * u);
      const fill = set * (0.22 + 0.012 * Math.sin(2 * time + z + 4 * u)) * drop;
      const belly = fill * Math.sin(2.3 * (1 - v)) * (0.45 + 0.55 * arch);
      return new Vector3(
        (u - 0.5) * width * (1.15 - 0.15 * v),
        y - set * drop * (1 - v) * (1 - 0.12 * arch),
        z + 0.4 + belly,
      );
    });
  });
}

/** The stock galleon: a planked skin round its blocks, whose decks are 2, 3 and 4 m up. */
export const buildGalleon: Builder = (yard) => {
  const { kit, livery } = yard;
  const { length, beam, draught } = yard.shape;
  const decks = [
    [0, 0.25, 4],
    [0.25, 0.325, 3],
    [0.325, 0.775, 2],
    [0.775, 1, 3],
  ];
  const sheer = (station: number) =>
    2.9 +
    2 * (1 - smoothstep(station, 0.23, 0.38)) +
    smoothstep(station, 0.7, 0.79) +
    2.4 * (station - 0.5) ** 2;
  const hull = new Hull(kit, {
    length,
    beam,
    draught,
    sheer,
    transom: 0.68,
    shoulder: 0.5,
    fullness: 3,
    rake: 0.1,
    strakes: [
      [-0.6, 0.7, CREAM],
      [0.05, 1, 0x3b2a1c],
      [0.2, 1.03, OAK],
      [0.26, 1.05, BLACK],
      [0.42, 1.04, 0x8a5c30],
      [0.58, 1.03, 0x7d5029],
      [0.64, 1.04, BLACK],
      [0.69, 1.01, GOLD],
      [0.92, 1, livery],
      [1, 0.99, OAK],
    ],
  });
  hull.rail(GOLD, 0.1);
  for (const [from, to, y] of decks) {
    const seam = (across: number, height = y) =>
      hull
        .stations(from, to)
        .map(
          (station): Point => [
            hull.top(station, 0.94 * across)[0],
            height,
            (station - 0.5) * length * 0.985,
          ],
        );
    for (const [i, paint] of planks(TEAK, 20).entries()) {
      kit.sheet(paint, seam(i / 10 - 1), seam((i + 1) / 10 - 1));
    }
    for (const end of [0, -1]) {
      kit.sheet(
        OAK,
        ...SIDES.map((side) => [seam(side), seam(side, 1)].map((line) => line.at(end) as Point)),
      );
    }
  }
  for (const side of SIDES) {
    for (const station of spread(0.3, 0.68, 5)) {
      const [x, , z] = hull.top(station, 1.05 * side);
      kit.box(0x9c2a1e, [0.12, 0.75, 0.85], [x, 1.35, z]);
      kit.rod(BLACK, [x, 1.35, z], [x + 0.8 * side, 1.4, z], 0.2, 0.15);
    }
    kit.ball(0xffd070, [0.3, 0.45, 0.3], hull.top(0, 0.85 * side, 0.6));
  }
  for (const x of spread(-2.4, 2.4, 4)) {
    kit
      .box(GOLD, [1, 1.3, 0.1], [x, 2.4, -length / 2])
      .box(GLASS, [0.76, 1.06, 0.16], [x, 2.4, -length / 2]);
  }
  addHelm(yard);

  const sprit: Point = [0, 8, 0.68 * length];
  kit.rod(OAK, hull.top(0.93, 0, -0.8), sprit, 0.3, 0.12);
  let stay = sprit;
  for (const [station, tall] of [
    [0.78, 22],
    [0.52, 27],
    [0.28, 20],
  ]) {
    const at = (share: number): Point => [0, 2 + share * tall, (station - 0.5) * length];
    kit.rod(OAK, at(0), at(1), 0.36, 0.12).rod(OAK, at(0.6), at(0.625), 0.8, 1);
    kit.rod(BLACK, stay, at(0.9), 0.035);
    stay = at(0.62);
    for (const side of SIDES) {
      for (const aft of [0.02, 0.045, 0.07]) {
        kit.rod(BLACK, hull.top(station - aft, side), at(0.6), 0.035);
      }
    }
    addSquareSail(yard, at(0.57), 0.52 * tall, 0.31 * tall);
    addSquareSail(yard, at(0.9), 0.38 * tall, 0.26 * tall);
    addPennant(yard, at(1), 3);
  }
  return hull;
};
