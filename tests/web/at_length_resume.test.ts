// A save holds no widgets, so each stock game must show its own again.
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { Command, folder, joined, reads, visitFor } from "./support.js";

const SHOWN = {
  regatta: [/Start in|Time/, /Lap 1/],
  duel: [/Sunk0 of 5/, /FFire/],
  salvage: [/Founders in/, /Hulk/],
  trade: [/100 gold/, /Prices/],
  shipyard: [/Timber/, /Engine/],
};

for (const [game, texts] of Object.entries(SHOWN)) {
  test(`${game} shows its widgets after a resume`, async (t) => {
    const saves = ["--record-dir", join(folder, game), "--resume", join(folder, game)];
    const start = (port: string) =>
      new Command("serve", game, "--port", "0", "--http-port", port, ...saves);
    const first = start("0");
    const { http_port } = await first.line();
    const page = await visitFor(t, `http://127.0.0.1:${http_port}/`);
    await joined(page);
    first.child.kill("SIGTERM");
    await once(first.child, "exit");
    const second = start(`${http_port}`);
    await second.line();
    await page.reload(); // So that nothing is left from before.
    for (const text of texts) {
      await reads(page, "#strip, #widgets, #prompts", text);
    }
    second.child.kill("SIGKILL");
  });
}
