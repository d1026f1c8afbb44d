// Shows the rules' widgets in the strip and in panels, and passes on what is pressed.
import { byId, patchChildren, setText } from "../hud/dom.js";
import { clockText } from "../hud/names.js";
import { elementOf, panelOf } from "./elements.js";
import type { Screens } from "./screens.js";
import type { Widget } from "./widget.js";

export class Board {
  readonly #strip = byId("strip");
  readonly #panels = byId("widgets");
  /** The player's own choice, by a panel's id. It lasts while the panel does. */
  readonly #folded = new Map<string, boolean>();
  #shown?: Map<string, Widget>;

  /** Without `send`, as for a spectator, buttons are left out. */
  constructor(
    private readonly screens: Screens,
    private readonly send?: (message: string) => void,
  ) {
    for (const area of [this.#strip, this.#panels]) {
      area.classList.toggle("onlooker", send === undefined);
      area.onclick = ({ target }) => this.#press((target as Element).closest("button"));
    }
  }

  /** `time` is the match's. */
  update(time: number): void {
    if (this.#shown !== this.screens.widgets) {
      this.#shown = this.screens.widgets;
      this.#layOut(this.#shown);
    }
    for (const clock of document.querySelectorAll<HTMLElement>(".clock time")) {
      const { ends, began } = clock.dataset;
      const seconds = ends === undefined ? time - Number(began) : Math.ceil(Number(ends) - time);
      setText(clock, clockText(seconds || 0));
    }
  }

  dispose(): void {
    this.#layOut(new Map());
  }

  #layOut(widgets: Map<string, Widget>): void {
    const [strip, panels]: HTMLElement[][] = [[], []];
    for (const id of this.#folded.keys()) {
      if (!widgets.has(id)) {
        this.#folded.delete(id);
      }
    }
    for (const [id, widget] of widgets) {
      if (widget.type === "panel") {
        panels.push(panelOf(widget, this.#folded.get(id) ?? Boolean(widget.folded)));
        panels[panels.length - 1].dataset.id = id;
      } else if (widget.type !== "marker" && widget.type !== "prompt") {
        strip.push(elementOf(widget));
        strip[strip.length - 1].dataset.id = id;
      }
    }
    patchChildren(this.#strip, strip);
    patchChildren(this.#panels, panels);
  }

  #press(button: HTMLButtonElement | null): void {
    if (button?.matches(".fold")) {
      this.#folded.set(button.parentElement?.dataset.id ?? "", button.ariaExpanded === "true");
      this.#shown = undefined;
    } else if (button?.dataset.message && !button.ariaDisabled) {
      this.send?.(button.dataset.message);
    }
  }
}
