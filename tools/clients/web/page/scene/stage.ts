// The canvas, and how much this machine can afford to draw on it.
import { WebGLRenderer } from "three";
import { now } from "truewake";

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

function drawsInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly quality: Quality;
  readonly #adapts: boolean;
  #pixelRatio = Math.min(devicePixelRatio, 2);
  #slowFrames = 0;

  /** Without `chosen`, it picks a quality and sheds pixels when frames are slow. It throws if there
   * is no WebGL 2. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    chosen: string | null,
  ) {
    this.#adapts = chosen !== "high";
    this.quality =
      QUALITIES[chosen === "low" || (this.#adapts && drawsInSoftware()) ? "low" : "high"];
    this.renderer = new WebGLRenderer({ canvas, antialias: this.quality.smooth });
    this.renderer.setClearColor(0, 0);
    this.renderer.shadowMap.enabled = this.quality.shadows;
    this.renderer.shadowMap.autoUpdate = false;
  }

  get aspect(): number {
    return this.canvas.width / this.canvas.height;
  }

  /** Calls `draw` for each frame, with the seconds since the last, until it throws. */
  animate(draw: (seconds: number) => void): void {
    let drawnAt = now();
    const frame = () => {
      const seconds = now() - drawnAt;
      drawnAt += seconds;
      this.#fit(seconds);
      draw(seconds);
      requestAnimationFrame(next);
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
