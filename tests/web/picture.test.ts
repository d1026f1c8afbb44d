// The one suite that draws the world, in a very small window. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { goTo, joined, LAKE, openPage, POND, say, serve, until, write } from "./support.js";

const RULES = `function on.message(e)
    if e.text ~= "edge" then return game.change_level(e.text) end
    command.place { boat = e.boat, position = { 0, 0, -980 } }
end`;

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

test("the level's edge is drawn in red, but only from near it", async () => {
  const showsRed = () => {
    truewake.mode.update(0.1); // The picture can be read only in the turn that drew it.
    const { canvas } = truewake.stage;
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen?.drawImage(canvas, 0, 0);
    // The left third, since a boat may be red too.
    const { data = [] } = pen?.getImageData(0, 0, canvas.width / 3, canvas.height / 2) ?? {};
    return data.filter((red, i) => i % 4 === 0 && red > data[i + 1] + 40).length > 20;
  };
  assert.equal(await page.evaluate(showsRed), false);
  await say(page, "edge");
  await until(page, showsRed);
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
