// The replay viewer. Each test carries on from the last.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import {
  BUILD,
  drop,
  folder,
  joined,
  openPage,
  POND,
  reads,
  serve,
  until,
  write,
} from "./support.js";

const SCENARIO = {
  level: {
    ...POND,
    boats: [
      { name: "Hare", class: "speedboat", at: [0, 0] },
      { name: "<b>Tortoise</b>", class: "dinghy", at: [30, 0] },
    ],
  },
  seconds: 40,
  script: [
    { do: "helm", boat: "Hare", throttle: 0.8, rudder: 0.3 },
    { do: "fire", boat: "<b>Tortoise</b>", amount: 0.3 },
    { t: 30, do: "damage", boat: "<b>Tortoise</b>" },
  ],
};

/** Records a scenario natively. */
function record(name: string, scenario: object) {
  const file = join(folder, `${name}.twr`);
  const printed = execFileSync(
    join(BUILD, "truewake"),
    ["run", write(`${name}.json`, scenario), "--record", file],
    { encoding: "utf8" },
  );
  return {
    file,
    bytes: readFileSync(file),
    trace: printed
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

/** The scenario with one more helm order before tick 600, in chunks that are not compressed. */
function recordWithRudder(name: string, rudder: number) {
  const [helm, fire, damage] = SCENARIO.script;
  const order = { t: 9.9, do: "helm", boat: "Hare", throttle: 0.8, rudder };
  const { file } = record(name, { ...SCENARIO, script: [helm, fire, order, damage] });
  const unpacked = join(folder, `${name}-unpacked.twr`);
  execFileSync(join(BUILD, "truewake"), ["replay", "cut", file, "--unpacked", "-o", unpacked]);
  return readFileSync(unpacked);
}

/** A sound file that no physics repeats: one match up to tick 600, and another from there. Their
 * chunks lie at the same offsets, so every checksum holds. docs/formats.md has the layout. */
function recordMismatch() {
  const [first, second] = [recordWithRudder("first", 0.4), recordWithRudder("second", 0.5)];
  let at = 8;
  while (first.readBigUInt64LE(at + 8) < 600n) {
    at += 24 + first.readUInt32LE(at + 4);
  }
  return Buffer.concat([first.subarray(0, at), second.subarray(at)]);
}

let page: Page;
let faults: string[];
const { bytes, trace } = record("match", SCENARIO);

before(async () => {
  const { url } = await serve(POND);
  ({ page, faults } = await openPage());
  await page.goto(url);
  await joined(page);
});

test("a bad file is refused by name, and the match goes on", async () => {
  await drop(page, "notes.twr", Buffer.from("These are not the bytes of any recording at all."));
  await reads(page, "#notice", /notes\.twr cannot be played.*not a.*recording/is);
  await page.getByText("OK", { exact: true }).click();
  await joined(page);
});

test("a dropped recording plays, and has every hash verified", async () => {
  await drop(page, "match.twr", bytes);
  await page.getByText("Leave and watch").click();
  await reads(page, "#verdict", /^✓ Hashes of all 2,400 ticks verified$/);
  await until(page, () => truewake.mode.client.time() > 1);
  await reads(page, "#vessel", "speedboat Hare");
});

test("scrubbing, forward and back, shows what the native run computed", async () => {
  await page.locator("#play").click();
  for (const seconds of [37, 5, 21]) {
    await page.locator("#scrub").fill(String(seconds));
    await reads(page, "#clock", `0:${String(seconds).padStart(2, "0")} / 0:40`);
    const drawn = await page.evaluate(() => truewake.mode.view?.frame?.boat?.position ?? []);
    for (const [axis, expected] of trace[seconds].boats[0].position.entries()) {
      assert.ok(Math.abs(drawn[axis] - expected) < 1e-4, `at ${seconds} s: ${drawn}`);
    }
  }
});

test("any boat can be followed, and an event on the timeline leads to its moment", async () => {
  await page.locator("#follow").selectOption({ label: "dinghy <b>Tortoise</b>" });
  await reads(page, "#vessel", "dinghy <b>Tortoise</b>");
  const width = await page.locator("#events").evaluate((canvas) => canvas.clientWidth);
  await page.locator("#events").click({ position: { x: (width * 30) / 40, y: 8 } });
  await reads(page, "#clock", "0:28 / 0:40");
  assert.equal(
    await page.locator("#events").getAttribute("title"),
    "dinghy <b>Tortoise</b>: wrecked",
  );
});

test("a recording that is cut off, damaged or unrepeatable says which", async () => {
  await drop(page, "cut.twr", bytes.subarray(0, bytes.length - 200));
  await reads(page, "#verdict", /verified; the recording was never closed/);
  await drop(
    page,
    "damaged.twr",
    bytes.map((byte, i) => (i === bytes.length - 200 ? ~byte : byte)),
  );
  await reads(page, "#verdict.bad", /Ends early.*damage/);
  await drop(page, "other.twr", recordMismatch());
  await reads(page, "#verdict.bad", /Ends early.*60[01]/);
});

test("the match can be joined again", async () => {
  await page.locator("#back").click();
  await reads(page, "#vessel", /Sailor \d+’s speedboat/);
  assert.deepEqual(faults, []);
});
