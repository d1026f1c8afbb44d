// A stick sends a rowing boat where it points on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { plugIn } from "./gamepad.js";
import { joined, POND, serve, until, visitFor } from "./support.js";

/** Waits until the boat is under way, so many degrees to the right of where the camera looks. */
function goes(page: Page, degrees: number) {
  const holds = (degrees: number) => {
    const { frame, camera } = truewake.mode.view ?? {};
    const [east, , south] = frame?.boat?.velocity ?? [0, 0, 0];
    const [x = 0, , z = 0] = camera?.lens.matrixWorld.elements ?? [];
    const off = Math.atan2(east * x + south * z, east * z - south * x) - (degrees * Math.PI) / 180;
    return Math.hypot(east, south) > 1 && Math.cos(off) > 0.95;
  };
  return until(page, holds, degrees);
}

test("a rowing boat goes where the stick points, and the keys still back it", async (t) => {
  const { url } = await serve({ ...POND, spawns: [{ class: "dinghy", at: [0, 0] }] });
  const page = await visitFor(t, url);
  await joined(page);
  await plugIn(page);
  const boat = () => page.evaluate(() => truewake.mode.view?.frame?.boat);

  await page.evaluate(() => {
    truewake.mode.view?.camera.swing(Math.PI / 2, 0);
    pad.axes.splice(0, 2, -0.7, -0.7);
  });
  await goes(page, -45);
  const { heading = 0 } = (await boat()) ?? {};
  assert.ok(heading > 10 && heading < 70, `half left of east is not ${heading}°`);

  await page.evaluate(() => pad.axes.splice(0, 2, 0, 1));
  await goes(page, 180);
  assert.ok(((await boat())?.speed ?? 0) > 0, "it comes bow first");

  await page.evaluate(() => pad.axes.fill(0));
  await page.keyboard.down("s");
  await until(page, () => (truewake.mode.view?.frame?.boat?.throttle ?? 0) < -0.9);
});
