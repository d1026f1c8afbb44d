// What is heard, measured in Chromium's own audio graph.
import assert from "node:assert/strict";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import type { measureAll } from "./sound_booth.js";
import { BUILD, joined, openPage, POND, reads, serve, until } from "./support.js";

declare global {
  /** The peak of what is on its way to the speakers. */
  const peak: () => number;
}

let page: Page;
let faults: string[];

function tapSpeakers() {
  const samples = new Float32Array(2048);
  let tap: AnalyserNode | undefined;
  const { connect } = GainNode.prototype;
  GainNode.prototype.connect = function (this: GainNode, target: AudioNode) {
    if (target === this.context.destination && this.context instanceof AudioContext) {
      tap = new AnalyserNode(this.context);
      Reflect.apply(connect, this, [tap]);
    }
    return Reflect.apply(connect, this, [target]);
  } as typeof connect;
  const peak = () => {
    tap?.getFloatTimeDomainData(samples);
    return tap?.context.state === "running" ? Math.max(...samples) : 0;
  };
  Object.assign(window, { peak });
}

before(async () => {
  const { url } = await serve(POND);
  ({ page, faults } = await openPage({ sound: true }));
  await page.addInitScript(tapSpeakers);
  await page.goto(url);
  await joined(page);
});

test("the engine is heard from the first press, and the volume is remembered", async () => {
  await page.keyboard.down("w");
  await until(page, () => peak() > 0.08);
  await page.keyboard.press("h");
  await page.getByLabel("Volume").fill("10");
  await until(page, () => peak() > 0 && peak() < 0.01);
  await page.getByLabel("Volume").fill("0");
  await until(page, () => peak() === 0);
  await page.reload();
  await joined(page);
  assert.equal(await page.locator("#volume").inputValue(), "0");
  assert.deepEqual(faults, []);
});

test("with sound and storage blocked, the game still plays", async () => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["AudioContext", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: refuse });
    }
  });
  await page.reload();
  await joined(page);
  await page.keyboard.press("h");
  await page.getByLabel("Volume").fill("50");
  await page.keyboard.down("w");
  await reads(page, "#speed", /^[1-9]/);
  assert.deepEqual(faults, []);
});

// Last, since three.js warns of the second copy of itself that the booth brings.
test("each sound is as loud as its cause, and comes from its place", async () => {
  const path = join(BUILD, "web-tests/sound_booth.js");
  await page.route("**/booth.js", (route) => route.fulfill({ path }));
  const ears: Awaited<ReturnType<typeof measureAll>> = await page.evaluate(
    'import("./booth.js").then((booth) => booth.measureAll())',
  );
  const level = (name: keyof typeof ears) => Math.hypot(...ears[name]);
  const report = JSON.stringify(ears);
  for (const name of ["silence", "skipped", "shotInFlight", "paused", "recovery"] as const) {
    assert.equal(level(name), 0, name);
  }
  for (const name of ["soft", "slam", "shot", "breeze", "water", "idle", "catch"] as const) {
    assert.ok(level(name) > 0.003, `${name} in ${report}`);
  }
  assert.ok(Math.abs(level("aboard") / level("hard") - 0.5) < 0.05, report);
  assert.ok(level("hard") > 2 * level("soft"), report);
  assert.ok(level("hard") > 5 * level("far"), report);
  assert.ok(level("flatOut") > 3 * level("idle"), report);
  assert.ok(level("westerlyGale") > 3 * level("breeze"), report);
  assert.ok(ears.toTheRight[1] > 3 * ears.toTheRight[0], report);
  assert.ok(ears.westerlyGale[0] > 1.5 * ears.westerlyGale[1], report);
});
