// Sounds that go on: filtered noise for wind, water and fire, and engines.
import type { Vector3 } from "three";
import { pannerAt, startNoise } from "./synthesis.js";

/** A change takes about so long, or it would click. */
const GLIDE_SECONDS = 0.08;

export class Drone {
  readonly #filter: BiquadFilterNode;
  readonly #gain: GainNode;
  readonly #panner: PannerNode;

  /** `source` has been started. */
  constructor(
    output: AudioNode,
    at: Vector3,
    shape: BiquadFilterOptions,
    private readonly source: AudioScheduledSourceNode = startNoise(output.context),
  ) {
    this.#filter = new BiquadFilterNode(output.context, shape);
    this.#gain = new GainNode(output.context, { gain: 0 });
    this.#panner = pannerAt(output, at);
    // Worked out for every sample, these would cost more than all the rest.
    for (const setting of [this.#filter.frequency, ...this.#place]) {
      setting.automationRate = "k-rate";
    }
    source.connect(this.#filter).connect(this.#gain).connect(this.#panner);
  }

  get #place(): AudioParam[] {
    return [this.#panner.positionX, this.#panner.positionY, this.#panner.positionZ];
  }

  /** `at` is in the camera's frame, and `hertz` is the filter's. */
  set(at: Vector3, loudness: number, hertz: number): void {
    this.glide(this.#gain.gain, loudness);
    this.glide(this.#filter.frequency, hertz);
    for (const [axis, setting] of this.#place.entries()) {
      this.glide(setting, at.getComponent(axis));
    }
  }

  stop(): void {
    this.glide(this.#gain.gain, 0);
    this.source.stop(this.source.context.currentTime + 5 * GLIDE_SECONDS);
    this.source.onended = () => this.#panner.disconnect();
  }

  protected glide(setting: AudioParam, value: number): void {
    setting.setTargetAtTime(value, this.source.context.currentTime, GLIDE_SECONDS);
  }
}

/** The harmonics of one cycle of four cylinders. The uneven ones between make it throb. */
const EXHAUST = Array.from({ length: 40 }, (_, n) => (n === 0 ? 0 : (n % 4 ? 0.9 : 4) / (n + 2)));

export class Engine extends Drone {
  readonly #cycle: OscillatorNode;

  constructor(output: AudioNode, at: Vector3) {
    const periodicWave = new PeriodicWave(output.context, { imag: EXHAUST });
    const cycle = new OscillatorNode(output.context, { periodicWave, frequency: 12 });
    cycle.start();
    super(output, at, { type: "lowpass", Q: 3 }, cycle);
    this.#cycle = cycle;
  }

  /** `load` is from 0 at idle to 1 at full throttle, and more with boost. */
  run(at: Vector3, rpm: number, load: number): void {
    this.glide(this.#cycle.frequency, 9 + rpm / 160);
    this.set(at, 0.07 + 0.25 * load, 260 + 1100 * load);
  }
}
