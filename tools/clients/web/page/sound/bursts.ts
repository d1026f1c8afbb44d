// Sounds that come and go: a rush of noise whose pitch falls, over a thump.
import type { Vector3 } from "three";
import { pannerAt, startNoise } from "./synthesis.js";

const MAX_AT_ONCE = 24;

export interface Burst {
  attackSeconds: number;
  seconds: number;
  /** The noise's highest pitch, at the start and the end. */
  hertz: [number, number];
  rush: number;
  /** The thump's pitch at the start, and its strength. */
  thump: [hertz: number, strength: number];
}

// biome-ignore format: a table
export const BURSTS = {
  oar: { attackSeconds: 0.09, seconds: 0.8, hertz: [2600, 600], rush: 0.45, thump: [210, 0.06] },
  splash: { attackSeconds: 0.03, seconds: 1.3, hertz: [5000, 700], rush: 0.6, thump: [130, 0.2] },
  slam: { attackSeconds: 0.008, seconds: 0.9, hertz: [2800, 300], rush: 0.6, thump: [85, 0.7] },
  impact: { attackSeconds: 0.002, seconds: 0.5, hertz: [1800, 200], rush: 0.7, thump: [140, 0.9] },
  crack: { attackSeconds: 0.001, seconds: 0.3, hertz: [7000, 1500], rush: 0.8, thump: [320, 0.3] },
  shot: { attackSeconds: 0.002, seconds: 1.8, hertz: [3200, 90], rush: 1.3, thump: [95, 1.1] },
} satisfies Record<string, Burst>;

export class Bursts {
  #playing = 0;

  constructor(private readonly output: AudioNode) {}

  /** `at` is in the camera's frame. One that is past the limit is dropped. */
  play(burst: Burst, at: Vector3, loudness: number): void {
    if (loudness <= 0 || this.#playing >= MAX_AT_ONCE) {
      return;
    }
    const { context } = this.output;
    const [start, end] = [context.currentTime, context.currentTime + burst.seconds];
    const panner = pannerAt(this.output, at);
    const envelope = (peak: number) => {
      const node = new GainNode(context, { gain: 0 });
      node.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(peak * loudness, start + burst.attackSeconds)
        .exponentialRampToValueAtTime((peak * loudness) / 500, end);
      node.connect(panner);
      return node;
    };
    const fall = (pitch: AudioParam, from: number, to: number) =>
      pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);

    const [noise, filter] = [startNoise(context), new BiquadFilterNode(context)];
    fall(filter.frequency, ...burst.hertz);
    noise.connect(filter).connect(envelope(burst.rush));
    noise.stop(end);

    const [hertz, strength] = burst.thump;
    const thump = new OscillatorNode(context);
    fall(thump.frequency, hertz, 0.35 * hertz);
    thump.connect(envelope(strength));
    thump.start(start);
    thump.stop(end);

    this.#playing++;
    thump.onended = () => {
      this.#playing--;
      panner.disconnect();
    };
  }
}
