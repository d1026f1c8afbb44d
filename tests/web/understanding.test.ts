// What the page explains, and what it offers. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { joined, openPage, reads, say, serve, until, visitFor, write } from "./support.js";

/** A square of 400 m, with a beach to the north and a wind from the east. */
const LEVEL = {
  terrain: { cell: 100, heights: [9, -1, -9, -9, -9].map((height) => Array(5).fill(height)) },
  water: [{ surface: 0 }],
  wind: { speed: 6, from: 90 },
  respawn_seconds: 4,
  leak_seconds: 4,
  solids: [{ center: [-100, 0.3, 0], size: [4, 1, 20] }],
  boats: [{ name: "Petrel", class: "sloop", at: [-95, 0] }],
  berths: [{ boat: "Petrel", bollard: [-99, 0.8, 0] }],
  spawns: [{ class: "launch", at: [0, 0] }],
};
const RULES = `local acts = {
    edge = function(e) command.place { boat = e.boat, position = { 0, 0, 180 }, heading = 180 } end,
    beach = function(e) command.place { boat = e.boat, position = { 0, 0, -100 }, heading = 0 } end,
    home = function(e) command.place { boat = e.boat, position = { 0, 0, 0 } } end,
    leak = function(e) command.damage { boat = e.boat, amount = 0.8 } end,
    wreck = function(e) command.damage { boat = e.boat } end,
    pier = function(e) command.leave { person = e.person, at = { -100, 1, 6 } } end,
    sail = function(e)
        command.place { boat = "Petrel", position = { 100, 0, 50 }, heading = 90 }
        command.seat { person = e.person, boat = "Petrel" }
    end,
}
function on.join(e) game.set_goal(e.person, { type = "attack", at = { 0, 0 }, range = 500, button = 0 }) end
function on.message(e)
    if acts[e.text] then acts[e.text](e) else game.broadcast(e.text) end
end`;

let page: Page;
let faults: string[];
let url: string;

const prompts = () => page.locator("#prompts").innerText();

before(async () => {
  ({ url } = await serve(LEVEL, "--rules", write("rules.lua", RULES)));
  ({ page, faults } = await openPage({ hasTouch: true }));
  await page.goto(`${url}?name=Ann`);
  await joined(page);
  await say(page, "The first word");
});

test("the wind is named", async () => {
  await reads(page, "#gauges", "Wind 12 kn from E");
});

test("the level's edge is explained, and drawn on the map", async () => {
  await say(page, "edge");
  await reads(page, "#advice", "the edge of the level");
  const isRedAhead = () => {
    const map = document.querySelector("#minimap") as HTMLCanvasElement;
    const { data = [] } = map.getContext("2d")?.getImageData(120, 190, 1, 1) ?? {};
    return data[0] > 200 && data[2] < 120;
  };
  await until(page, isRedAhead);
});

test("being aground is explained", async () => {
  await say(page, "beach");
  await page.keyboard.down("w");
  await reads(page, "#advice", "Aground. Go astern");
  await page.keyboard.up("w");
  await say(page, "home");
});

test("a spectator is not asked to bail", async (t) => {
  const watcher = await visitFor(t, `${url}?watch`);
  await reads(watcher, "#prompts", "Watch the next boat");
  await reads(watcher, "#vessel", "Ann’s launch");
  await say(page, "leak");
  await reads(page, "#prompts", "Hold to bail");
  await reads(watcher, "#bars", "Water");
  assert.doesNotMatch(await watcher.locator("#prompts").innerText(), /bail/);
});

test("a wreck and the wait are explained, and it offers neither to fire nor to bail", async () => {
  await say(page, "wreck");
  await reads(page, "#advice", "Your boat is wrecked");
  assert.doesNotMatch(await prompts(), /Fire|bail/);
  await reads(page, "#advice", /You start again in [1-4] s/);
  await reads(page, "#prompts", "Fire");
  await page.locator("#advice").waitFor({ state: "hidden" });
});

test("a pier is explained, and so is a sail that points into the wind", async () => {
  await say(page, "pier");
  await reads(page, "#advice", "A pier. Walk up to a boat");
  await say(page, "sail");
  await reads(page, "#advice", "A sail cannot go into the wind");
});

test("what has faded from the screen is still in the chat's history", async () => {
  await page.locator("#feed li", { hasText: "The first word" }).waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Chat" }).tap();
  await reads(page, "#history", "The first word");
  await page.getByLabel("A message").fill("By touch");
  await page.getByRole("button", { name: "Send" }).tap();
  await reads(page, "#history li:not(.own)", "By touch");
});

test("the help is of the touch controls, for one who uses them", async () => {
  await page.getByRole("button", { name: "Help" }).tap();
  await reads(page, "#help table:visible", /Stick.*Up is ahead.*Boost.*Use.*Jump.*Bail.*Fire/s);
  assert.deepEqual(faults, []);
});
