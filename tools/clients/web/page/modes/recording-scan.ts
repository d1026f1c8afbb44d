// Runs a whole recording once, a little at a time, to check every hash and to learn what is in it.
import { type Core, Playback, type Timeline, TW } from "truewake";
import { messagesOf } from "../hud/feed.js";
import { boatName } from "../hud/names.js";
import { isForScreens } from "../widgets/screens.js";

export interface Happening {
  time: number;
  boat: number;
  text: string;
  colour: string;
}

export interface Voyage {
  name: string;
  /** The last who was at its helm, or 0. */
  skipper: number;
  /** When the boat was first seen, and last. */
  from: number;
  to: number;
}

const SHOWN: Record<number, [text: string, colour: string]> = {
  [TW.EVENT_IMPACT]: ["impact", "#ffc83c"],
  [TW.EVENT_CAPSIZED]: ["capsized", "#ff8a2a"],
  [TW.EVENT_RIGHTED]: ["righted", "#6fe3a8"],
  [TW.EVENT_HOLED]: ["holed", "#ff8a2a"],
  [TW.EVENT_SPLIT]: ["cut in two", "#ff8a2a"],
  [TW.EVENT_WRECKED]: ["wrecked", "#ff5a48"],
  [TW.EVENT_SUNK]: ["sunk", "#ff5a48"],
  [TW.EVENT_BOARDED]: ["boarded", "#6fe3a8"],
  [TW.EVENT_LEFT]: ["left", "#7fd8ff"],
  [TW.EVENT_RECALLED]: ["recalled", "#7fd8ff"],
  [TW.EVENT_ROPE_BROKE]: ["rope broke", "#ff8a2a"],
  [TW.EVENT_AGROUND]: ["aground", "#ffc83c"],
  [TW.EVENT_REFLOATED]: ["refloated", "#6fe3a8"],
};
/** Short enough that the queue of events holds all of one. */
export const STRIDE_SECONDS = 0.5;
const SLICE_MS = 8;
const MAX_HAPPENINGS = 50000;
const MAX_SHOWINGS = 50000;

export class RecordingScan {
  readonly happenings: Happening[] = [];
  readonly voyages = new Map<number, Voyage>();
  /** The messages of the rules' widgets, from which a seek restores them. */
  readonly showings: { time: number; message: string }[] = [];
  /** Its time is how far the hashes have been found to agree. */
  timeline: Timeline;
  fault = "";
  done = false;
  readonly #playback: Playback;
  #clock = 0;

  constructor(core: Core, recording: Uint8Array) {
    this.#playback = new Playback(core, recording);
    this.timeline = this.#playback.timeline();
    this.#work();
  }

  stop(): void {
    this.done = true;
    this.#playback.destroy();
  }

  #work(): void {
    for (const began = performance.now(); !this.done && performance.now() - began < SLICE_MS; ) {
      this.#stride();
    }
    if (!this.done) {
      setTimeout(() => this.#work());
    }
  }

  #stride(): void {
    const playback = this.#playback;
    playback.update(this.#clock);
    this.#clock += STRIDE_SECONDS;
    this.timeline = playback.timeline();
    const [{ time }, classes, { tickRate }] = [this.timeline, playback.classes(), playback.level()];
    for (const boat of playback.boats()) {
      const known = this.voyages.get(boat.id);
      const name = known && boat.seats[0] === 0 ? known.name : boatName(playback, classes, boat);
      const skipper = boat.seats[0] || (known?.skipper ?? 0);
      this.voyages.set(boat.id, { name, skipper, from: known?.from ?? time, to: time });
    }
    for (const message of messagesOf(playback).filter(isForScreens)) {
      if (this.showings.length < MAX_SHOWINGS) {
        this.showings.push({ time, message });
      }
    }
    for (const { type, tick, boat } of playback.events()) {
      if (type in SHOWN && this.happenings.length < MAX_HAPPENINGS) {
        const [what, colour] = SHOWN[type];
        const text = `${this.voyages.get(boat)?.name ?? "A boat"}: ${what}`;
        this.happenings.push({ time: tick / tickRate, boat, text, colour });
      }
    }
    if (this.timeline.flags & TW.TIMELINE_AT_END) {
      this.fault = playback.fault();
      this.stop();
    }
  }
}
