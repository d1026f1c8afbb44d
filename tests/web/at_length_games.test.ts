// Each stock game as it ships, played through the page with a gamepad, in real time and all at once.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { describe, type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { PAD, pick, plugIn, press } from "./gamepad.js";
import { Command, enters, folder, joined, reads, until, visitFor } from "./support.js";

/** The salvage's limit, with time to spare. */
const GAME = { timeout: 560000 };
/** From Haven to Eastgate. */
const ROUND_THE_HEADLANDS = [
  [-130, -150],
  [330, -130],
];

/** Steers for the beacon, by way of some places, and presses RB while a prompt's words match. */
async function takeTheHelm(page: Page, presses: RegExp, via: number[][] = []) {
  await plugIn(page);
  await page.evaluate(
    ({ presses, via, button }) => {
      const [STOP, ATTACK] = [2, 4];
      let [stillSince, asternUntil] = [Date.now(), 0];
      setInterval(() => {
        const { goal, boat } = truewake.mode.view?.frame ?? {};
        const prompt = document.querySelector("#prompts .fire")?.textContent ?? "";
        const value = Number(presses.test(prompt) && !pad.buttons[button].pressed);
        pad.buttons[button] = { pressed: value > 0, value };
        pad.axes = [0, 0, 0, 0];
        if (!goal || !boat) {
          stillSince = Date.now();
          return;
        }
        const [x, z] = via[0] ?? goal.at;
        const [east, south] = [x - boat.position[0], z - boat.position[2]];
        if (via.length > 0 && Math.hypot(east, south) < goal.range + 10) {
          via.shift();
        }
        const turn =
          (((Math.atan2(east, -south) * 180) / Math.PI - boat.heading + 900) % 360) - 180;
        const beyond = Math.hypot(east, south) - (goal.type === ATTACK ? 0.5 : 1) * goal.range;
        const stops = goal.type === STOP || goal.type === ATTACK;
        const pace = stops ? Number(beyond > 0) * (4 + beyond / 5) : 99;
        if (Math.abs(boat.speed) > 0.3 || pace === 0 || truewake.mode.client.ropes().length > 0) {
          stillSince = Date.now();
        } else if (Date.now() - stillSince > 4000) {
          [stillSince, asternUntil] = [Date.now() + 4000, Date.now() + 4000];
        }
        const ahead = Math.min(pace - boat.speed, Math.abs(turn) > 40 ? 0.6 : 1);
        pad.axes = [turn / 30, Date.now() < asternUntil ? 1 : -ahead, 0, 0].map((axis) =>
          Math.max(Math.min(axis, 1), -1),
        );
      }, 150);
    },
    { presses, via, button: PAD.RB },
  );
}

async function visit(t: TestContext, server: Command) {
  const { http_port } = await server.line();
  const page = await visitFor(t, `http://127.0.0.1:${http_port}/?name=Ann`, {
    deviceScaleFactor: 0.25,
  });
  await joined(page);
  return page;
}

/** Gives the heading and the body of the first round's result, once the second has begun. */
async function playRound(t: TestContext, game: string, presses: RegExp) {
  const options = ["--port", "0", "--bots", "3", "--rounds", "2", "--intermission", "8"];
  const page = await visit(t, new Command("serve", game, ...options));
  await takeTheHelm(page, presses);
  await page.locator("#result").waitFor(GAME);
  const result = await page.locator("#notice").innerText();
  t.diagnostic(result.replace(/\s+/g, " "));
  await enters(page, 1);
  assert.equal(await page.evaluate(() => truewake.mode.client.stats().desyncs), 0);
  return { page, result };
}

/** For a persistent game. `restart` waits until the player is back. */
async function visitWorld(t: TestContext, game: string) {
  const saves = ["--record-dir", join(folder, game), "--resume", join(folder, game)];
  const start = (port: string) =>
    new Command("serve", game, "--port", "0", "--http-port", port, ...saves);
  const first = start("0");
  const page = await visit(t, first);
  const restart = async () => {
    first.child.kill("SIGTERM");
    await once(first.child, "exit");
    await reads(page, "#notice", "The server is restarting");
    await start(new URL(page.url()).port).line();
    await joined(page);
  };
  return { page, restart };
}

describe("the stock games", { concurrency: true }, () => {
  test("the regatta is raced, and starts again", async (t) => {
    const { page, result } = await playRound(t, "regatta", /^$./);
    assert.match(result, /^(Ann|bot \d) wins\s+First home.*\d\s+Ann\s+[12]\s/s);
    await reads(page, "#strip", "Lap 1/2");
  });

  test("the duel is fought, and starts again", async (t) => {
    const { page, result } = await playRound(t, "duel", /Fire/);
    assert.match(result, /^(Ann|bot \d) wins\s+The first to sink 5 boats.*\d\s+Ann\s+\d/s);
    await reads(page, "#strip", "0 of 5");
  });

  test("the hulk is towed, and lies adrift again", async (t) => {
    const { page, result } = await playRound(t, "salvage", /Pass the hulk/);
    assert.match(result, /^The hulk is (safe|lost).*\d\s+Ann\s+[1-9]\d+/s);
    await reads(page, "#strip", /Founders in[78]:/);
  });

  test("a cargo that is bought before a restart is sold after it, at a profit", async (t) => {
    const { page, restart } = await visitWorld(t, "trade");
    await plugIn(page);
    await pick(page, page.locator('[data-message="buy timber"]'));
    await press(page, PAD.A);
    await reads(page, "#strip", /Hold12\/12/);

    await restart();
    await reads(page, "#strip", /Hold12\/12/);
    await takeTheHelm(page, /Sell/, ROUND_THE_HEADLANDS);
    await page.locator("#strip", { hasText: /^[1-9]\d\d gold.*Hold0\/12/ }).waitFor(GAME);
  });

  test("a raft that is begun before a restart is finished after it", async (t) => {
    const { page, restart } = await visitWorld(t, "shipyard");
    const hasBlocks = (count: number) => {
      const frame = truewake.mode.view?.frame;
      return frame?.boat && frame.shapes.of(frame.boat).blockCount === count;
    };
    await page.locator('[data-message="/cell 0 -1"]').click();
    await until(page, hasBlocks, 10);
    await restart();
    await page.locator('[data-message="/cell 2 -1"]').click();
    await until(page, hasBlocks, 11);
    await page.getByRole("button", { name: "Engine" }).click();
    await reads(page, "#vessel", "motor raft");
  });
});
