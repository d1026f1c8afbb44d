// Watching a recording.
import { clamp } from "three/src/math/MathUtils.js";
import { type Core, Playback, TW } from "truewake";
import { byId, contextOf, isTyping, setChildren, setText } from "../hud/dom.js";
import { clearHistory, takeMessages } from "../hud/feed.js";
import { clockText } from "../hud/names.js";
import type { Stage } from "../scene/stage.js";
import { View } from "../view.js";
import { Screens } from "../widgets/screens.js";
import type { Mode } from "./mode.js";
import { type Happening, RecordingScan, STRIDE_SECONDS } from "./recording-scan.js";
import { rollOf } from "./roll.js";

const SKIP_SECONDS: Record<string, number> = { ArrowLeft: -5, ArrowRight: 5 };
/** A click on an event goes to a little before it. */
const RUN_UP_SECONDS = 2;

export class Replay implements Mode {
  readonly client: Playback;
  view?: View;
  readonly #scan: RecordingScan;
  readonly #screens = new Screens();
  readonly #listening = new AbortController();
  readonly #scrub = byId<HTMLInputElement>("scrub");
  readonly #follow = byId<HTMLSelectElement>("follow");
  readonly #events = byId<HTMLCanvasElement>("events");
  #playing = true;
  #scrubbing = false;
  /** A seek waits for the next frame, so a drag costs one for each frame. */
  #wanted?: number;
  #followed = 0;
  #roll = new Map<string, number[]>();
  #drawn = "";

  /** Throws what is wrong with the recording, and then has changed nothing. */
  constructor(
    core: Core,
    private readonly stage: Stage,
    recording: Uint8Array,
    fileName: string,
  ) {
    this.client = new Playback(core, recording);
    this.#scan = new RecordingScan(core, recording);
    this.#listen();
    setText(byId("recording"), fileName);
  }

  update(seconds: number): undefined {
    const { client } = this;
    const pace = Number(byId<HTMLSelectElement>("pace").value);
    // Time spent in a hidden tab is not played.
    client.setSpeed(this.#playing && !this.#scrubbing && seconds < 2 ? pace : 0);
    client.update();
    if (this.#wanted !== undefined) {
      this.#seek(this.#wanted);
      this.#wanted = undefined;
    }
    takeMessages(client, this.#screens);
    const { start, time, flags } = client.timeline();
    const { end } = this.#scan.timeline;
    this.#playing &&= (flags & TW.TIMELINE_AT_END) === 0;

    this.#followed = this.#newestOf(this.#entryOf(this.#followed)?.[1]) ?? this.#followed;
    if (client.boat(this.#followed) === undefined) {
      const boats = client.boats();
      this.#followed =
        (boats.find((boat) => boat.flags & TW.BOAT_DRIVEN) ?? boats.find((boat) => boat.seats[0]))
          ?.id ?? 0;
    }
    this.view ??= new View(this.stage, client, "replay", this.#screens);
    const boat = this.#followed || client.boats()[0]?.id;
    this.view.draw(boat ? { boat } : { person: client.status().person }, seconds);

    Object.assign(this.#scrub, { min: start, max: end, value: time });
    setText(byId("play"), this.#playing ? "Pause" : "Play");
    setText(byId("clock"), `${clockText(time - start)} / ${clockText(end - start)}`);
    this.#showScan(boat);
  }

  dispose(): void {
    this.#listening.abort();
    this.#scan.stop();
    this.view?.dispose();
    this.client.destroy();
  }

  #seek(seconds: number): void {
    this.client.seek(seconds);
    clearHistory();
    this.#screens.clear();
    const now = this.client.timeline().time;
    for (const { message } of this.#scan.showings.filter(
      ({ time }) => time - STRIDE_SECONDS < now,
    )) {
      this.#screens.take(message);
    }
  }

  #entryOf(boat?: number): [label: string, boats: number[]] | undefined {
    return [...this.#roll].find(([, boats]) => boats.includes(boat ?? 0));
  }

  /** Of those that are there now. */
  #newestOf(boats: number[] = []): number | undefined {
    return boats.findLast((boat) => this.client.boat(boat) !== undefined);
  }

  #listen(): void {
    const on = <K extends keyof HTMLElementEventMap>(
      target: EventTarget,
      type: K,
      act: (event: HTMLElementEventMap[K]) => void,
    ) => target.addEventListener(type, act as EventListener, { signal: this.#listening.signal });
    const toggle = () => {
      const { start, flags } = this.client.timeline();
      this.#wanted = flags & TW.TIMELINE_AT_END ? start : undefined;
      this.#playing = !this.#playing;
    };
    on(byId("play"), "click", toggle);
    on(window, "keydown", (event) => {
      if (
        event.code === "Space" &&
        !isTyping(event) &&
        !(event.target instanceof HTMLButtonElement)
      ) {
        toggle();
      } else if (event.code in SKIP_SECONDS && !isTyping(event)) {
        event.preventDefault();
        this.#wanted = this.client.timeline().time + SKIP_SECONDS[event.code];
      }
    });
    on(this.#scrub, "input", () => {
      this.#wanted = this.#scrub.valueAsNumber;
    });
    for (const type of ["pointerdown", "pointerup", "pointercancel"] as const) {
      on(this.#scrub, type, () => {
        this.#scrubbing = type === "pointerdown";
      });
    }
    on(this.#follow, "change", () => {
      const boats = this.#roll.get(this.#follow.value) ?? [];
      this.#followed = this.#newestOf(boats) ?? boats[0];
      const voyage = this.#scan.voyages.get(this.#followed);
      if (voyage && this.client.boat(this.#followed) === undefined) {
        this.#wanted = voyage.from;
      }
      this.#follow.blur();
    });
    on(byId("pace"), "change", () => byId("pace").blur());
    on(this.#events, "pointermove", ({ offsetX }) => {
      this.#events.title = this.#happeningAt(offsetX)?.text ?? "";
    });
    on(this.#events, "click", ({ offsetX }) => {
      const happening = this.#happeningAt(offsetX);
      const voyage = happening && this.#scan.voyages.get(happening.boat);
      if (happening) {
        this.#followed = happening.boat;
        this.#wanted = clamp(
          happening.time - RUN_UP_SECONDS,
          voyage?.from ?? 0,
          voyage?.to ?? happening.time,
        );
      }
    });
  }

  #pixelOf(time: number): number {
    const { start, end } = this.#scan.timeline;
    return ((time - start) / (end - start || 1)) * (this.#events.width - 2);
  }

  #happeningAt(pixel: number): Happening | undefined {
    const gap = ({ time }: Happening) => Math.abs(this.#pixelOf(time) - pixel);
    return this.#scan.happenings
      .filter((happening) => gap(happening) < 6)
      .sort((a, b) => gap(a) - gap(b))[0];
  }

  #showScan(followed?: number): void {
    const { timeline, happenings, voyages, fault, done } = this.#scan;
    const drawn = [timeline.time, done, followed, this.#events.clientWidth].join();
    if (drawn === this.#drawn) {
      return;
    }
    this.#drawn = drawn;

    const seconds = timeline.time - timeline.start;
    const ticks = Math.round(seconds * this.client.level().tickRate).toLocaleString("en");
    const cut = timeline.flags & TW.TIMELINE_TRUNCATED ? "; the recording was never closed" : "";
    const progress = Math.floor((100 * seconds) / (timeline.end - timeline.start || 1));
    const verdict = fault
      ? `✗ Ends early: ${fault}`
      : `✓ Hashes of all ${ticks} ticks verified${cut}`;
    setText(byId("verdict"), done ? verdict : `Verifying hashes: ${progress}%`);
    byId("verdict").className = fault ? "bad" : done ? "good" : "";

    this.#roll = rollOf(voyages);
    setChildren(
      this.#follow,
      [...this.#roll.keys()].map((label) => new Option(label, label)),
    );
    this.#follow.value = this.#entryOf(followed)?.[0] ?? "";

    // The followed boat's events stand taller.
    this.#events.width = this.#events.clientWidth;
    const pen = contextOf(this.#events);
    for (const { time, boat, colour } of happenings) {
      pen.fillStyle = colour;
      pen.fillRect(this.#pixelOf(time), boat === followed ? 0 : 9, 2, 16);
    }
  }
}
