// From a widget to elements. Rules in C may send anything, so nothing here trusts a value's type.
import { make } from "../hud/dom.js";
import {
  type Button,
  type Clock,
  colourOf,
  type Gauge,
  type Item,
  type Panel,
  textOf,
} from "./widget.js";

const MAX_DEPTH = 6;

function gaugeOf({ value, max = 1, label, text }: Gauge): HTMLElement {
  const share = Math.round(100 * Math.min(Math.max(value / max, 0), 1)) || 0;
  const bar = make("span", "bar");
  bar.style.setProperty("--to", `${share}%`);
  Object.assign(bar, { role: "meter", ariaLabel: textOf(label), ariaValueNow: share });
  return make("div", "gauge", make("span", "", textOf(label)), bar, make("b", "", textOf(text)));
}

/** Its time is written at each frame. */
function clockOf({ label, ends, began }: Clock): HTMLElement {
  const time = make("time", "");
  Object.assign(time.dataset, ends === undefined ? { began } : { ends });
  return make("div", "clock", make("span", "", textOf(label)), time);
}

/** One that is disabled can still hold the focus, so a gamepad does not lose its place. */
function buttonOf({ label, message, disabled, selected }: Button): HTMLElement {
  const button = make("button", "", textOf(label));
  button.dataset.message = message;
  button.ariaDisabled = disabled ? "true" : null;
  button.ariaPressed = selected === undefined ? null : String(selected);
  return button;
}

function bareElementOf(item: Item, inner: (item: Item) => HTMLElement): HTMLElement {
  if (typeof item !== "object") {
    return make("p", typeof item === "number" ? "figure" : "", textOf(item));
  }
  switch (item.type) {
    case "text":
      return make("p", "", textOf(item.text));
    case "gauge":
      return gaugeOf(item);
    case "clock":
      return clockOf(item);
    case "button":
      return buttonOf(item);
    case "row":
      return make("div", "row", ...item.items.map(inner));
    case "list": {
      const headings = (item.columns ?? []).map((text) => make("th", "", textOf(text)));
      const rows = item.rows.map((row) => row.map((cell) => make("td", "", inner(cell))));
      return make("table", "", ...[headings, ...rows].map((cells) => make("tr", "", ...cells)));
    }
    default:
      throw new Error("it is no item");
  }
}

/** What cannot be shown is left empty. */
export function elementOf(item: Item, depth = 0): HTMLElement {
  try {
    const inner = (item: Item) => (depth < MAX_DEPTH ? elementOf(item, depth + 1) : make("p", ""));
    const element = bareElementOf(item, inner);
    const colour = typeof item === "object" && "color" in item && colourOf(item);
    if (colour) {
      element.style.setProperty("--tint", colour);
    }
    return element;
  } catch {
    return make("p", "");
  }
}

export function panelOf({ title, items }: Panel, isFolded: boolean): HTMLElement {
  const fold = make("button", "fold", textOf(title));
  fold.ariaExpanded = String(!isFolded);
  const shown = isFolded || !Array.isArray(items) ? [] : items;
  return make("section", "card", fold, ...shown.map((item) => elementOf(item, 1)));
}
