// One visit to a server that stops, crashes and comes back. Each test carries on from the last.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { BUILD, folder, joined, openPage, POND, reads, serve, until } from "./support.js";

const SAVES = join(folder, "saves");
const SUPERVISED = ["--record-dir", SAVES, "--resume", SAVES];

let page: Page;
let visit: Awaited<ReturnType<typeof openPage>>;
let host: Awaited<ReturnType<typeof serve>>;
let first: Awaited<ReturnType<typeof seat>>;

async function seat() {
  const { person, boat } = await page.evaluate(() => truewake.mode.client.status());
  return { person, boat };
}

async function playFor(ticks: number) {
  const { tick } = await page.evaluate(() => truewake.mode.client.status());
  await until(page, (end) => truewake.mode.client.status().confirmedTick > end, tick + ticks);
}

async function end(signal: NodeJS.Signals) {
  host.server.child.kill(signal);
  await once(host.server.child, "exit");
}

async function serveAgain(level: object = POND) {
  host = await serve(level, ...SUPERVISED, "--http-port", new URL(host.url).port);
}

async function isBackInItsSeat() {
  await joined(page);
  await playFor(10);
  assert.deepEqual(await seat(), first);
  assert.equal(await page.evaluate(() => truewake.mode.client.stats().desyncs), 0);
  assert.deepEqual(visit.faults, []);
}

before(async () => {
  host = await serve(POND, ...SUPERVISED);
  visit = await openPage();
  page = visit.page;
  await page.goto(host.url);
  await joined(page);
  await playFor(120);
  first = await seat();
});

test("the page says that the server is restarting, and comes back with it", async () => {
  await end("SIGTERM");
  await reads(page, "#notice h2", "The server is restarting");
  await reads(page, "#notice p", /for another 1:\d\d/);
  await page.screenshot({ path: join(BUILD, "web-restart.png") });
  await serveAgain();
  await isBackInItsSeat();
});

// A browser delays each new WebSocket by more for each that has failed: Firefox by up to a minute.
test("after a crash it keeps trying, without a run of failed WebSockets", async () => {
  const earlier = visit.requests.length;
  const tries = () => visit.requests.slice(earlier);
  await end("SIGKILL");
  await reads(page, "#notice h2", "The connection was lost");
  while (tries().length < 8) {
    await page.waitForTimeout(50);
  }
  assert.ok(tries().filter((url) => url.startsWith("ws")).length <= 2, tries().join());
  await serveAgain();
  await isBackInItsSeat();
});

test("with no frames, as in a hidden tab, it comes back too", async () => {
  await page.evaluate(() => {
    truewake.mode.update = () => undefined;
  });
  await end("SIGTERM");
  await until(page, () => truewake.mode.client.status().serverRestarting);
  await serveAgain();
  await until(page, () => truewake.mode.client.status().redialSeconds === 0);
  await page.evaluate(() => Reflect.deleteProperty(truewake.mode, "update"));
  await isBackInItsSeat();
});

test("it follows the server into an edited level", async () => {
  await end("SIGTERM");
  await serveAgain({ ...POND, name: "Mere" });
  await reads(page, "#level", "Mere");
  await isBackInItsSeat();
});
