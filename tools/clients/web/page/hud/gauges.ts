// The compass, the log and the bars.
import { type BoatView, type ClassView, TW } from "truewake";
import type { Frame } from "../scene/frame.js";
import { byId, make, setChildren, setText } from "./dom.js";
import { boatName } from "./names.js";
import { windAt } from "./wind.js";

const KNOTS = 3600 / 1852;

const POINTS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** A bar that is filled between two shares of its length. */
type Bar = [label: string, colour: string, from: number, to: number];

function barsOf(boat: BoatView, shape: ClassView): Bar[] {
  const centred = (value: number): [number, number] => [
    0.49 + Math.min(value, 0) / 2,
    0.51 + Math.max(value, 0) / 2,
  ];
  const drive = { [TW.DRIVE_OARS]: "Oars", [TW.DRIVE_SAIL]: "Sail" }[shape.drive] ?? "Throttle";
  const bars: (Bar | false)[] = [
    [drive, "var(--ink)", ...centred(boat.throttle)],
    ["Rudder", "var(--ink)", ...centred(boat.rudder)],
    (shape.flags & TW.CLASS_BOOST) !== 0 && ["Boost", "var(--accent)", 0, boat.boost],
    ["Hull", boat.health > 0.35 ? "var(--good)" : "var(--bad)", 0, boat.health],
    boat.flood > 0 && ["Water", "#58b8ff", 0, boat.flood],
    boat.fire > 0 && ["Fire", "#ff8a2a", 0, boat.fire],
  ];
  return bars.filter((bar) => bar !== false);
}

function rowOf([label, colour, from, to]: Bar): Element[] {
  const bar = make("dd", "");
  bar.style.color = colour;
  bar.style.setProperty("--from", `${Math.round(100 * from)}%`);
  bar.style.setProperty("--to", `${Math.round(100 * to)}%`);
  return [make("dt", "", label), bar];
}

export function showGauges({ client, classes, shapes, boat, person, focus }: Frame): void {
  const heading = (boat ?? person)?.heading;
  byId("gauges").hidden = heading === undefined;
  if (heading === undefined) {
    return;
  }
  const wind = windAt(client, focus);
  const turn = (id: string, bearing: number) =>
    byId(id).setAttribute("transform", `rotate(${Math.round(bearing - heading)})`);
  turn("rose", 0);
  turn("wind", wind?.from ?? 0);
  byId("wind").style.opacity = wind ? "1" : "0";
  const point = wind && POINTS[Math.round(wind.from / 45) % POINTS.length];
  setText(byId("weather"), wind ? `Wind ${Math.round(KNOTS * wind.speed)} kn from ${point}` : "");
  setText(byId("speed"), (KNOTS * Math.abs(boat?.speed ?? person?.pace ?? 0)).toFixed(1));

  const afoot = person?.stance === TW.STANCE_SWIMMING ? "Swimming" : "On foot";
  setText(byId("vessel"), boat ? boatName(client, classes, boat) : afoot);
  setChildren(byId("bars"), boat ? barsOf(boat, shapes.of(boat)).flatMap(rowOf) : []);
}
