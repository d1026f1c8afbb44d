// Works the page's buttons with a gamepad: the D-pad picks one, A presses it, and B lets go.
import { Vector2 } from "three";

const [PRESS, LET_GO] = [0, 1];
const DIRECTIONS = new Map([
  [12, new Vector2(0, -1)],
  [13, new Vector2(0, 1)],
  [14, new Vector2(-1, 0)],
  [15, new Vector2(1, 0)],
]);
/** Where the first press of the D-pad lands: the first of these that is on the screen. */
const STARTS = ["#notice", "#widgets [data-message]", "#strip", "#widgets", "#timeline", "#hud"];
/** How much further a button counts for lying to one side. */
const SIDEWAYS_COST = 3;

function buttonsIn(selector: string): HTMLElement[] {
  const all = document.querySelectorAll<HTMLElement>(`button:is(${selector}, ${selector} *)`);
  return [...all].filter((button) => button.offsetWidth > 0 && !button.dataset.control);
}

function nearest(from: HTMLElement, direction: Vector2): HTMLElement | undefined {
  const here = from.getBoundingClientRect();
  const costOf = (button: HTMLElement) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const gapOf = (after: number, before: number) => Math.max(after, 0) - Math.max(before, 0);
    // From edge to edge, with a little overlap allowed.
    const gap = new Vector2(
      gapOf(left - here.right + 2, here.left - right + 2),
      gapOf(top - here.bottom + 2, here.top - bottom + 2),
    );
    const ahead = gap.dot(direction);
    return ahead > 0 ? ahead + SIDEWAYS_COST * Math.abs(gap.cross(direction)) : Infinity;
  };
  const reachable = buttonsIn("body").filter((button) => costOf(button) < Infinity);
  return reachable.sort((a, b) => costOf(a) - costOf(b))[0];
}

export class PadFocus {
  #down = new Set<number>();
  readonly #taken = new Set<number>();

  /** Gives the pad's buttons that are held for this, and so are not the boat's. */
  update(pad?: Gamepad | null): Set<number> {
    const was = this.#down;
    this.#down = new Set(pad?.buttons.flatMap(({ pressed }, i) => (pressed ? i : [])));
    for (const index of this.#taken) {
      if (!this.#down.has(index)) {
        this.#taken.delete(index);
      }
    }
    for (const index of this.#down) {
      if (!was.has(index) && this.#press(index)) {
        this.#taken.add(index);
      }
    }
    return this.#taken;
  }

  #press(index: number): boolean {
    const picked = buttonsIn("body").find((button) => button === document.activeElement);
    const direction = DIRECTIONS.get(index);
    if (direction) {
      (picked ? nearest(picked, direction) : STARTS.flatMap(buttonsIn)[0])?.focus();
    } else if (index === PRESS) {
      (picked ?? buttonsIn("#notice")[0])?.click();
    } else if (index === LET_GO) {
      picked?.blur();
    }
    return picked !== undefined && (index === PRESS || index === LET_GO);
  }
}
