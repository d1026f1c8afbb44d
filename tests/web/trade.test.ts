// The stock game `trade`, by each device. Each test carries on from the last.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { PAD, pick, plugIn, press } from "./gamepad.js";
import { Command, joined, openPage, reads } from "./support.js";

let page: Page;
let faults: string[];

const order = (message: string) => page.locator(`[data-message="${message}"]`);
const holds = (units: number) => reads(page, "#strip .gauge", new RegExp(`^Hold${units}/12$`));

before(async () => {
  const { http_port } = await new Command("serve", "trade", "--port", "0").line();
  ({ page, faults } = await openPage({ hasTouch: true }));
  await page.goto(`http://127.0.0.1:${http_port}/?name=Ann`);
  await joined(page);
});

test("a player buys as advised, and sells by typing", async () => {
  await reads(page, "#roster tr.self", "Ann1000");
  await reads(page, "#prompts", /Buy \d+ timber at Haven/);
  await page.keyboard.press("f");
  await reads(page, "#roster tr.self", /^Ann(?!1000$)/);
  await reads(page, "#strip", "timber at Eastgate");

  await page.keyboard.press("Enter");
  await page.keyboard.type("sell 3 timber");
  await page.keyboard.press("Enter");
  await reads(page, "#feed li", "Sold 3 timber");
});

test("the port's panel trades by the mouse, a finger and a gamepad", async () => {
  await order("sell timber").click();
  await holds(0);
  await order("buy 1 salt").tap();
  await holds(1);
  await plugIn(page);
  await pick(page, order("sell 1 salt"));
  await press(page, PAD.A);
  await holds(0);
  assert.ok(await order("upgrade").isDisabled());
});

test("a gamepad alone reads the prices, and scuttles the boat once it is sure", async () => {
  await pick(page, page.getByText("Prices, to buy/sell"));
  await press(page, PAD.A);
  await reads(page, "[data-id=prices]", /Skerry\d+\/\d+/);
  for (const message of ["ask", "scuttle"]) {
    await pick(page, order(message));
    await press(page, PAD.A);
  }
  await reads(page, "#feed", "Your boat is lost");
  assert.deepEqual(faults, []);
});
