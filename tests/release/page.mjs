// Usage: node page.mjs TRUEWAKE EXAMPLE
// Stands in for the page that the example of the release's npm package runs in, with a server for
// it. It prints what the page shows once the boat is under way, or the client has closed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [truewake, example] = process.argv.slice(2);
const server = spawn(truewake, "serve offing --port 0 --bots 2 --seconds 100 --json".split(" "), {
  stdio: ["ignore", "pipe", "ignore"],
});
process.on("exit", () => server.kill());
const [ready] = await once(createInterface(server.stdout), "line");

// The example names the default port, and nothing else in it is changed.
const source = await readFile(example, "utf8");
assert.match(source, /:7778\//);
const copy = join(dirname(example), "on-our-port.mjs");
await writeFile(copy, source.replace(":7778/", `:${JSON.parse(ready).http_port}/`));

globalThis.WebSocket = createRequire(import.meta.url)("ws").WebSocket;
globalThis.fetch = async (url) =>
  new Response(await readFile(url), { headers: { "Content-Type": "application/wasm" } });
globalThis.requestAnimationFrame = (frame) => setTimeout(frame, 1000 / 60);
globalThis.document = {
  body: {
    set textContent(text) {
      if (!/^heading \d+ at -?[01]\.\d m\/s$/.test(text)) {
        console.log(text);
        process.exit(0);
      }
    },
  },
};
await import(pathToFileURL(copy));
