// One visit to a server that changes its level, and plays rounds. Each test carries on from the last.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import {
  BUILD,
  drop,
  enters,
  folder,
  goTo,
  joined,
  LAKE,
  MARKUP,
  openPage,
  POND,
  reads,
  run,
  say,
  serve,
  until,
  write,
} from "./support.js";

const RULES = `function on.message(e)
    if e.text == "win" then
        game.finish { winner = e.name, reason = "By a length", photo_finish = false, ranking = {
            { name = e.name, best_lap = 61.25, laps = 3 },
            { name = "${MARKUP}", laps = 2 },
        } }
    elseif e.text == "score" then
        game.set_value("person", e.person, 0, 42)
        game.broadcast("A fine shot")
    else
        game.change_level(e.text)
    end
end`;

let page: Page;
let visit: Awaited<ReturnType<typeof openPage>>;

const countMatches = () => page.evaluate(() => truewake.mode.client.status().matchesFollowed);
const photograph = (name: string) => page.screenshot({ path: join(BUILD, `web-${name}.png`) });

before(async () => {
  write("lake.json", LAKE);
  const level = { ...POND, name: "Pond", properties: { scores: ["Points"] } };
  const rounds = ["--rounds", "2", "--intermission", "8"];
  const { url } = await serve(level, "--rules", write("rules.lua", RULES), ...rounds);
  visit = await openPage();
  page = visit.page;
  await page.goto(`${url}?name=Ann`);
  await joined(page);
});

test("it follows to another level, says that it loads, and keeps nothing of the last", async () => {
  await say(page, "score");
  await reads(page, "#players", /Points.*Ann42/);
  await reads(page, "#feed li", "A fine shot");
  const chart = () =>
    page.locator("#minimap").evaluate((map: HTMLCanvasElement) => map.toDataURL());
  const pond = await chart();
  const titles = await page.evaluateHandle(() => {
    const [title, seen] = [document.querySelector("#notice h2") as Element, [] as string[]];
    new MutationObserver(() => seen.push(title.textContent)).observe(title, { childList: true });
    document.querySelector("#feed li")?.setAttribute("id", "old-news");
    (document.querySelector("#old-news") as HTMLElement).style.animation = "none";
    return seen;
  });

  await goTo(page, "lake.json");
  assert.ok((await titles.jsonValue()).includes("Loading the next match…"));
  await reads(page, "#level", "Lake");
  await reads(page, "#vessel", "Ann’s sloop");
  await reads(page, "#players", /Fish.*Ann0/);
  assert.equal(await page.locator("#old-news").count(), 0);
  assert.notEqual(await chart(), pond);
  await photograph("next-level");
});

test("a hidden tab takes its place in the next match, and draws it when it is shown", async () => {
  const match = await countMatches();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    truewake.mode.update = () => undefined;
  });
  await say(page, "level.json");
  const hasBoat = (match: number) => {
    const { matchesFollowed, boat } = truewake.mode.client.status();
    return matchesFollowed === match && boat !== 0;
  };
  await until(page, hasBoat, match + 1);
  await page.evaluate(() => {
    Reflect.deleteProperty(document, "hidden");
    Reflect.deleteProperty(truewake.mode, "update");
  });
  await reads(page, "#level", "Pond");
  await reads(page, "#vessel", "Ann’s speedboat");
});

async function showsResult() {
  await reads(page, "#notice h2", /^Ann wins$/);
  await reads(page, "#result > p", "By a length");
  assert.deepEqual(await page.locator("#result :is(dt, dd, h3)").allTextContents(), [
    ...["Photo finish", "No"],
    "Ranking",
  ]);
  assert.deepEqual(await page.locator("#result :is(th, td)").allTextContents(), [
    ...["", "Name", "Best lap", "Laps"],
    ...["1", "Ann", "61.25", "3"],
    ...["2", MARKUP, "–", "2"],
  ]);
  assert.equal(await page.locator("img").count(), 0);
}

test("the result is shown as text until the next round starts", async () => {
  const match = await countMatches();
  await say(page, "win");
  await reads(page, "#notice > p", /The next round starts in 0:0\d/);
  await showsResult();
  assert.ok(await page.locator("#prompts").isHidden());
  await photograph("intermission");
  await enters(page, match + 1);
  assert.equal(await page.locator("#result").count(), 0);
});

test("after the last round it keeps the result, and offers nothing", async () => {
  await say(page, "win");
  await reads(page, "#notice > p", "That was the last round");
  await showsResult();
  assert.deepEqual(await page.locator("button:visible").allTextContents(), ["Open replay"]);
  const { desyncs, malformed } = await page.evaluate(() => truewake.mode.client.stats());
  assert.deepEqual({ desyncs, malformed }, { desyncs: 0, malformed: 0 });
});

test("the way back from a replay then leads to that result, and dials nobody", async () => {
  const file = join(folder, "pond.twr");
  run("run", write("pond.json", { level: POND, seconds: 1 }), "--record", file);
  await drop(page, "pond.twr", readFileSync(file));
  await page.getByText("Back to the match").click();
  await showsResult();
});

test("all that took one page and one connection, and nothing went wrong", async () => {
  assert.equal(visit.requests.filter((url) => url.startsWith("ws")).length, 1);
  assert.deepEqual(visit.faults, []);
});
