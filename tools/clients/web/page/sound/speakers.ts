// The way out for all sound, and its volume. A browser allows sound only after a press, and may
// forbid it altogether; the page is then silent, and otherwise the same.
import { byId } from "../hud/dom.js";
import { lastingMemory } from "../modes/memory.js";

const VOLUME_KEY = "truewake volume";
const USUAL_VOLUME = 70;

export interface Outlet {
  /** Undefined while nothing would be heard. It is always the same node. */
  readonly input: AudioNode | undefined;
}

export class Speakers implements Outlet {
  readonly #slider = byId<HTMLInputElement>("volume");
  #context?: AudioContext;
  #limiter?: AudioNode;
  #master?: GainNode;

  constructor() {
    const remembered = Number.parseFloat(lastingMemory.get(VOLUME_KEY) ?? "");
    this.#slider.valueAsNumber = Number.isFinite(remembered) ? remembered : USUAL_VOLUME;
    this.#slider.oninput = () => {
      lastingMemory.set(VOLUME_KEY, this.#slider.value);
      this.#adjust();
    };
    for (const type of ["keydown", "pointerup", "gamepadconnected", "visibilitychange"]) {
      addEventListener(type, () => this.#adjust(), { capture: true });
    }
  }

  get input(): AudioNode | undefined {
    return this.#context?.state === "running" ? this.#limiter : undefined;
  }

  #adjust(): void {
    const share = this.#slider.valueAsNumber / 100;
    const isWanted = share > 0 && !document.hidden;
    if (isWanted && this.#context === undefined) {
      this.#open();
    }
    if (this.#master) {
      this.#master.gain.value = share ** 2; // The ear hears in ratios.
      this.#context?.[isWanted ? "resume" : "suspend"]().catch(() => {});
    }
  }

  #open(): void {
    try {
      const context = new AudioContext();
      this.#master = new GainNode(context);
      this.#limiter = new DynamicsCompressorNode(context, { threshold: -10, knee: 8 });
      this.#limiter.connect(this.#master).connect(context.destination);
      this.#context = context;
    } catch {
      this.#slider.title = "The browser allows no sound";
    }
  }
}
