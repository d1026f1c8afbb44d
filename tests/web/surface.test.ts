// The water that is drawn is the water that is simulated.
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

test("the GLSL surface is within 1 cm of the simulation's", async (t) => {
  const script = [{ t: 30, do: "waves", waves: GALE, seconds: 8 }];
  const file = join(folder, "sea.twr");
  run("run", write("sea.json", { level: "offing", seconds: 40, script }), "--record", file);
  const { url } = await serve(POND);
  const { page, faults } = await openPage();
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/gauge.js", (route) =>
    route.fulfill({ path: join(BUILD, "web-tests/tide_gauge.js") }),
  );
  await page.goto(`${url}blank`);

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
