// Reading the picture back.
import type { Page } from "playwright-core";
import { until } from "./support.js";

/** A profile that draws the world, in as few pixels as will show a boat. */
export const TINY = { picture: true, viewport: { width: 320, height: 240 } };

export type Colour = (red: number, green: number, blue: number) => boolean;

/** Runs in the page, and so may use nothing from outside itself. */
function count(fits: Colour): number {
  truewake.mode.update(0.1); // The picture can be read only in the turn that drew it.
  const { canvas } = truewake.stage;
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen?.drawImage(canvas, 0, 0);
  const { data = [] } = pen?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
  return data.filter((red, i) => i % 4 === 0 && fits(red, data[i + 1], data[i + 2])).length;
}

export function countPixels(page: Page, fits: Colour): Promise<number> {
  return page.evaluate(`(${count})(${fits})`);
}

/** Waits until so many pixels have a colour. */
export function shows(page: Page, fits: Colour, least: number) {
  return until(page, `(${count})(${fits}) >= ${least}`);
}
