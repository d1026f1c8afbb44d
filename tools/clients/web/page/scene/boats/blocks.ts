// A hull of blocks, which may have been built during play, with the fittings of its drive.
import { clamp, lerp } from "three/src/math/MathUtils.js";
import { TW } from "truewake";
import { geometryOf, type Paint, type Point, SIDES, shade } from "../kit.js";
import type { Shape } from "../shapes.js";
import type { Deck } from "./hull.js";
import { type Builder, MAHOGANY, TEAK, type Yard } from "./model.js";
import { addOutboard } from "./motor.js";
import { addOar } from "./oars.js";
import { addRig } from "./yacht.js";

const BALLAST = 0x6f7c87;
/** Shares of a block's side: how far a face stands off the hull, and the seam round it. */
const [LIFT, SEAM] = [0.02, 0.03];
/** A longer hull has its propeller out of sight. */
const OUTBOARD_METRES = 16;
/** Along each axis of the hull's frame, the way that cells count. */
const CELL_WAYS = [-1, 1, -1];

type Block = [x: number, y: number, z: number, weight: number];

/** A place in cells, which may be fractional, in the hull's frame. */
function pointOf({ corner, blockSize }: Shape, cell: number[]): Point {
  return corner.map((start, axis) => start + CELL_WAYS[axis] * cell[axis] * blockSize) as Point;
}

/** Two triangles, on the side of a block that faces one way along an axis. */
function faceOf(shape: Shape, block: Block, axis: number, way: number): number[] {
  return [0, 1, 3, 0, 3, 2].flatMap((corner) => {
    const cell = block.slice(0, 3);
    cell[axis] += way > 0 ? 1 + LIFT : -LIFT;
    cell[(axis + 1) % 3] += corner & 1 ? 1 - SEAM : SEAM;
    cell[(axis + 2) % 3] += corner & 2 ? 1 - SEAM : SEAM;
    return pointOf(shape, cell);
  });
}

/** Each face that no other block covers, in two tones so that blocks can be counted. */
function addFaces({ kit, shape, livery }: Yard, blocks: Block[]): void {
  const filled = new Set(blocks.map((block) => block.slice(0, 3).join()));
  const paints = [livery, TEAK, BALLAST].flatMap((paint): Paint[] => [paint, shade(paint, 0.86)]);
  const faces = paints.map((): number[] => []);
  for (const block of blocks) {
    const [x, y, z, weight] = block;
    for (const axis of [0, 1, 2]) {
      for (const way of SIDES) {
        const beyond = [x, y, z].map((cell, i) => (i === axis ? cell + way : cell));
        if (!filled.has(beyond.join())) {
          const paint = weight > 1 ? 2 : axis === 1 && way > 0 ? 1 : 0;
          faces[2 * paint + ((x + y + z) & 1)].push(...faceOf(shape, block, axis, way));
        }
      }
    }
  }
  for (const [i, paint] of paints.entries()) {
    kit.add(paint, geometryOf(faces[i]));
  }
}

/** Its points lie on top of the nearest block, so that no fitting stands on air. */
function deckOf(shape: Shape, blocks: Block[]): Deck {
  const { low, high, middle, length } = shape;
  return {
    stationOf: (z) => (z - middle[2]) / length + 0.5,
    top(station, across = 0, above = 0) {
      const x = lerp(low[0], high[0] + 1, (1 - across) / 2);
      const z = lerp(high[2] + 1, low[2], station);
      const on = (block: Block) => [
        clamp(x, block[0], block[0] + 1),
        block[1] + 1 + above / shape.blockSize,
        clamp(z, block[2], block[2] + 1),
      ];
      const away = (block: Block) => Math.hypot(on(block)[0] - x, on(block)[2] - z);
      // They are listed from the bottom up, so of two that are as near, the later is on top.
      const nearest = blocks.reduce((best, block) => (away(block) <= away(best) ? block : best));
      return pointOf(shape, on(nearest));
    },
  };
}

function addDrive(yard: Yard, deck: Deck): void {
  const { drive, seats, length, draught, middle } = yard.shape;
  if (drive === TW.DRIVE_SAIL) {
    addRig(yard, deck);
  } else if (drive === TW.DRIVE_PROPELLER && length <= OUTBOARD_METRES) {
    const transom = deck.top(0);
    addOutboard(yard, transom, transom[1] - middle[1] + Math.min(draught, 0.5));
  } else if (drive === TW.DRIVE_OARS) {
    for (const [seat, { role }] of seats.entries()) {
      for (const side of role === TW.SEAT_PASSENGER ? [] : SIDES) {
        addOar(yard, deck, seat, side);
      }
    }
  }
}

/** The collision mesh shows in the seams, and wherever the class has boxes of its own. */
export const buildBlocks: Builder = (yard) => {
  const blocks = Array.from(
    { length: yard.blocks.length / 4 },
    (_, i) => [...yard.blocks.subarray(4 * i, 4 * i + 4)] as Block,
  );
  yard.kit.add(shade(MAHOGANY, 0.6), geometryOf(yard.triangles));
  addFaces(yard, blocks);
  addDrive(yard, deckOf(yard.shape, blocks));
  return undefined;
};
