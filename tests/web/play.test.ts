// One visit to a match, beside a bot that comes over ENet. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import type { Connection } from "truewake";
import { Command, joined, MARKUP, openPage, reads, serve, until, write } from "./support.js";

/** A long ferry lies across the player's bow, so holding one key reaches it however slow the frames
 * are. The bot, who joins first, starts far off. */
const LEVEL = {
  properties: { scores: ["Points"] },
  water: [{ surface: 0, waves: [{ height: 0.1, length: 14, heading: 70 }] }],
  classes: {
    punt: { extends: "launch", top_speed: 2.5 },
    ferry: { extends: "launch", length: 24, beam: 4, draught: 1, height: 2, mass: 1e6 },
  },
  boats: [{ name: "Auk", class: "ferry", at: [0, -17], heading: 90, moored: true }],
  spawns: [
    { class: "launch", at: [0, 120], heading: 180 },
    { class: "punt", at: [0, 0] },
  ],
};

const RULES = `function on.message(e)
    game.broadcast(e.text)
    game.set_value("person", e.person, 0, 42)
end`;

let page: Page;
let visit: Awaited<ReturnType<typeof openPage>>;
let host: Awaited<ReturnType<typeof serve>>;
let bot: Command;

const status = () => page.evaluate(() => truewake.mode.client.status());
const stats = () => page.evaluate(() => truewake.mode.client.stats());

/** Waits until the server, and not only the prediction, has got as far as the client has now. */
async function confirmed() {
  const { tick } = await status();
  await until(page, (tick) => truewake.mode.client.status().confirmedTick > tick + 10, tick);
}

async function helmReaches(throttle: number, rudder: number) {
  const isSo = (wanted: number[]) => {
    const { client } = truewake.mode;
    const boat = client.boat(client.status().boat);
    return boat && Math.hypot(boat.throttle - wanted[0], boat.rudder - wanted[1]) < 0.05;
  };
  await until(page, isSo, [throttle, rudder]);
}

before(async () => {
  host = await serve(LEVEL, "--grace", "120", "--rules", write("rules.lua", RULES));
  bot = new Command("bots", host.address, "--count", "1");
  visit = await openPage({ hasTouch: true });
  page = visit.page;
});

test("it joins the world that an ENet bot is in", async () => {
  await page.goto(`${host.url}?name=Ann`);
  await joined(page);
  await reads(page, "#vessel", "Ann’s punt");
  await until(page, () => {
    const { client } = truewake.mode;
    const other = client.members().find(({ name }) => name !== "Ann");
    return (client.boat(other?.boat ?? 0)?.speed ?? 0) > 1;
  });
});

test("the keys sail the boat", async () => {
  await page.keyboard.down("w");
  await until(page, () => {
    const { client } = truewake.mode;
    return (client.serverPose(client.status().boat)?.position[2] ?? 0) < -12;
  });
  await page.keyboard.up("w");
});

test("the player leaves one boat and boards another, as the prompts say", async () => {
  const first = (await status()).boat;
  await reads(page, "#prompts p", "SpaceLeave the boat");
  await page.keyboard.press("Space");
  await reads(page, "#vessel", "Swimming");
  await page.keyboard.down("w");
  await reads(page, "#prompts p", "EBoard the ferry Auk");
  await page.keyboard.press("e");
  await page.keyboard.up("w");
  await reads(page, "#vessel", "ferry Auk");
  await confirmed();
  assert.ok(![0, first].includes((await status()).boat));
});

test("a gamepad and the touch stick take the helm too", async () => {
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      null,
      { axes: [-1, 1, 0, 0], buttons: [] } as unknown as Gamepad,
    ];
  });
  await helmReaches(-1, -1);
  await page.evaluate(() => {
    navigator.getGamepads = () => [];
  });

  await page.touchscreen.tap(400, 200);
  const stick = await page.locator("#stick").boundingBox();
  assert.ok(stick);
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [{ x: stick.x + stick.width - 5, y: stick.y + stick.height / 2 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await helmReaches(0, 1);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await helmReaches(0, 0);
});

test("names, messages and scores are shown, as text", async () => {
  await page.evaluate((name) => {
    const { client } = truewake.mode;
    new (client.constructor as typeof Connection)(client.core, client.url, { name });
  }, MARKUP);
  await reads(page, "#roster td", MARKUP);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(MARKUP);
  await page.keyboard.press("Enter");
  await reads(page, "#feed li", MARKUP);
  await reads(page, "#players", /Points.*Ann42/);
  assert.equal(await page.locator("img").count(), 0);
  await page.keyboard.press("p");
});

test("the network panel adds lag and loss, and shows them", async () => {
  await page.keyboard.press("n");
  await page.locator("#lag").fill("300");
  await page.locator("#loss").fill("30");
  await reads(page, "#figures", /Round trip[3-9]\d\d ms.*Snapshots lost[2-9]\d%/);
  await page.keyboard.down("s");
  await until(page, () => {
    const { client } = truewake.mode;
    const { boat } = client.status();
    const [drawn, ghost] = [client.boat(boat), client.serverPose(boat)];
    const gap = drawn?.position.map((at, axis) => at - (ghost?.position[axis] ?? at)) ?? [];
    return Math.hypot(...gap) > 0.2;
  });
  await page.keyboard.up("s");
  await reads(page, "#figures", /Hash checks\d{3,}, 0 failed/);
  await page.locator("#lag").fill("0");
  await page.locator("#loss").fill("0");
  await page.keyboard.press("n");
});

test("with no frames, as in a hidden tab, it keeps up with the match", async () => {
  const ticks = await page.evaluate(async () => {
    const { client, update } = truewake.mode;
    const from = client.status().confirmedTick;
    truewake.mode.update = () => undefined;
    await new Promise((wake) => setTimeout(wake, 1500));
    truewake.mode.update = update;
    return client.status().tick - from;
  });
  assert.ok(ticks > 60, `${ticks} ticks`);
});

test("a tab that was frozen until the server dropped it comes back to its seat", async () => {
  const was = await status();
  await page.evaluate(() => {
    for (const end = Date.now() + 11000; Date.now() < end; ) {}
  });
  await until(page, (tick) => truewake.mode.client.status().confirmedTick > tick + 660, was.tick);
  await joined(page);
  const { person, boat } = await status();
  assert.deepEqual({ person, boat }, { person: was.person, boat: was.boat });
});

test("nobody desynced, and nothing came from another host", async () => {
  const { desyncs, malformed } = await stats();
  assert.deepEqual({ desyncs, malformed }, { desyncs: 0, malformed: 0 });
  const tally = await bot.stop();
  assert.deepEqual([tally.joined, tally.dropped, tally.desyncs], [1, 0, 0]);
  assert.equal((await host.server.stop()).desyncs, 0);
  await reads(page, "#notice", "The server has stopped");
  assert.deepEqual(visit.faults, []);
  assert.deepEqual(
    [...new Set(visit.requests.map((url) => new URL(url).host))],
    [new URL(host.url).host],
  );
});
