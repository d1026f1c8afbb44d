// One line that says what has befallen the player, and what they can do about it.
import { Vector3 } from "three";
import { euclideanModulo } from "three/src/math/MathUtils.js";
import { type BoatView, type Connection, TW } from "truewake";
import { metresToEdge } from "../scene/edge.js";
import type { Frame } from "../scene/frame.js";
import { byId, setText } from "./dom.js";
import { windAt } from "./wind.js";

const EDGE_METRES = 40;
const PIER_METRES = 25;
/** Nearer the wind than this, a sail hardly draws. */
const NO_GO_DEGREES = 40;
const SLOW = 1.5;
/** A touch of the ground is not worth a word. */
const AGROUND_SECONDS = 1;

export class Advice {
  readonly #size: number[];
  readonly #bollards: Vector3[];
  /** The boat that the player was last aboard. */
  #boat = 0;
  #isWrecked = false;
  /** When that was first seen to have sunk, from which the wait for another counts. */
  #sunkAt?: number;
  #afloatAt = 0;

  constructor(private readonly connection: Connection) {
    this.#size = connection.level().size;
    this.#bollards = connection.berths().map(({ bollard }) => new Vector3(...bollard));
  }

  update(frame: Frame): void {
    this.#watchBoat(frame);
    const text = frame.person && (this.#loss(frame) ?? this.#trouble(frame) ?? this.#place(frame));
    setText(byId("advice"), text ?? "");
  }

  #watchBoat({ boat, boats, time }: Frame): void {
    this.#boat = boat?.id ?? this.#boat;
    const flags = boats.get(this.#boat)?.flags;
    this.#isWrecked = flags === undefined ? this.#isWrecked : (flags & TW.BOAT_WRECKED) !== 0;
    const hasSunk = this.#isWrecked && (flags === undefined || flags & TW.BOAT_SUNK);
    this.#sunkAt = hasSunk ? (this.#sunkAt ?? time) : undefined;
    if (!boat || !(boat.flags & (TW.BOAT_AGROUND | TW.BOAT_ASHORE))) {
      this.#afloatAt = time;
    }
  }

  #loss({ time }: Frame): string | undefined {
    if (!this.#isWrecked) {
      return undefined;
    }
    const wait = this.connection.respawnSeconds();
    if (this.#sunkAt === undefined) {
      const next = wait === undefined ? "Swim for another." : "You start again after she sinks.";
      return `Your boat is wrecked. ${next}`;
    }
    const left = Math.ceil(this.#sunkAt + (wait ?? 0) - time);
    return left > 0 ? `Your boat has sunk. You start again in ${left} s.` : undefined;
  }

  #trouble(frame: Frame): string | undefined {
    const { boat, classes, time } = frame;
    if (!boat) {
      return undefined;
    }
    const { flags, drive } = classes[boat.classIndex];
    if (boat.flags & TW.BOAT_CAPSIZED) {
      return "Capsized. Right her from the water.";
    }
    if (time - this.#afloatAt > AGROUND_SECONDS && !(flags & TW.CLASS_WHEELS)) {
      return drive === TW.DRIVE_SAIL
        ? "Aground. Get out and push her off."
        : "Aground. Go astern, or get out and push her off.";
    }
    return drive === TW.DRIVE_SAIL ? this.#sailing(frame, boat) : undefined;
  }

  #sailing({ client, focus }: Frame, { heading, speed }: BoatView): string | undefined {
    const wind = windAt(client, focus);
    if (!wind) {
      return "There is no wind here for a sail.";
    }
    const offWind = Math.abs(euclideanModulo(wind.from - heading + 180, 360) - 180);
    return offWind < NO_GO_DEGREES && speed < SLOW
      ? "A sail cannot go into the wind. Steer away from the blue arrow."
      : undefined;
  }

  #place({ boat, focus }: Frame): string | undefined {
    if (metresToEdge(this.#size, focus) < EDGE_METRES) {
      return "The red lines are the edge of the level. Turn back.";
    }
    if (!this.#bollards.some((bollard) => bollard.distanceTo(focus) < PIER_METRES)) {
      return undefined;
    }
    if (!boat) {
      return "A pier. Walk up to a boat to board it, or to its bollard to call it home.";
    }
    return Math.abs(boat.speed) < SLOW
      ? "A pier. A boat that is left here moors itself."
      : undefined;
  }
}
