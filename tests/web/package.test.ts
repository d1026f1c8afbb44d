// The npm package, installed from its tarball and used with no page and no renderer.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import type * as Package from "truewake";
import { BUILD, folder, openPage, POND, run, serve, write } from "./support.js";

const installed = join(folder, "node_modules/truewake");
const example = /```js\n(.*?)```/s.exec(
  readFileSync("tools/clients/web/module/README.md", "utf8"),
)?.[1];

before(() => {
  const { version } = JSON.parse(readFileSync("tools/clients/web/module/package.json", "utf8"));
  write("package.json", { type: "module" });
  const tarball = join(BUILD, `truewake-${version}.tgz`);
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd: folder });
});

test("under Node it plays every golden recording to the tick that the native build reaches", async () => {
  const { Core, Playback, TW }: typeof Package = await import(join(installed, "truewake.js"));
  const core = await Core.load(readFileSync(join(installed, "truewake.wasm")));
  const goldens = readdirSync("tests/golden", { recursive: true, encoding: "utf8" }).filter(
    (name) => /^physics-\d+\/\w+\.twr$/.test(name),
  );
  assert.ok(goldens.length > 0);
  for (const file of goldens.map((name) => join("tests/golden", name))) {
    const playback = new Playback(core, readFileSync(file));
    for (let clock = 0; !(playback.timeline().flags & TW.TIMELINE_AT_END); clock++) {
      playback.update(clock);
    }
    assert.equal(playback.fault(), "");
    assert.equal(
      playback.status().confirmedTick,
      JSON.parse(run("replay", "verify", file, "--json")).tick,
    );
    playback.destroy();
  }
});

const UNDER_WAY = /heading \d+ at ([3-9]|\d\d)\.\d m\/s/;

/** Runs the README's example under Node, until it prints a line that matches. */
async function runExample(url: string, awaited: RegExp): Promise<void> {
  const file = write(
    "example.js",
    example?.replace("ws://127.0.0.1:7778/", url.replace("http", "ws")),
  );
  const node = spawn(process.execPath, [file], {
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 60000,
  });
  for await (const line of createInterface(node.stdout)) {
    if (awaited.test(line)) {
      node.kill();
      return;
    }
  }
  assert.fail(`it never printed ${awaited}`);
}

test("the example in its README sails under Node", async () => {
  const { url } = await serve(POND);
  await runExample(url, UNDER_WAY);
});

test("under Node, a server that is not there is reported and throws nothing", async () => {
  const { server, url } = await serve(POND);
  await server.stop();
  await runExample(url, /^closed: \w/);
});

test("under Node it is told a result, and follows to another level only if it asks to", async (t) => {
  const { Connection, load, TW }: typeof Package = await import(
    join(installed, "truewake-node.js")
  );
  const rules = `function on.message(e) game.finish { winner = e.name } game.change_level "offing" end`;
  const { url } = await serve(POND, "--rules", write("rules.lua", rules), "--intermission", "4.5");
  const [core, address] = [await load(), `${url.replace("http", "ws")}play`];
  const ann = new Connection(core, address, { name: "Ann", flags: TW.CLIENT_FOLLOW });
  const bo = new Connection(core, address, { name: "Bo" });
  t.after(() => [ann, bo].map((client) => client.destroy()));
  const playUntil = async (holds: () => unknown) => {
    for (const deadline = Date.now() + 60000; !holds(); await setTimeout(10)) {
      assert.ok(Date.now() < deadline, `it never held that ${holds}`);
      ann.update();
      bo.update();
    }
  };

  await playUntil(() => [ann, bo].every((client) => client.status().state === TW.STATE_PLAYING));
  assert.equal(ann.result(), undefined);
  assert.ok(ann.send("done"));
  await playUntil(() => ann.result() && bo.result());
  assert.deepEqual(bo.result(), { json: '{"winner":"Ann"}', intermissionSeconds: 4.5 });
  await playUntil(() => ann.status().matchesFollowed === 1 && ann.status().boat);
  assert.deepEqual([ann.level().name, ann.result()], ["Offing", undefined]);
  assert.equal(ann.events()[0].type, TW.EVENT_NEW_MATCH);
  await playUntil(() => bo.status().state === TW.STATE_CLOSED);
  assert.equal(bo.status().closeReason, TW.CLOSE_LEVEL_CHANGED);
});

test("the example in its README type-checks, and sails from a page of its own", async () => {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
  write("tsconfig.json", { compilerOptions, files: [write("example.ts", example)] });
  execFileSync(resolve("tools/clients/web/node_modules/.bin/tsc"), ["-p", folder], {
    stdio: "inherit",
  });

  const imports = { truewake: "./node_modules/truewake/truewake.js" };
  write(
    "index.html",
    `<script type="importmap">${JSON.stringify({ imports })}</script>
    <body><script type="module">${example?.replace("ws://127.0.0.1:7778", "")}</script>`,
  );
  const { url } = await serve(POND, "--web-root", folder);
  const { page } = await openPage();
  const sailing = page.waitForEvent("console", (message) => UNDER_WAY.test(message.text()));
  await page.goto(url);
  await sailing;
});
