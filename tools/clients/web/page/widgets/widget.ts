// What the rules can show, as docs/interface.md has it.

export type Text = string | number;
export type Item = Text | Widget;

interface Coloured {
  color?: string;
}

export interface Marker extends Coloured {
  type: "marker";
  label: Text;
  at?: number[];
  boat?: number;
}

export interface Prompt {
  type: "prompt";
  label?: Text;
  button?: number;
  aimed?: boolean;
}

export interface Panel {
  type: "panel";
  title: Text;
  items: Item[];
  folded?: boolean;
}

export interface Gauge extends Coloured {
  type: "gauge";
  value: number;
  max?: number;
  label?: Text;
  text?: Text;
}

export interface Clock extends Coloured {
  type: "clock";
  label?: Text;
  ends?: number;
  began?: number;
}

export interface Button extends Coloured {
  type: "button";
  label: Text;
  message: string;
  disabled?: boolean;
  selected?: boolean;
}

export type Widget =
  | (Coloured & { type: "text"; text: Text })
  | { type: "row"; items: Item[] }
  | { type: "list"; rows: Item[][]; columns?: Text[] }
  | Gauge
  | Clock
  | Button
  | Panel
  | Marker
  | Prompt;

export function textOf(text?: Text): string {
  if (typeof text === "number") {
    return String(Number(text.toFixed(3)));
  }
  return typeof text === "string" ? text : "";
}

const COLOURS = new Map([
  ["good", "#6fe3a8"],
  ["bad", "#ff7a68"],
  ["accent", "#ffc83c"],
  ["dim", "#b2c6d4"],
]);

/** For CSS or a canvas. Anything but a colour gives none. */
export function colourOf({ color = "" }: Coloured): string | undefined {
  return /^#[0-9a-f]{6}$/i.test(textOf(color)) ? color : COLOURS.get(color);
}
