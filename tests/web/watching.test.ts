// Watching a match, and then its recording. Each test carries on from the last.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { type Crew, musterCrew } from "./crew.js";
import { drop, folder, openPage, reads, serve, until, write } from "./support.js";

const RECORDING = join(folder, "match.twr");
const LEVEL = {
  water: [{ surface: 0 }],
  classes: { hulk: { extends: "launch", seats: [] } },
  boats: [
    { name: "Hulk", class: "hulk", at: [0, -60] },
    { class: "dinghy", at: [30, -60] },
    { class: "dinghy", at: [60, -60] },
  ],
  spawns: [0, 20, 40].map((x) => ({ class: "launch", at: [x, 0] })),
};
const RULES = `function on.message(e)
    if e.text == "again" then return game.respawn(e.person, 0) end
    game.broadcast(e.text)
    game.show("everyone", "flag", { type = "text", text = "Flag: " .. e.text })
end`;

let page: Page;
let faults: string[];
let host: Awaited<ReturnType<typeof serve>>;
let crew: Crew;

const followed = () => page.evaluate(() => truewake.mode.view?.frame?.boat?.id);
const hasBoats = (count: number) =>
  until(page, (count) => truewake.mode.client.map().length === count, count);

async function goOnTo(name: string | RegExp) {
  for (let i = 0; i < 8; i++) {
    if ((await page.locator("#vessel", { hasText: name }).count()) > 0) {
      return;
    }
    const was = await followed();
    await page.keyboard.press("e");
    await until(
      page,
      (was) => ![was, undefined].includes(truewake.mode.view?.frame?.boat?.id),
      was,
    );
  }
  assert.fail(`no boat is called ${name}`);
}

before(async () => {
  const options = ["--rules", write("rules.lua", RULES), "--record", RECORDING];
  host = await serve(LEVEL, ...options, "--max-players", "2");
  ({ page, faults } = await openPage());
  await page.goto(`${host.url}?watch`);
  await reads(page, "#prompts", "Watch the next boat");
  crew = await musterCrew(page);
  await crew.join("Ann");
  await crew.join("Bo");
  await hasBoats(5);
});

test("a boat that is named for its class is not called so twice", async () => {
  await goOnTo("Hulk");
  assert.equal(await page.locator("#vessel").textContent(), "Hulk");
});

test("the camera stays with its boat as others leave and join", async () => {
  await goOnTo("Bo’s launch");
  const boat = await followed();
  await crew.leave("Ann");
  await hasBoats(4);
  assert.equal(await followed(), boat);
  await crew.join("Cy");
  await hasBoats(5);
  assert.equal(await followed(), boat);
});

test("a spectator is not in the table of players", async () => {
  await page.keyboard.press("p");
  await reads(page, "#roster", "Cy");
  assert.deepEqual((await page.locator("#roster td").allTextContents()).sort(), ["Bo", "Cy"]);
  await reads(page, "#players", /Players: 2.*1 watching/s);
});

test("whoever watches for want of room can play once there is some", async () => {
  await crew.say("Bo", "again");
  await crew.say("Bo", "Ahoy");
  await reads(page, "#feed", "Ahoy");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByText("Watch instead").click();
  await reads(page, "#prompts", "Join in");
  await crew.leave("Cy");
  await page.keyboard.press("Space");
  await reads(page, "#vessel", /Sailor \d+’s launch/);
});

test("a replay has its file's name, and the players'", async () => {
  await host.server.stop();
  await reads(page, "#notice", "The server has stopped");
  await drop(page, "Friday.twr", readFileSync(RECORDING));
  await reads(page, "#verdict", "verified");
  await reads(page, "#timeline", "Friday.twr");
  await reads(page, "#follow", "Bo’s launch");
});

test("no entry is twice in the list of boats to follow", async () => {
  const labels = await page.locator("#follow option").allTextContents();
  assert.deepEqual(labels, [...new Set(labels)]);
  assert.equal(labels.filter((label) => /^(Bo|dinghy)/.test(label)).length, 3, labels.join());
});

test("the keys work after a change of speed", async () => {
  await page.locator("#pace").focus();
  await page.locator("#pace").selectOption("16");
  await reads(page, "#feed", "Ahoy");
  await reads(page, "#play", "Play");
  const { end } = await page.evaluate(() => truewake.mode.client.timeline());
  await page.keyboard.press("ArrowLeft");
  await until(page, (end) => truewake.mode.client.time() < end - 1, end);
});

test("a seek clears the feed, and shows the widgets of that moment", async () => {
  const seek = (share: number) =>
    page.locator("#scrub").evaluate((scrub: HTMLInputElement, share) => {
      scrub.valueAsNumber = share * Number(scrub.max);
      scrub.dispatchEvent(new Event("input"));
    }, share);
  await seek(0);
  await reads(page, "#clock", /^0:00/);
  assert.equal(await page.locator("#feed li, #history li, #strip p").count(), 0);
  await seek(1);
  await reads(page, "#strip", "Flag: Ahoy");
  assert.deepEqual(faults, []);
});
