// Reading the picture back.
import type { Page } from "playwright-core";
import { openPage, until } from "./support.js";

declare global {
  /** In the page: whether the renderer does its work. */
  var isDrawing: boolean;
}

/** Its picture has at most 160 by 120 pixels, and is drawn only to be read, since that is done in software. */
export async function openTinyPage(url: string) {
  const opened = await openPage({ picture: true, viewport: { width: 320, height: 240 } });
  await opened.page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 160);
    Object.defineProperty(window, "truewake", {
      configurable: true,
      set(value: typeof truewake) {
        const { renderer } = value.stage;
        const render = renderer.render.bind(renderer);
        renderer.render = (scene, lens) => globalThis.isDrawing && render(scene, lens);
        Object.defineProperty(window, "truewake", { value });
      },
    });
  });
  await opened.page.goto(`${url}?quality=low`);
  return opened;
}

export type Colour = (red: number, green: number, blue: number) => boolean;

/** Runs in the page, and so may use nothing from outside itself. */
function count(fits: Colour): number {
  globalThis.isDrawing = true;
  truewake.mode.update(0.1); // The picture can be read only in the turn that drew it.
  globalThis.isDrawing = false;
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
