// The water and the land that are drawn are those that are simulated.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, folder, openPage, POND, run, serve, write } from "./support.js";
import type * as gauge from "./tide_gauge.js";

const GALE = [
  { height: 2.5, length: 60, heading: 200 },
  { height: 0.6, length: 23, heading: 150 },
];
const SOUNDINGS = {
  "open sea": { time: 7.31, x: 400.3, z: -250.2 },
  "the edge of a shelter": { time: 11.07, x: 80, z: 20 },
  "a shelving beach": { time: 3.5, x: -100, z: 5 },
  "the level's far corner": { time: 20, x: -1470, z: 1470 },
  "a change of weather": { time: 34.26, x: 200, z: 200 },
};

async function openGauge() {
  const { url } = await serve(POND);
  const { page, faults } = await openPage();
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/gauge.js", (route) =>
    route.fulfill({ path: join(BUILD, "web-tests/tide_gauge.js") }),
  );
  await page.goto(`${url}blank`);
  return { page, faults, url };
}

test("the GLSL surface is within 1 cm of the simulation's", async (t) => {
  const script = [{ t: 30, do: "waves", waves: GALE, seconds: 8 }];
  const file = join(folder, "sea.twr");
  run("run", write("sea.json", { level: "offing", seconds: 40, script }), "--record", file);
  const { page, faults, url } = await openGauge();

  const results = await page.evaluate(
    async ({ module, recording, soundings }) =>
      ((await import(module)) as typeof gauge).measure(recording, soundings),
    {
      module: `${url}gauge.js`,
      recording: [...readFileSync(file)],
      soundings: Object.values(SOUNDINGS),
    },
  );
  assert.deepEqual(faults, []);
  for (const [i, where] of Object.keys(SOUNDINGS).entries()) {
    const { wet, worst, range } = results[i];
    t.diagnostic(
      `${where}: ${(1000 * worst).toFixed(1)} mm at worst, in ${range.toFixed(2)} m of waves`,
    );
    assert.ok(wet > 3000 && range > 0.3, `${where} has too little sea to tell`);
    assert.ok(worst < 0.01, where);
  }
});

test("the land follows a hollow as it is added, moved and removed", async () => {
  const level = { size: [200, 200], terrain: { height: 1 }, water: [], spawns: [{ at: [90, 90] }] };
  const script = [
    { t: 1, do: "add_water", name: "pond", shape: "disc", center: [-12, 0], radius: 10, depth: 2 },
    { t: 2, do: "move_water", water: "pond", center: [12, 0] },
    { t: 3, do: "remove_water", water: "pond" },
  ];
  const file = join(folder, "land.twr");
  run("run", write("land.json", { level, seconds: 4, script }), "--record", file);
  const { page, faults, url } = await openGauge();
  const results = await page.evaluate(
    async ({ module, recording }) =>
      ((await import(module)) as typeof gauge).measureLand(recording, [0.5, 1.5, 2.5, 3.5], 30),
    { module: `${url}gauge.js`, recording: [...readFileSync(file)] },
  );
  assert.deepEqual(faults, []);
  assert.deepEqual(
    results.map(({ middle }) => middle && Math.round(middle)),
    [null, -12, 12, null],
  );
  assert.ok(results.every(({ worst }) => worst < 0.001));
});
