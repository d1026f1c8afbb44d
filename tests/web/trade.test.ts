// The stock game `trade`, played by a person with only the page's keys and chat.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Command, joined, openPage, reads } from "./support.js";

test("a player buys as advised, and sells by typing", async () => {
  const { http_port } = await new Command("serve", "trade", "--port", "0").line();
  const { page, faults } = await openPage();
  await page.goto(`http://127.0.0.1:${http_port}/?name=Ann`);
  await joined(page);
  await reads(page, "#roster tr.self", "Ann1000");

  await page.keyboard.press("f");
  await reads(page, "#roster tr.self", /^Ann(?!1000$)/);
  await reads(page, "#feed li", "timber at Eastgate");

  await page.keyboard.press("Enter");
  await page.keyboard.type("sell 3 timber");
  await page.keyboard.press("Enter");
  await reads(page, "#feed li", "Sold 3 timber");
  assert.deepEqual(faults, []);
});
