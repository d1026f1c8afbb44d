// The widgets that are shown now, read from the rules' messages.
import type { Widget } from "./widget.js";

const MARK = "\0ui";
const MAX_WIDGETS = 64;
/** Longer than any line that holds a widget. */
const MAX_LINE = 20000;

/** One stream of lines, and what it has said. */
class Screen {
  widgets = new Map<string, Widget | undefined>();
  #unfinished = "";

  take(piece: string): void {
    const lines = (this.#unfinished + piece).split("\n");
    this.#unfinished = lines.pop()?.slice(-MAX_LINE) ?? "";
    for (const line of lines) {
      try {
        this.#obey(JSON.parse(line));
      } catch {
        // The page came in the middle of this line.
      }
    }
  }

  #obey(line: string[] | Record<string, Widget>): void {
    if (Array.isArray(line)) {
      this.widgets = new Map(line.slice(0, MAX_WIDGETS).map((id) => [id, this.widgets.get(id)]));
      return;
    }
    for (const [id, widget] of Object.entries(line)) {
      if (this.widgets.has(id)) {
        this.widgets.set(id, widget);
      }
    }
  }
}

export function isForScreens(message: string): boolean {
  return message.startsWith(MARK);
}

export class Screens {
  /** By id, in order. It is another map after each change. */
  widgets = new Map<string, Widget>();
  #shared = new Screen();
  #own = new Screen();

  take(message: string): void {
    const screen = message[MARK.length] === "*" ? this.#shared : this.#own;
    screen.take(message.slice(MARK.length + 1));
    const all = [...this.#shared.widgets, ...this.#own.widgets];
    this.widgets = new Map(all.filter((entry): entry is [string, Widget] => Boolean(entry[1])));
  }

  clear(): void {
    this.widgets = new Map();
    this.#shared = new Screen();
    this.#own = new Screen();
  }

  ofType<T extends Widget["type"]>(type: T): Extract<Widget, { type: T }>[] {
    return [...this.widgets.values()].filter(
      (widget): widget is Extract<Widget, { type: T }> => widget.type === type,
    );
  }
}
