// A chart round the player, with north up.
import { clamp, degToRad, lerp } from "three/src/math/MathUtils.js";
import type { Client, MapBoat } from "truewake";
import { liveryOf } from "../scene/boats/fleet.js";
import type { Frame } from "../scene/frame.js";
import type { PlacedMarker } from "../widgets/markers.js";
import { byId, contextOf } from "./dom.js";

/** From rim to rim. A click picks the next. */
const SPANS = [700, 1800, 250];
const CHART_SIDE = 200;
/** The chart covers more than is shown, so that it is seldom drawn again. */
const CHART_SPANS = 1.6;
const ARROW = new Path2D("M0-1.3L.8 1 0 .5-.8 1z");
const DIAMOND = new Path2D("M0-1L1 0 0 1-1 0z");
const DOT = new Path2D("M1 0A1 1 0 1 1 1-.01z");

export class Minimap {
  readonly #canvas = byId<HTMLCanvasElement>("minimap");
  readonly #chart = Object.assign(document.createElement("canvas"), {
    width: CHART_SIDE,
    height: CHART_SIDE,
  });
  readonly #size: number[];
  #charted = { x: 0, z: 0, span: 0 };
  #survey?: Generator<void>;
  #scale = 0;
  #revision = "";

  constructor(private readonly client: Client) {
    this.#size = client.level().size;
    this.#canvas.onclick = () => this.#scale++;
  }

  /** `distant` may repeat boats that are in view. */
  update(
    { focus, boats, goal, boat: own, person }: Frame,
    distant: MapBoat[],
    markers: PlacedMarker[],
  ): void {
    const span = SPANS[this.#scale % SPANS.length];
    const adrift = Math.hypot(focus.x - this.#charted.x, focus.z - this.#charted.z);
    const margin = (span * (CHART_SPANS - 1)) / 2;
    if (span !== this.#charted.span || adrift > margin) {
      this.#survey = undefined;
      Array.from(this.#drawChart(focus.x, focus.z, span));
    } else if (!this.#survey && (adrift > margin / 2 || this.#revisionNow() !== this.#revision)) {
      this.#survey = this.#drawChart(focus.x, focus.z, span);
    }
    if (this.#survey?.next().done) {
      this.#survey = undefined;
    }
    const pen = contextOf(this.#canvas);
    const side = this.#canvas.width;
    const place = (x: number, z: number): [number, number] => [
      side * (0.5 + (x - focus.x) / span),
      side * (0.5 + (z - focus.z) / span),
    ];
    const half = (span * CHART_SPANS) / 2;
    pen.drawImage(
      this.#chart,
      ...place(this.#charted.x - half, this.#charted.z - half),
      side * CHART_SPANS,
      side * CHART_SPANS,
    );

    const [width, length] = this.#size;
    Object.assign(pen, { strokeStyle: "#ff5a48", lineWidth: 4 });
    pen.strokeRect(
      ...place(-width / 2, -length / 2),
      (side * width) / span,
      (side * length) / span,
    );

    const stamp = (
      path: Path2D,
      x: number,
      z: number,
      heading: number,
      colour: string,
      size: number,
    ) => {
      pen.save();
      pen.translate(...place(x, z));
      pen.rotate(degToRad(heading));
      pen.scale(size, size);
      Object.assign(pen, {
        fillStyle: colour,
        strokeStyle: colour === "#fff" ? "#0a2030" : "#fff",
        lineWidth: 3 / size,
      });
      pen.stroke(path);
      pen.fill(path);
      pen.restore();
    };
    for (const { center } of this.client.triggers()) {
      stamp(DIAMOND, ...center, 0, "#ff7a1a", 6);
    }
    for (const { id, x, z, heading } of distant.filter(({ id }) => !boats.has(id))) {
      stamp(ARROW, x, z, heading, liveryOf(id), 5);
    }
    for (const { id, position, heading } of boats.values()) {
      stamp(ARROW, position[0], position[2], heading, liveryOf(id), 7);
    }
    for (const { at, colour } of markers) {
      stamp(DOT, at.x, at.z, 0, colour, 7);
    }
    if (goal) {
      const [east, south] = [goal.at[0] - focus.x, goal.at[1] - focus.z];
      const share = Math.min((0.46 * span) / Math.hypot(east, south), 1);
      stamp(DIAMOND, focus.x + share * east, focus.z + share * south, 0, "#ffc83c", 11);
    }
    stamp(ARROW, focus.x, focus.z, (own ?? person)?.heading ?? 0, "#fff", 12);
  }

  /** It changes with the solids and the ground. */
  #revisionNow(): string {
    return `${this.client.additions().solidRevision} ${this.client.groundRevision()}`;
  }

  /** It pauses every few rows, so that a chart can be drawn ahead of need without a stutter. */
  *#drawChart(x: number, z: number, span: number): Generator<void> {
    this.#revision = this.#revisionNow();
    const image = new ImageData(CHART_SIDE, CHART_SIDE);
    const cell = (span * CHART_SPANS) / CHART_SIDE;
    const offset = (i: number) => (i + 0.5 - CHART_SIDE / 2) * cell;
    for (let i = 0; i < CHART_SIDE ** 2; i++) {
      const colour = this.#colourAt(
        x + offset(i % CHART_SIDE),
        z + offset(Math.floor(i / CHART_SIDE)),
      );
      image.data.set([...colour, 255], 4 * i);
      if (i % (8 * CHART_SIDE) === 0) {
        yield;
      }
    }
    contextOf(this.#chart).putImageData(image, 0, 0);
    this.#charted = { x, z, span };
  }

  #colourAt(x: number, z: number): number[] {
    const mix = (a: number[], b: number[], share: number) =>
      a.map((part, i) => lerp(part, b[i], clamp(share, 0, 1)));
    if (Math.abs(x) > this.#size[0] / 2 || Math.abs(z) > this.#size[1] / 2) {
      return [14, 38, 56];
    }
    const { water, lava, depth, ground, solid } = this.client.probe(x, z);
    if (solid >= 0) {
      return [96, 78, 60];
    }
    if (water) {
      return lava ? [235, 90, 20] : mix([110, 205, 210], [22, 84, 128], depth / 12);
    }
    return ground < 2 ? [232, 214, 164] : mix([128, 168, 92], [70, 108, 64], ground / 35);
  }
}
