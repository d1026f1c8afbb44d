// What befalls a boat shows in the picture. Each test carries on from the last.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Page } from "playwright-core";
import { type Colour, countPixels, openTinyPage, shows } from "./pixels.js";
import { joined, say, serve, until, write } from "./support.js";

const LEVEL = {
  water: [{ surface: 0, waves: [{ height: 1, length: 30 }] }],
  solids: [{ center: [0, 0, 0], size: [400, 6, 400] }],
  spawns: [{ class: "amphibian", at: [0, 0] }],
};
const RULES = `local acts = {
    quay = function(boat) command.place { boat = boat, position = { 0, 3.3, 0 } } end,
    sea = function(boat) command.place { boat = boat, position = { 600, 0, 0 } } end,
    hole = function(boat) command.hole { boat = boat, point = { 1.2, 0.4, 0 }, area = 0.05 } end,
    flood = function(boat) command.flood { boat = boat, amount = 0.5 } end,
}
function on.message(e) acts[e.text](e.boat) end`;

let page: Page;
let faults: string[];

async function look(yaw: number, pitch: number, zoom: number) {
  await page.evaluate(
    (orbit) => {
      const { camera, frame } = truewake.mode.view ?? {};
      Object.assign(camera?.orbit ?? {}, orbit);
      frame && camera?.update(frame, 10, false);
    },
    { yaw, pitch, zoom },
  );
}

/** Waits for `act` to give so many more pixels a colour. */
async function adds(pixels: number, colour: Colour, act: () => Promise<unknown>) {
  const before = await countPixels(page, colour);
  await act();
  await shows(page, colour, before + pixels);
}

before(async () => {
  const { url } = await serve(LEVEL, "--rules", write("rules.lua", RULES));
  ({ page, faults } = await openTinyPage(url));
  await joined(page);
  await say(page, "quay");
  await until(page, () => {
    const { position = [0, 0], velocity = [1] } = truewake.mode.view?.frame?.boat ?? {};
    return position[1] > 3 && Math.hypot(...velocity) < 0.02;
  });
});

after(() => assert.deepEqual(faults, []));

test("a hole is a dark gap in the hull", async () => {
  await look(Math.PI / 2, -0.1, 0.65);
  await adds(
    10,
    (r, g, b) => r + g + b < 30,
    () => say(page, "hole"),
  );
});

test("water lies in a flooded boat", async () => {
  await look(0, 1.1, 0.4);
  await adds(
    100,
    (r, g, b) => r < 70 && g > 100 && b > g,
    () => say(page, "flood"),
  );
});

test("wheels raise dust", async () => {
  await look(0, 0.4, 1);
  const isDust: Colour = (r, g, b) => r > g + 12 && g > b + 20 && b > 90;
  await adds(150, isDust, () => page.keyboard.down("w"));
  await page.keyboard.up("w");
});

test("from above, where it reflects little, a swell has dark troughs and light crests", async () => {
  await say(page, "sea");
  await until(page, () => (truewake.mode.view?.frame?.focus.x ?? 0) > 500);
  await look(0, 1.1, 6);
  await shows(page, (r, g, b) => g < 75 && b > r + 40, 1500);
  await shows(page, (r, g, b) => g > 125 && b > r + 60, 1500);
});
