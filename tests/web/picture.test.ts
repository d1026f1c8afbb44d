// The one suite that draws the world, in a very small window. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { goTo, joined, LAKE, openPage, POND, serve, until, write } from "./support.js";

const RULES = "function on.message(e) game.change_level(e.text) end";

let page: Page;
let faults: string[];

before(async () => {
  write("lake.json", LAKE);
  const { url } = await serve(POND, "--rules", write("rules.lua", RULES));
  ({ page, faults } = await openPage({ picture: true, viewport: { width: 320, height: 240 } }));
  await page.goto(url);
  await joined(page);
});

test("the world is drawn", async () => {
  await until(page, () => truewake.stage.renderer.info.render.triangles > 1000);
  assert.deepEqual(faults, []);
});

test("changes of level leak nothing, in the graphics card, the page or the core", async () => {
  const inspector = await page.context().newCDPSession(page);
  const measure = async () => {
    await goTo(page, "level.json");
    await inspector.send("HeapProfiler.collectGarbage");
    const heap = await inspector.send("Runtime.getHeapUsage");
    const held = await page.evaluate(() => {
      const { memory, programs } = truewake.stage.renderer.info;
      const core = truewake.mode.client.core.view.byteLength;
      return {
        geometries: memory.geometries,
        textures: memory.textures,
        programs: programs?.length,
        core,
      };
    });
    await goTo(page, "lake.json");
    return { held, arrays: heap.backingStorageSize };
  };
  await goTo(page, "lake.json");
  const settled = await measure();
  const last = await measure();
  assert.deepEqual(last.held, settled.held);
  assert.ok(last.arrays - settled.arrays < 20000, `${settled.arrays}, then ${last.arrays} bytes`);
  assert.deepEqual(faults, []);
});
