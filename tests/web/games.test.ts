// The stock regatta and salvage as a newcomer meets them, on courses that are soon sailed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { musterCrew } from "./crew.js";
import { joined, reads, say, serve, until, visitFor, write } from "./support.js";

const STOCK = process.env.STOCK ?? "levels/stock/levels";
const SEA = { water: [{ surface: 0 }] };
const SPRINT = {
  ...SEA,
  properties: { laps: 1, scores: ["Place", "Lap"] },
  triggers: [{ name: "Line", center: [0, -15], size: [100, 2] }],
  spawns: [-20, 20].map((x) => ({ class: "speedboat", at: [x, 0] })),
};
const TOW = {
  ...SEA,
  properties: { minutes: 8, scores: ["Metres towed"] },
  classes: { hulk: { extends: "launch", mass: 70000, drive: "none", draught: 1, height: 2 } },
  boats: [{ name: "Hulk", class: "hulk", at: [0, 0], heading: 0 }],
  triggers: [{ name: "Harbour", shape: "disc", center: [0, -900], radius: 60 }],
  spawns: [-20, 20, 0].map((x) => ({ class: "launch", at: [x, -12] })),
};

const BRAWL = {
  ...SEA,
  properties: { sinkings: 5, scores: ["Sinkings", "Losses"] },
  classes: {
    gunboat: {
      extends: "launch",
      properties: { shot_speed: 70, damage: 0.5, reload: 1, range: 110 },
    },
  },
  spawns: [-70, 70].map((x) => ({ class: "gunboat", at: [x, 0] })),
};

const serveGame = (name: string, level: object, ...options: string[]) => {
  const rules = write(`${name}.lua`, readFileSync(join(STOCK, `${name}.lua`), "utf8"));
  return serve(level, "--rules", rules, ...options);
};

/** These have had bots alone for longer than a countdown, by the time that they are visited. */
let regatta: string;
let salvage: string;
let duel: string;

before(async () => {
  regatta = (await serveGame("regatta", SPRINT, "--bots", "1")).url;
  salvage = (await serveGame("salvage", TOW, "--bots", "2")).url;
  duel = (await serveGame("duel", BRAWL, "--bots", "2")).url;
});

test("the regatta warns of its cut-off, and names as its winner one who has left", async (t) => {
  const page = await visitFor(t, `${(await serveGame("regatta", SPRINT)).url}?name=Ann`);
  await joined(page);
  const crew = await musterCrew(page);
  await crew.join("Bo");
  await crew.goAhead("Bo");
  await reads(page, "#feed", "Bo is home");
  await reads(page, "#strip", /The line closes in0:[23]\d/);
  await crew.leave("Bo");
  await page.keyboard.down("w");
  await reads(page, "#notice h2", "Bo wins");
  await reads(page, "#result", /First home, in .*1Bo.*2Ann/);
  assert.doesNotMatch(await page.locator("#notice").innerText(), /match is over/i);
});

test("the regatta has not started without the human", async (t) => {
  const page = await visitFor(t, regatta);
  await joined(page);
  await until(page, () => truewake.mode.client.time() > 11);
  await reads(page, "#strip", "Start in");
  assert.ok(await page.evaluate(() => truewake.mode.client.boats().every((b) => b.speed < 1)));
});

test("nor has the duel, whose bots open fire once somebody watches", async (t) => {
  const page = await visitFor(t, `${duel}?watch`);
  await joined(page);
  const { time, boats } = await page.evaluate(() => ({
    time: truewake.mode.client.time(),
    boats: truewake.mode.client.boats(),
  }));
  assert.ok(time > 11);
  const drift = 0.6 * time; // Hove to, they make less than that a second.
  const atSpawn = boats.filter(({ position: [x, , z] }) => Math.hypot(Math.abs(x) - 70, z) < drift);
  assert.equal(atSpawn.length, 2);
  await until(page, () => truewake.mode.client.projectiles().length > 0);
});

test("in salvage, bots leave a line, and only the key that says so casts it off", async (t) => {
  const page = await visitFor(t, `${salvage}?name=Ann`);
  const lines = () => page.evaluate(() => truewake.mode.client.ropes().length);
  await reads(page, "#strip", /Hulk.*Founders in[78]:\d\d/);
  await reads(page, "#prompts", "FPass the hulk a line");
  await reads(page, "#feed", /bot \d has a line on her/);
  await page.waitForTimeout(1500);
  assert.equal(await lines(), 1);

  await page.keyboard.press("f");
  await reads(page, "#prompts", "FCast off the line");
  await reads(page, "#strip", "Strain");
  await page.waitForTimeout(3200); // A press sooner than that is taken for a part of the first.
  await page.mouse.click(450, 300);
  await page.waitForTimeout(500);
  await say(page, "Still fast?");
  await reads(page, "#feed", "Ann: Still fast?");
  assert.equal(await lines(), 2);
  await page.keyboard.press("f");
  await reads(page, "#feed", "Ann has cast off");
});
