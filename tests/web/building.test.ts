// What is built during play, in the page. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { PAD, pick, plugIn, press } from "./gamepad.js";
import {
  Command,
  joined,
  openPage,
  POND,
  reads,
  say,
  serve,
  until,
  visitFor,
  write,
} from "./support.js";

const RULES = `
local acts = {}
function acts.raft(person)
    command.define_class { name = "raft", class = { blocks = { layers = { { "##", "##", "##" } } } } }
    command.seat { person = person, boat = command.spawn { name = "Tern", class = "raft", at = { 20, 0 } } }
end
function acts.build() command.build { boat = "Tern", add = { { -1, 0, 0 } } } end
function acts.add() command.add_solid { name = "post", center = { 20, 0, -9 }, size = { 3, 6, 3 } } end
function acts.remove() command.remove_solid { solid = "post" } end
function on.message(e) acts[e.text](e.person) end`;

let page: Page;
let faults: string[];

const hasBlocks = (page: Page, count: number) =>
  until(
    page,
    (count) => {
      const frame = truewake.mode.view?.frame;
      return frame?.boat && frame.shapes.of(frame.boat).blockCount === count;
    },
    count,
  );

before(async () => {
  const server = new Command("serve", "shipyard", "--port", "0");
  ({ page, faults } = await openPage({ hasTouch: true }));
  await page.goto(`http://127.0.0.1:${(await server.line()).http_port}/`);
  await joined(page);
});

test("in the shipyard, a raft is built by mouse, finger, gamepad and key", async () => {
  const cell = (x: number, z: number) => page.locator(`[data-message="/cell ${x} ${z}"]`);
  await cell(0, -1).click();
  await hasBlocks(page, 10);
  await cell(2, -1).tap();
  await hasBlocks(page, 11);
  await plugIn(page);
  await pick(page, cell(1, -1));
  await press(page, PAD.A);
  await hasBlocks(page, 12);
  await page.keyboard.press("f");
  await hasBlocks(page, 13);
  await page.getByRole("button", { name: "Engine" }).click();
  await reads(page, "#vessel", "motor raft");
  await reads(page, "#strip", /Round the buoy.*25 of 25 used/);
  assert.deepEqual(faults, []);
  await page.context().close();
});

test("a class, a block and a solid are drawn as they come and go", async () => {
  const { url } = await serve(POND, "--rules", write("rules.lua", RULES));
  ({ page, faults } = await openPage({ picture: true, viewport: { width: 320, height: 240 } }));
  await page.goto(url);
  await joined(page);
  await say(page, "raft");
  await reads(page, "#vessel", "’s raft");
  await say(page, "build");
  await hasBlocks(page, 7);
  const read = await page.evaluate(() => {
    const { client } = truewake.mode;
    const { boat } = client.status();
    return [[...client.blocks(boat).subarray(0, 4)], client.findBlock(boat, [20.5, -0.2, 1])];
  });
  assert.deepEqual(read, [
    [-1, 0, 0, 1],
    [1, 0, 2, 1],
  ]);

  const held = await page.evaluate(() => truewake.stage.renderer.info.memory.geometries);
  await say(page, "add");
  await until(page, (held) => truewake.stage.renderer.info.memory.geometries === held + 1, held);
  await say(page, "remove");
  await until(page, (held) => truewake.stage.renderer.info.memory.geometries === held, held);
  assert.deepEqual(faults, []);
});

test("the map follows a hollow as it is dug and filled", async (t) => {
  const level = { size: [600, 600], terrain: { height: 5 }, water: [], spawns: [{ at: [0, 0] }] };
  const rules = `function on.message(e)
    if e.text == "fill" then return command.remove_water { water = "pond" } end
    command.add_water { name = "pond", shape = "disc", center = { 175, 0 }, radius = 60, surface = 4, depth = 9 }
  end`;
  const { url } = await serve(level, "--rules", write("pond.lua", rules));
  const page = await visitFor(t, url);
  const charts = (isWater: boolean) => {
    const map = document.querySelector("#minimap") as HTMLCanvasElement;
    const [, green, blue] =
      map.getContext("2d")?.getImageData(0.75 * map.width, map.height / 2, 1, 1).data ?? [];
    return isWater ? blue > green : green > blue;
  };
  await joined(page);
  await until(page, charts, false);
  await say(page, "dig");
  await until(page, charts, true);
  await say(page, "fill");
  await until(page, charts, false);
});
