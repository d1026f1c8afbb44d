// A gamepad of the standard layout. Chromium has no way to emulate one, so it stands in for the
// browser's own list of them.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { until } from "./support.js";

export const PAD = { A: 0, B: 1, X: 2, RB: 5, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };

declare global {
  const pad: { axes: number[]; buttons: { pressed: boolean; value: number }[]; polls: number };
}

export async function plugIn(page: Page) {
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    Object.assign(window, { pad: { axes: [0, 0, 0, 0], buttons, polls: 0 } });
    navigator.getGamepads = () => {
      pad.polls++;
      return [pad as unknown as Gamepad];
    };
  });
}

export async function press(page: Page, button: number) {
  for (const value of [1, 0]) {
    const polls = await page.evaluate(
      ([button, value]) => {
        pad.buttons[button] = { pressed: value > 0, value };
        return pad.polls;
      },
      [button, value],
    );
    await until(page, (polls) => pad.polls > polls + 1, polls);
  }
}

/** Goes to a button with the D-pad, as one who sees the screen would. */
export async function pick(page: Page, button: Locator) {
  for (let presses = 0; presses < 20; presses++) {
    const way = await button.evaluate((target) => {
      const [to, from] = [target, document.activeElement ?? target].map((element) =>
        element.getBoundingClientRect(),
      );
      if (target === document.activeElement) {
        return undefined;
      }
      if (document.activeElement === document.body || to.top >= from.bottom - 2) {
        return "DOWN";
      }
      return to.bottom <= from.top + 2 ? "UP" : to.left > from.left ? "RIGHT" : "LEFT";
    });
    if (way === undefined) {
      return;
    }
    await press(page, PAD[way]);
  }
  assert.fail(`the D-pad never reached ${button}`);
}
