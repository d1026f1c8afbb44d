// The canvas, how much this machine can afford to draw on it, and the speakers.
import { WebGLRenderer } from "three";
import { now } from "truewake";
import { Speakers } from "../sound/speakers.js";

export const QUALITIES = {
  high: {
    smooth: true,
    shadows: true,
    mirror: true,
    waterCell: 0.5,
    wakeTexels: 1024,
    woodsMetres: 1300,
  },
  low: {
    smooth: false,
    shadows: false,
    mirror: false,
    waterCell: 1,
    wakeTexels: 512,
    woodsMetres: 600,
  },
};
export type Quality = typeof QUALITIES.high;

const SLOW_FRAME_SECONDS = 1 / 24;
const CRAWLING_FRAME_SECONDS = 0.1;
const JUDGED_FRAMES = 15;
const LEAST_PIXEL_RATIO = 0.7;
/** Between frames that have no picture. */
const BLIND_FRAME_MS = 80;

function drawsInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

function rendererOf(canvas: HTMLCanvasElement, quality: Quality): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, antialias: quality.smooth });
  renderer.setClearColor(0, 0);
  renderer.shadowMap.enabled = quality.shadows;
  renderer.shadowMap.autoUpdate = false;
  return renderer;
}

export class Stage {
  readonly quality: Quality;
  readonly speakers = new Speakers();
  readonly #renderer?: WebGLRenderer;
  readonly #adapts: boolean;
  #pixelRatio = Math.min(devicePixelRatio, 2);
  #slowFrames = 0;

  /** Without `chosen`, it picks a quality and sheds pixels when frames are slow. It throws if there
   * is no WebGL 2, unless "none" is chosen. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    chosen: string | null,
  ) {
    this.#adapts = chosen !== "high";
    const isLow = chosen === "low" || chosen === "none" || (this.#adapts && drawsInSoftware());
    this.quality = QUALITIES[isLow ? "low" : "high"];
    this.#renderer = chosen === "none" ? undefined : rendererOf(canvas, this.quality);
  }

  /** Without one, the page shows only its map, instruments and panels. */
  get hasPicture(): boolean {
    return this.#renderer !== undefined;
  }

  get renderer(): WebGLRenderer {
    if (this.#renderer === undefined) {
      throw new Error("this stage has no picture");
    }
    return this.#renderer;
  }

  get aspect(): number {
    const { canvas } = this;
    return this.hasPicture ? canvas.width / canvas.height : innerWidth / innerHeight;
  }

  /** Calls `draw` for each frame, with the seconds since the last, until it throws. */
  animate(draw: (seconds: number) => void): void {
    let drawnAt = now();
    const frame = () => {
      const seconds = now() - drawnAt;
      drawnAt += seconds;
      if (this.hasPicture) {
        this.#fit(seconds);
        draw(seconds);
        requestAnimationFrame(next);
      } else {
        draw(seconds);
        setTimeout(() => requestAnimationFrame(frame), BLIND_FRAME_MS);
      }
    };
    // A browser puts frames before messages, so after a crawling one the socket is given a turn.
    const next = () => {
      const took = now() - drawnAt;
      if (took < CRAWLING_FRAME_SECONDS) {
        frame();
      } else {
        setTimeout(() => requestAnimationFrame(frame), Math.min(250 * took, 100));
      }
    };
    requestAnimationFrame(frame);
  }

  #fit(seconds: number): void {
    this.#slowFrames = Math.max(this.#slowFrames + (seconds > SLOW_FRAME_SECONDS ? 1 : -1), 0);
    if (this.#adapts && this.#slowFrames > JUDGED_FRAMES && this.#pixelRatio > LEAST_PIXEL_RATIO) {
      this.#slowFrames = 0;
      this.#pixelRatio *= 0.8;
    }
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(Math.round(side * this.#pixelRatio), 1),
    );
    if (canvas.width !== width || canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
  }
}
