// The interface that the rules drive, by each device. Each test carries on from the last.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { PAD, pick, plugIn, press } from "./gamepad.js";
import { joined, MARKUP, openPage, POND, reads, say, serve, until, write } from "./support.js";

const MANUAL = readFileSync("docs/interface.md", "utf8").split(/```(?:lua)?/)[1];
const RULES = `${MANUAL}
local buy = on.message
local markup = "${MARKUP}"
local acts = {}
function acts.refill(person)
    state.gold[person] = 100
    draw(person)
end
function acts.markup(person)
    game.show(person, "all", { type = "panel", title = markup, items = {
        markup,
        { type = "gauge", label = markup, value = 1, text = markup },
        { type = "clock", label = markup, began = 0 },
        { type = "list", columns = { markup }, rows = { { markup } } },
        { type = "row", items = { { type = "button", label = markup, message = markup } } },
        ("€"):rep(400),
    } })
    game.show(person, "mark", { type = "marker", label = markup, at = { 0, -40 } })
    game.show(person, "key", { type = "prompt", label = markup, button = 3 })
end
function acts.hide(person)
    game.show(person, "all", nil)
    game.show(person, "mark", nil)
end
function on.message(e)
    (acts[e.text] or function() buy(e) end)(e.person)
end
function on.button(e) game.send(e.person, "button " .. e.button) end
function on.jump(e) game.send(e.person, "jumped") end`;

let page: Page;
let faults: string[];
let url: string;

const buy = () => page.getByRole("button", { name: "Buy" });
const hasGold = (gold: number) => reads(page, "#widgets .gauge b", new RegExp(`^${gold}$`));

before(async () => {
  ({ url } = await serve(POND, "--rules", write("rules.lua", RULES)));
  ({ page, faults } = await openPage({ hasTouch: true }));
  await page.goto(url);
  await joined(page);
});

test("the manual's shop is shown, and its clock runs by itself", async () => {
  await reads(page, "#widgets", /Chandler.*Gold100.*ItemPrice.*Rope40Buy/);
  await reads(page, "#strip", /Market closes4:[345]\d/);
  const was = await page.locator("#strip time").innerText();
  await until(page, (was) => document.querySelector("#strip time")?.textContent !== was, was);
});

test("a button is pressed by the mouse and by a finger, until it is disabled", async () => {
  await buy().click();
  await hasGold(60);
  await buy().tap();
  await hasGold(20);
  assert.ok(await buy().isDisabled());
  assert.equal(await page.locator("#widgets .bar").getAttribute("aria-valuenow"), "20");
});

test("a gamepad picks it and keeps its place, and its A jumps only when it lets go", async () => {
  await say(page, "refill");
  await hasGold(100);
  await plugIn(page);
  await pick(page, buy());
  await press(page, PAD.A);
  await hasGold(60);
  await press(page, PAD.A);
  await hasGold(20);
  assert.equal(await page.locator("#history li").count(), 0);
  await press(page, PAD.B);
  await press(page, PAD.A);
  await reads(page, "#feed", "jumped");
});

test("a panel folds, and stays so as it changes", async () => {
  await page.getByText("Chandler").click();
  await buy().waitFor({ state: "detached" });
  await say(page, "refill");
  await say(page, "markup");
  await reads(page, "#widgets", "€");
  assert.equal(await buy().count(), 0);
});

test("all that the rules send is text, and what is long comes whole", async () => {
  const panel = await page.locator("[data-id=all]").textContent();
  assert.equal(panel?.split(MARKUP).length, 9);
  assert.ok(panel?.endsWith(MARKUP + "€".repeat(400)));
  await reads(page, "#tags .marker", MARKUP);
  await reads(page, "#prompts", MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

test("under a prompt, the action key presses its button and a click presses none", async () => {
  await page.mouse.click(450, 250);
  await say(page, "hide");
  await page.locator("[data-id=all]").waitFor({ state: "detached" });
  await page.keyboard.press("f");
  await reads(page, "#feed", "button 3");
  assert.equal(await page.locator("#history li", { hasText: "button" }).count(), 1);
});

test("widgets that rules in C have got wrong are left empty, and stop nothing", async () => {
  await page.evaluate(() => {
    const bad = [
      ...[7, { type: "nonsense" }, { type: "list", rows: 3 }, { type: "row", items: [null] }],
      ...[
        { type: "panel", title: {} },
        { type: "marker", label: { toString: 1 }, at: "here" },
      ],
      { type: "text", text: "sound", color: "url(x)" },
    ];
    const lines = ["{cut", JSON.stringify(bad.map((_, i) => `${i}`)), JSON.stringify({ ...bad })];
    const { client } = truewake.mode;
    client.messages = () => {
      Reflect.deleteProperty(client, "messages");
      return [new TextEncoder().encode(`\0ui*${lines.join("\n")}\n`)];
    };
  });
  await reads(page, "#strip p", /^sound$/);
  assert.equal(await page.locator("#strip [style]").count(), 0);
  await joined(page);
});

test("a reload is told everything again, and a spectator what everyone is shown", async () => {
  await page.reload();
  await hasGold(100);
  await page.goto(`${url}?watch`);
  await reads(page, "#strip", "Market closes");
  assert.equal(await page.locator("#widgets section").count(), 0);
  assert.deepEqual(faults, []);
});
