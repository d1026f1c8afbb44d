// No two parts of the page overlap, on any screen. PICTURES=1 saves each in web-layout/.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import {
  BUILD,
  Command,
  drop,
  folder,
  joined,
  openPage,
  POND,
  reads,
  run,
  say,
  serve,
  write,
} from "./support.js";

const SIZES = [
  [900, 560],
  [844, 340],
  [667, 331],
  [568, 320],
  [320, 568],
];
const PARTS = `h1, #menu, nav button, #strip, #minimap, #players, #network, #help, #chat, #widgets > *,
  #feed, #advice, #prompts p, #gauges, #timeline, #stick, [data-control]`;
/** Pictures cost more than all the rest, so they are made only for one who asks. */
const PICTURES = process.env.PICTURES ? join(BUILD, "web-layout") : "";

let page: Page;
let trade: string;

/** Runs in the page. */
function faultsOf(parts: string): string[] {
  const shown = [...document.querySelectorAll(`${parts}, #notice`)]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
  const nameOf = (element: Element) => element.id || element.textContent.slice(0, 20);
  return shown.flatMap(({ element, box }, i) => {
    const isOff = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const isCut = element.matches(".card") && element.scrollWidth > element.clientWidth + 1;
    const covered = shown.slice(i + 1).filter(({ box: other }) => {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      return across > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
    });
    return [
      ...(isOff ? [`${nameOf(element)} is off the screen`] : []),
      ...(isCut ? [`${nameOf(element)} is too narrow`] : []),
      ...covered.map((other) => `${nameOf(element)} overlaps ${nameOf(other.element)}`),
    ];
  });
}

/** `open` brings up a screen, afresh at each size, and `close` puts it away. */
async function checkEachSize(screen: string, open?: () => unknown, close?: () => unknown) {
  const faults: string[] = [];
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await open?.();
    const found = await page.evaluate(faultsOf, PARTS);
    faults.push(...found.map((fault) => `${screen} at ${width}×${height}: ${fault}`));
    if (PICTURES) {
      await page.screenshot({ path: join(PICTURES, `${screen}-${width}.png`) });
    }
    await close?.();
  }
  assert.deepEqual(faults, []);
}

const clickOn = (selector: string) => () =>
  page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.click(), selector);

before(async () => {
  if (PICTURES) {
    mkdirSync(PICTURES, { recursive: true });
  }
  const { http_port } = await new Command("serve", "trade", "--port", "0").line();
  ({ page } = await openPage({ hasTouch: true, deviceScaleFactor: PICTURES ? 1 : 0.25 }));
  trade = `http://127.0.0.1:${http_port}/`;
  await page.goto(`${trade}?name=Wilhelmina Featherstone`);
  await joined(page);
  await page.keyboard.press("w");
});

test("in a port, with keys and with touch", async () => {
  await checkEachSize("keys", () => say(page, "prices"));
  await page.touchscreen.tap(160, 400);
  await page.locator("#stick").waitFor();
  await checkEachSize("touch", () => say(page, "prices"));
});

for (const panel of ["players", "chat", "network", "help"]) {
  test(`with the ${panel} open`, async () => {
    const toggle = clickOn(`[data-panel=${panel}]`);
    const open = async () => (await page.locator(`#${panel}`).isHidden()) && toggle();
    await checkEachSize(panel, open, toggle);
  });
}

test("with the menu open", () => checkEachSize("menu", clickOn("#menu"), clickOn("#menu")));

test("with a question, and in a replay", async () => {
  const file = join(folder, "race.twr");
  run("rehearse", "regatta", "--seconds", "3", "--record", file);
  await drop(page, "A race on a Friday afternoon.twr", readFileSync(file));
  await reads(page, "#notice", "Leave the match?");
  await checkEachSize("question");
  await page.getByText("Leave and watch").click();
  await reads(page, "#verdict", "verified");
  await checkEachSize("replay");
});

test("in the shipyard", async () => {
  const { http_port } = await new Command("serve", "shipyard", "--port", "0").line();
  await page.goto(`http://127.0.0.1:${http_port}/`);
  await page.getByRole("button", { name: "Engine" }).waitFor();
  await checkEachSize("shipyard", undefined, async () => {
    const rows = await page.locator("#widgets section").evaluate((panel) => {
      const { bottom } = panel.getBoundingClientRect();
      return [...panel.querySelectorAll("tr")].filter(
        (row) => row.querySelector("button") && row.getBoundingClientRect().bottom <= bottom,
      ).length;
    });
    assert.ok(rows >= 3, `${rows} rows of the plan show at ${page.viewportSize()?.width} across`);
  });
});

test("with a long result", async () => {
  const rules = `function on.join(e)
    local scores = {}
    for i = 1, 30 do scores[i] = { name = e.name, sinkings = 30 - i, losses = i } end
    game.finish { winner = e.name, reason = "The first to sink 29 boats.", scores = scores }
  end`;
  const { url } = await serve(POND, "--rules", write("rules.lua", rules));
  await page.goto(`${url}?name=Wilhelmina Featherstone`);
  await reads(page, "#result", "Sinkings");
  await checkEachSize("result");
});

test("with a field for a name", async () => {
  await page.goto(`${trade}?name=`);
  await reads(page, "#notice", "Choose a name");
  await checkEachSize("name");
});

test("with a field for a token, and with a connection that is lost and then given up", async () => {
  const key = join(folder, "game.key");
  run("token", "keygen", "-o", key);
  const token = run("token", "issue", "--key", key, "--account", "ann", "--name", "Ann").trim();
  const { server, url } = await serve(POND, "--key", key, "--grace", "5");
  await page.goto(url);
  await reads(page, "#notice", "This server needs a valid token");
  await checkEachSize("token");
  await page.getByPlaceholder("token").fill(token.slice(0, 80));
  await page.keyboard.press("Enter");
  await reads(page, "#notice", "That token is cut short");
  await checkEachSize("cut");
  await page.getByPlaceholder("token").fill(token);
  await page.keyboard.press("Enter");
  await joined(page);
  server.child.kill("SIGKILL");
  await reads(page, "#notice", "Trying to get you back aboard");
  await checkEachSize("lost");
  await reads(page, "#notice", "Join again");
  await checkEachSize("closed");
});
