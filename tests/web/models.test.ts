// Classes' own models, from the server's disk to the picture. Each test carries on from the last.
import assert from "node:assert/strict";
import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { dracoBox, plainBox } from "./glb.js";
import { openTinyPage, shows } from "./pixels.js";
import { folder, goTo, joined, MARKUP, reads, serve, until, write } from "./support.js";

const MAGENTA = plainBox([1, 0, 1], {
  // As `class import` leaves a texture that it did not find.
  images: [{ uri: "paint.png" }],
  textures: [{ source: 0 }],
  materials: [
    { pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1], baseColorTexture: { index: 0 } } },
  ],
});
const MANY = { componentType: 5126, type: "VEC3", count: 9e8 };
const FAULTS: [file: string, content: Buffer | undefined, why: string][] = [
  [`${MARKUP}.glb`, undefined, "the server has no such file"],
  ["huge.glb", MAGENTA, "it is larger than 32 MiB"],
  ["secret.txt", Buffer.from('{"key": "secret"}'), "it is not glTF"],
  [
    "cut.glb",
    MAGENTA.subarray(0, -100),
    "it is damaged, or needs an extension that the page lacks",
  ],
  ["fine.glb", plainBox([1, 0, 1], { accessors: [MANY] }), "it has over 500,000 triangles"],
  [
    "split.glb",
    plainBox([1, 0, 1], { buffers: [{ uri: "a.bin" }] }),
    "its shape is in another file",
  ],
];
const TUG = "tug? 100% é";

let page: Page;
let faults: string[];
let requests: string[];
let url: string;
let firstLoadBytes = 0;

function levelOf(classes: object, others: string[] = []) {
  const boats = others.map((name, i) => ({ class: name, at: [8 * i, -60] }));
  return { water: [{ surface: 0 }], classes, boats, spawns: [{ class: "own", at: [0, 0] }] };
}

before(async () => {
  mkdirSync(join(folder, "boats"));
  writeFileSync(join(folder, "boats/hull.glb"), MAGENTA);
  writeFileSync(join(folder, "boats/unnamed.glb"), MAGENTA);
  writeFileSync(join(folder, "hull.glb"), await dracoBox([1, 1, 0]));
  for (const [file, content] of FAULTS) {
    content && writeFileSync(join(folder, file), content);
  }
  truncateSync(join(folder, "huge.glb"), 33 << 20);
  write("boats/tug.json", { extends: "speedboat", model: "hull.glb" });
  write("draco.json", levelOf({ own: { extends: "speedboat", model: "hull.glb" } }));
  const faulty = Object.fromEntries(FAULTS.map(([model], i) => [`c${i}`, { model }]));
  const names = Object.keys(faulty);
  write("faulty.json", levelOf({ ...faulty, own: { extends: "c0" } }, [...names, "c1"]));

  const rules = write("rules.lua", "function on.message(e) game.change_level(e.text) end");
  const level = levelOf({ [TUG]: "boats/tug.json", own: { extends: TUG } });
  ({ url } = await serve(level, "--rules", rules));
  ({ page, faults, requests } = await openTinyPage(url));
  await joined(page);
  firstLoadBytes = await page.evaluate(() =>
    (performance.getEntries() as PerformanceResourceTiming[])
      .filter(({ name }) => !name.includes("class-models"))
      .reduce((sum, { transferSize = 0 }) => sum + transferSize, 0),
  );
});

test("the first load is under 1 MB as sent", (t) => {
  t.diagnostic(`${firstLoadBytes} bytes`);
  assert.ok(firstLoadBytes > 100_000 && firstLoadBytes < 1_000_000, `${firstLoadBytes} bytes`);
});

test("an inherited model is found beside its class's file, and drawn with nothing else fetched", async () => {
  await shows(page, (r, g, b) => r > g + 80 && b > g + 80, 20);
  assert.deepEqual(
    requests.filter((address) => /draco|paint/.test(address)),
    [],
  );
  assert.deepEqual(faults, []);
});

test("the server sends a model by its class, and no other file", async () => {
  const response = await fetch(`${url}class-models/${encodeURIComponent(TUG)}`);
  assert.deepEqual(Buffer.from(await response.arrayBuffer()), MAGENTA);
  const headers = { "if-none-match": response.headers.get("etag") ?? "" };
  assert.equal((await fetch(response.url, { headers })).status, 304);
  for (const name of ["", "speedboat", "boats/hull.glb", "boats/unnamed.glb", "..%2Flevel.json"]) {
    assert.equal((await fetch(`${url}class-models/${name}`)).status, 404, name);
  }
});

test("the next level has its own models, and Draco's decoder comes from the same server", async () => {
  await goTo(page, "draco.json");
  await shows(page, (r, g, b) => g > b + 80 && Math.abs(r - g) < 20, 20);
  assert.ok(requests.includes(`${url}draco_decoder.wasm`));
  assert.deepEqual(
    requests.filter((address) => !address.includes(new URL(url).host)),
    [],
  );
  assert.equal((await fetch(`${url}class-models/${encodeURIComponent(TUG)}`)).status, 404);
  assert.deepEqual(faults, []);
});

test("a model that is missing, huge or broken gets one notice, and the game goes on", async () => {
  await goTo(page, "faulty.json");
  const notices = FAULTS.map(([file, , why]) => `A plain hull stands in for ${file}: ${why}.`);
  await until(
    page,
    (count) => document.querySelectorAll("#history li").length >= count,
    notices.length,
  );
  await page.keyboard.down("w");
  await reads(page, "#speed", /^[1-9]/);
  assert.deepEqual((await page.locator("#history li").allTextContents()).sort(), notices.sort());
  assert.deepEqual(faults, []);
});
