// A player who comes back to a persistent level. Each test carries on from the last.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { before, test } from "node:test";
import type { BrowserContext, Page } from "playwright-core";
import { BUILD, folder, joined, openProfile, POND, reads, serve, until, write } from "./support.js";

const SAVES = join(folder, "saves");
/** The first boat that is made has a mark, by which it can be told from any other. */
const RULES = `function on.join(e)
    if not state.marked then
        state.marked = true
        command.cargo { boat = game.player(e.person).boat, mass = 123 }
    end
end`;

let profile: BrowserContext;
let host: Awaited<ReturnType<typeof serve>>;
let page: Page;
let name: string;

async function start(port = "0") {
  const saving = ["--record-dir", SAVES, "--resume", SAVES, "--grace", "0", "--http-port", port];
  host = await serve(
    { ...POND, persistent: true },
    "--rules",
    write("rules.lua", RULES),
    ...saving,
  );
}

async function stop() {
  host.server.child.kill("SIGTERM");
  await once(host.server.child, "exit");
}

async function visit(address = "", within = profile) {
  const tab = await within.newPage();
  await tab.goto(host.url + address);
  await joined(tab);
  return tab;
}

function boatIn(tab: Page) {
  return tab.evaluate(() => {
    const { client } = truewake.mode;
    const { boat, person } = client.status();
    const { name } = client.members().find((member) => member.person === person) ?? {};
    return { name, cargo: client.boat(boat)?.cargo, boats: client.boats().length };
  });
}

async function hasItsBoat(tab: Page) {
  await reads(tab, "#vessel", `${name}’s speedboat`);
  await until(tab, () => truewake.mode.client.stats().snapshots > 10);
  assert.deepEqual(await boatIn(tab), { name, cargo: 123, boats: 1 });
}

before(async () => {
  await start();
  profile = await openProfile();
  page = await visit();
  name = await page.locator("#name").inputValue();
});

test("the boat and the name outlast the tab, and the server too", async () => {
  await hasItsBoat(page);
  await page.close();
  await stop();
  await start(new URL(host.url).port);
  page = await visit();
  await hasItsBoat(page);
});

test("watching, or playing by a name in the address, takes nothing from that player", async () => {
  await page.close();
  const watcher = await profile.newPage();
  await watcher.goto(`${host.url}?watch`);
  await reads(watcher, "#prompts", "Watch the next boat");
  await watcher.close();
  const other = await visit("?name=Bo");
  await reads(other, "#vessel", "Bo’s speedboat");
  assert.equal((await boatIn(other)).cargo, 0);
  await other.close();
  page = await visit();
  await hasItsBoat(page);
});

test("a new name keeps the boat", async () => {
  name = "Åsa";
  await page.keyboard.press("h");
  await page.locator("#name").fill(name);
  await page.keyboard.press("Enter");
  await hasItsBoat(page);
  await page.close();
  page = await visit();
  await hasItsBoat(page);
});

test("a newer tab takes the boat, and the older takes it back only when asked", async () => {
  const dials: string[] = [];
  page.on("websocket", (socket) => dials.push(socket.url()));
  const newer = await visit();
  await reads(page, "#notice h2", "You are playing in another tab");
  await page.screenshot({ path: join(BUILD, "web-other-tab.png") });
  await until(newer, () => truewake.mode.client.stats().snapshots > 60);
  await hasItsBoat(newer);
  assert.deepEqual(dials, []);

  await page.getByText("Play here").click();
  await reads(newer, "#notice h2", "You are playing in another tab");
  await joined(page);
  await hasItsBoat(page);
  await newer.close();
});

test("an older tab that was cut off, and so heard nothing from the server, does not dial", async () => {
  const dials = await page.evaluateHandle(() => {
    const dials = { blocked: true, count: 0 };
    window.WebSocket = class extends WebSocket {
      constructor(url: string | URL, protocol?: string | string[]) {
        super(dials.blocked ? `${url}/nowhere` : url, protocol);
        dials.count += Number(!dials.blocked);
      }
    };
    return dials;
  });
  await stop();
  await reads(page, "#notice h2", "The server is restarting");
  await start(new URL(host.url).port);
  const newer = await visit();
  await reads(page, "#notice h2", "You are playing in another tab");
  await dials.evaluate((dials) => {
    dials.blocked = false;
  });
  const { snapshots } = await newer.evaluate(() => truewake.mode.client.stats());
  await until(newer, (end) => truewake.mode.client.stats().snapshots > end, snapshots + 90);
  await hasItsBoat(newer);
  assert.equal(await dials.evaluate(({ count }) => count), 0);
  await profile.close();
});

test("with storage blocked, it plays, and a new name still keeps the account", async () => {
  const blocked = await openProfile();
  await blocked.addInitScript(() => {
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  const tab = await visit("", blocked);
  const secret = () => tab.evaluate(() => truewake.mode.client.rejoinSecret());
  const was = await secret();
  await tab.keyboard.press("h");
  await tab.locator("#name").fill("Cy");
  await tab.keyboard.press("Enter");
  await reads(tab, "#vessel", "Cy’s speedboat");
  assert.equal(await secret(), was);
});
