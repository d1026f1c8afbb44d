// What a frame with 64 boats costs, beside the first release's page. Both play one recording, by
// turns and a frame at a time. It prints CPU times and judges none. RELEASE names that one's build.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { adopt, BUILD, drop, folder, openPage, until, write } from "./support.js";

declare global {
  /** In the page: its clock, in milliseconds. Once that is set, it draws only when it is told to. */
  var heldAt: number;
}

const RELEASE = process.env.RELEASE ?? join(BUILD, "release/build");
const BOATS = 64;
const CLASSES = ["speedboat", "launch", "dinghy", "sloop"];
const LEVEL = {
  water: [{ surface: 0, waves: [{ height: 0.4, length: 20 }] }],
  wind: { speed: 7, from: 90 },
  spawns: Array.from({ length: BOATS }, (_, i) => ({
    class: CLASSES[i % CLASSES.length],
    at: [14 * (((i + 4) % 8) - 4), -20 * Math.floor(i / 8)],
  })),
};
const [TURNS, FRAMES_A_TURN] = [7, 12];

/** Runs in the page. Reading a pixel waits for the drawing. */
function drawFrames(count: number) {
  const { renderer } = truewake.stage;
  const gl = renderer.getContext();
  renderer.info.autoReset = false;
  for (let i = 0; i < count; i++) {
    renderer.info.reset();
    heldAt += 1000 / 60;
    truewake.mode.update(1 / 60);
  }
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const { calls, triangles } = renderer.info.render;
  return { calls, triangles, boats: truewake.mode.view?.frame?.boats.size };
}

async function openReplay(build: string, recording: Buffer): Promise<Page> {
  const words = ["serve", write("empty.json", { water: LEVEL.water }), "--port", "0", "--json"];
  const server = spawn(join(build, "truewake"), [...words, "--seconds", "900"]);
  adopt(server);
  const [line] = await once(createInterface(server.stdout), "line");
  const viewport = { width: 640, height: 360 };
  const { page } = await openPage({ picture: true, sound: true, viewport });
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (globalThis.heldAt ? 0 : request(draw));
  });
  await page.goto(`http://127.0.0.1:${JSON.parse(line).http_port}/?watch&quality=low`);
  await until(page, () => "truewake" in window && truewake.mode.view !== undefined);
  await page.evaluate(() => {
    globalThis.heldAt = performance.now();
    performance.now = () => heldAt;
  });
  await page.keyboard.press("Shift"); // Sound starts at a press.
  await drop(page, "fleet.twr", recording);
  await until(page, () => {
    truewake.mode.update(0);
    return document.querySelector("#verdict")?.textContent.includes("verified");
  });
  await page.evaluate(() => truewake.mode.client.seek(5));
  await page.evaluate(drawFrames, 2 * FRAMES_A_TURN);
  return page;
}

/** Gives milliseconds of CPU a frame: of the page's thread, and of the process that draws. */
async function takeTurn(page: Page) {
  const tab = await page.context().newCDPSession(page);
  const browser = await page.context().browser()?.newBrowserCDPSession();
  await tab.send("Performance.enable");
  const read = async () => {
    const { metrics } = await tab.send("Performance.getMetrics");
    const processes = (await browser?.send("SystemInfo.getProcessInfo"))?.processInfo;
    return [
      metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN,
      processes?.find(({ type }) => type === "GPU")?.cpuTime ?? NaN,
    ];
  };
  const before = await read();
  const { boats, ...counts } = await page.evaluate(drawFrames, FRAMES_A_TURN);
  const after = await read();
  assert.equal(boats, BOATS);
  const [script, drawing] = after.map(
    (seconds, i) => (1000 * (seconds - before[i])) / FRAMES_A_TURN,
  );
  return { script, drawing, ...counts };
}

test(`a frame with ${BOATS} boats`, async () => {
  const file = join(folder, "fleet.twr");
  const options = ["--bots", `${BOATS}`, "--seconds", "9", "--record", file];
  execFileSync(join(RELEASE, "truewake"), ["rehearse", write("fleet.json", LEVEL), ...options], {
    stdio: "pipe",
  });
  const pages = [
    await openReplay(RELEASE, readFileSync(file)),
    await openReplay(BUILD, readFileSync(file)),
  ];
  const turns: Record<string, number>[][] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, page] of pages.entries()) {
      turns[i].push(await takeTurn(page));
    }
  }
  const rows = Object.keys(turns[0][0]).map((cost) => {
    const [release, today] = turns.map(
      (taken) => taken.map((turn) => turn[cost]).sort((a, b) => a - b)[TURNS >> 1],
    );
    return [
      cost,
      {
        release: +release.toFixed(1),
        today: +today.toFixed(1),
        ratio: +(today / release).toFixed(2),
      },
    ];
  });
  console.table(Object.fromEntries(rows));
});
