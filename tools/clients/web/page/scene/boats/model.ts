// What the builder of a boat is given, and what it gives back.
import type { Group, Material, Vector3 } from "three";
import type { BoatView, Projectile, SeatView } from "truewake";
import type { Effects } from "../effects.js";
import type { Kit, Paint } from "../kit.js";
import type { Shape } from "../shapes.js";
import type { Hull } from "./hull.js";

export interface Yard {
  shape: Shape;
  seats: SeatView[];
  /** The hull's collision mesh. */
  triangles: Float64Array;
  /** Four numbers for each, if it has any: its cell, and its weight. */
  blocks: Int32Array;
  /** Its class has the property `shot_speed`. */
  armed: boolean;
  /** This boat's own colour. */
  livery: Paint;
  /** For all that is fixed to the hull. */
  kit: Kit;
  /** For parts that move, which use `material` and add themselves to `motions`. */
  object: Group;
  material: Material;
  /** The same for sails, which the sun shines through. */
  cloth: Material;
  motions: ((now: Moment) => void)[];
}

export interface Moment {
  boat: BoatView;
  time: number;
  /** Since the last one. */
  step: number;
  /** The share of the way that a part which trails by half a second should go now. */
  ease: number;
  /** Where the air goes past the boat, in the hull's frame. */
  wind: Vector3;
  /** The newest of its own that is in flight. */
  shot?: Projectile;
  effects: Effects;
}

export type Builder = (yard: Yard) => Hull | undefined;

export const WHITE = 0xf4f2ea;
export const CREAM = 0xe9dcc0;
export const TEAK = 0xb98a55;
export const MAHOGANY = 0x7c4524;
export const STEEL = 0xc3c9ce;
export const BLACK = 0x1e2226;
export const GLASS = 0x1d3a4d;
export const ANTIFOULING = 0x8a2c22;
