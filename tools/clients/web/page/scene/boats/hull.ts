// The lines of a hull, from which its skin, decks and wells are lofted. A station runs from 0 at the
// stern to 1 at the stem.
import { lerp } from "three/src/math/MathUtils.js";
import { type Kit, type Paint, type Point, SIDES, shade, spread } from "../kit.js";

export interface Lines {
  length: number;
  beam: number;
  draught: number;
  /** The height of the gunwale at a station. */
  sheer(station: number): number;
  /** Its width as a share of the beam. */
  transom: number;
  /** The station at which the bow starts to narrow, and how blunt it is: 2 is fine, and 6 bluff. */
  shoulder: number;
  fullness: number;
  /** How far the foot of the stem lies behind its head, in lengths. */
  rake: number;
  /** From the keel up. A level is -1 at the keel, 0 at the waterline and 1 at the gunwale. A width is
   * a share of the hull's there, and the paint is that of the strake below. */
  strakes: [level: number, width: number, paint: Paint][];
}

/** What fittings need to know of a hull. */
export type Deck = Pick<Hull, "top" | "stationOf">;

/** An open part of a hull, as rows of points: about its opening, and at its floor beneath those. */
export interface Well {
  lip: Point[][];
  foot: Point[][];
}

const STATIONS = 28;

export class Hull {
  readonly wells: Well[] = [];

  constructor(
    private readonly kit: Kit,
    readonly lines: Lines,
  ) {
    const { strakes } = lines;
    for (let i = 0; i < strakes.length; i++) {
      const [low, high] = [strakes[i - 1] ?? [-1, 0], strakes[i]];
      const paint = strakes[i][2];
      const edge = (
        [level, width]: [number, number, ...unknown[]],
        side: number,
        stations: number[],
      ) => stations.map((station) => this.#skin(station, level, side * width));
      for (const side of SIDES) {
        kit.sheet(paint, edge(low, side, this.stations()), edge(high, side, this.stations()));
      }
      kit.sheet(paint, ...SIDES.map((side) => [...edge(low, side, [0]), ...edge(high, side, [0])]));
    }
  }

  stations(from = 0, to = 1): number[] {
    return spread(from, to, Math.max(Math.ceil(STATIONS * (to - from)), 1));
  }

  stationOf(z: number): number {
    return z / this.lines.length + 0.5;
  }

  /** On the gunwale, or `across` of the way out to it: 1 is to port. */
  top(station: number, across = 0, above = 0): Point {
    const [x, y, z] = this.#skin(station, 1, this.lines.strakes[this.lines.strakes.length - 1][1]);
    return [x * across, y + above, z];
  }

  /** A rail along each gunwale. */
  rail(paint: Paint, radius: number, above = 0, from = 0, to = 1): this {
    for (const side of SIDES) {
      this.kit.line(
        paint,
        this.stations(from, to).map((station) => this.top(station, side, above)),
        radius,
      );
    }
    if (from === 0) {
      this.kit.rod(paint, this.top(0, 1, above), this.top(0, -1, above), radius);
    }
    return this;
  }

  /** A deck of strips, one to each paint. It rises by `camber`, or lies `sunk` below the gunwale. */
  deck(paints: Paint[], from: number, to: number, camber = 0, sunk = 0): this {
    const seams = spread(-1, 1, paints.length).map((across) =>
      this.stations(from, to).map((station) => {
        const width = (2 * this.top(station, 1)[0]) / this.lines.beam;
        return this.top(station, across, camber * width * (1 - across ** 2) - sunk);
      }),
    );
    for (const [i, paint] of paints.entries()) {
      this.kit.sheet(paint, seams[i], seams[i + 1]);
    }
    for (const end of camber > 0 ? [0, seams[0].length - 1] : []) {
      const arch = seams.map((seam) => seam[end]);
      this.kit.sheet(
        paints[0],
        arch,
        arch.map(([x, , z]): Point => [x, arch[0][1], z]),
      );
    }
    return this;
  }

  /** An open cockpit, `opening` of the hull wide, with its floor at a height. */
  well(
    from: number,
    to: number,
    opening: number,
    floor: number,
    rim: Paint,
    lining: Paint,
    boards: Paint,
  ): this {
    const stations = this.stations(from, to);
    const lip = (across: number) => stations.map((station) => this.top(station, across * opening));
    const foot = (across: number) =>
      stations.map((station): Point => {
        const [x, , z] = this.#skin(
          station,
          Math.min(floor / this.lines.draught, 0),
          0.7 * opening,
        );
        return [x * across, floor, z];
      });
    for (const side of SIDES) {
      this.kit.sheet(rim, lip(side / opening), lip(side)).sheet(lining, lip(side), foot(side));
    }
    for (const end of [0, stations.length - 1]) {
      this.kit.sheet(lining, ...SIDES.map((side) => [lip(side)[end], foot(side)[end]]));
    }
    for (const [i, paint] of planks(boards, 6).entries()) {
      this.kit.sheet(paint, foot(i / 3 - 1), foot((i + 1) / 3 - 1));
    }
    this.wells.push({ lip: SIDES.map(lip), foot: SIDES.map(foot) });
    return this;
  }

  #skin(station: number, level: number, width: number): Point {
    const { length, beam, draught, sheer, transom, shoulder, fullness, rake } = this.lines;
    const bow = Math.max(station - shoulder, 0) / (1 - shoulder);
    const plan =
      lerp(transom, 1, Math.sin((Math.min(station / shoulder, 1) * Math.PI) / 2)) *
      (1 - bow ** fullness) ** 0.8;
    const y = level * (level < 0 ? draught : sheer(station));
    const depth = (sheer(station) - y) / (sheer(station) + draught);
    const flare = 1 - 0.45 * bow * depth;
    return [
      (width * plan * flare * beam) / 2,
      y,
      (station - 0.5 - rake * bow ** 2 * depth ** 1.4) * length,
    ];
  }
}

/** Shades of one timber, for the strips of a deck. */
export function planks(paint: Paint, count: number): Paint[] {
  return Array.from({ length: count }, (_, i) => shade(paint, [1, 0.82, 0.93, 0.76][i % 4]));
}
