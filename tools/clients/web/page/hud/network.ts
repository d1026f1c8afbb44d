// The network panel: how the link is doing, and the means to make it worse.
import { type ClientStats, type Connection, now } from "truewake";
import { byId, contextOf, make, setChildren, setText } from "./dom.js";

const SAMPLE_SECONDS = 0.25;
const SAMPLES = 120;

function figuresOf(stats: ClientStats): [label: string, value: string, tone?: string][] {
  const ms = (seconds: number) => `${Math.round(1000 * seconds)} ms`;
  const rate = (bytes: number) => (bytes / 1000).toFixed(1);
  return [
    ["Round trip", ms(stats.roundTrip)],
    ["Inputs early by", ms(stats.inputMargin)],
    ["Down, up", `${rate(stats.receiveRate)}, ${rate(stats.sendRate)} kB/s`],
    ["Snapshots lost", `${Math.round(100 * stats.loss)}%`],
    ["Corrections", `${stats.corrections}, the last ${(100 * stats.lastCorrection).toFixed(1)} cm`],
    ["Hash checks", `${stats.snapshots}, ${stats.desyncs} failed`, stats.desyncs ? "bad" : "good"],
  ];
}

export class NetworkPanel {
  #history: ClientStats[] = [];
  #sampledAt = 0;

  constructor(private readonly connection: Connection) {
    for (const [id, key, unit] of [
      ["lag", "lagMs", " ms"],
      ["loss", "lossPercent", "%"],
    ] as const) {
      const slider = byId<HTMLInputElement>(id);
      const apply = () => {
        connection.conditions[key] = slider.valueAsNumber;
        setText(slider.nextElementSibling as Element, slider.value + unit);
      };
      slider.oninput = apply;
      apply();
    }
  }

  get showsGhost(): boolean {
    return !byId("network").hidden && byId<HTMLInputElement>("ghost").checked;
  }

  update(): void {
    if (now() - this.#sampledAt < SAMPLE_SECONDS) {
      return;
    }
    this.#sampledAt = now();
    const stats = this.connection.stats();
    this.#history = [...this.#history.slice(1 - SAMPLES), stats];
    if (!byId("network").hidden) {
      const rows = figuresOf(stats).flatMap(([label, value, tone]) => [
        make("dt", "", label),
        make("dd", tone ?? "", value),
      ]);
      setChildren(byId("figures"), rows);
      this.#drawGraph();
    }
  }

  #drawGraph(): void {
    const canvas = byId<HTMLCanvasElement>("graph");
    const pen = contextOf(canvas);
    const top = Math.max(0.1, ...this.#history.map(({ roundTrip }) => roundTrip));
    const width = canvas.width / SAMPLES;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const [i, { roundTrip, corrections }] of this.#history.entries()) {
      pen.fillStyle = corrections > this.#history[i - 1]?.corrections ? "#ff7a68" : "#7fd8ff";
      pen.fillRect(
        i * width,
        canvas.height,
        width - 1,
        -2 - ((canvas.height - 2) * roundTrip) / top,
      );
    }
  }
}
