// Names, tokens, and not losing one's place. Each test has a browser profile of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import { drop, folder, joined, POND, reads, run, serve, visitFor, write } from "./support.js";

const KEY = join(folder, "game.key");

let open: string;
let keyed: string;

const seatIn = (page: Page) =>
  page.evaluate(() => {
    const { person, boat } = truewake.mode.client.status();
    return { person, boat };
  });
const tokenFor = (name: string) =>
  run("token", "issue", "--key", KEY, "--account", name, "--name", name).trim();

async function rename(page: Page, name: string) {
  await page.locator("#name").fill(name);
  await page.keyboard.press("Enter");
}

before(async () => {
  run("token", "keygen", "-o", KEY);
  open = (await serve(POND, "--grace", "120")).url;
  keyed = (await serve(POND, "--key", KEY)).url;
});

test("the suggested name stays, and a new tab has the boat within the grace", async (t) => {
  const page = await visitFor(t, open);
  await joined(page);
  const [name, seat] = [await page.locator("#name").inputValue(), await seatIn(page)];
  const next = await page.context().newPage();
  await page.close();
  await next.goto(open);
  await reads(next, "#vessel", `${name}’s speedboat`);
  assert.deepEqual(await seatIn(next), seat);
});

test("a new name keeps the voyage, and a blank or long one is refused in plain words", async (t) => {
  const page = await visitFor(t, `${open}?name=Ann`);
  await joined(page);
  const seat = await seatIn(page);
  await page.keyboard.press("h");
  for (const blank of ["   ", "\u200b"]) {
    await rename(page, blank);
    await reads(page, "#rename", "A name cannot be blank");
  }
  await rename(page, "Ж".repeat(32));
  await reads(page, "#rename", "That name is too long");
  await rename(page, " Bo ");
  await reads(page, "#vessel", /^Bo’s speedboat/);
  assert.deepEqual(await seatIn(page), seat);
  await page.reload();
  await reads(page, "#vessel", /^Bo’s speedboat/);
  assert.deepEqual(await seatIn(page), seat);
});

test("a name in the address that cannot be used is asked for again", async (t) => {
  const page = await visitFor(t, `${open}?name=${"x".repeat(70)}`);
  await reads(page, "#notice", "That name is too long");
  await page.getByPlaceholder("Your name").fill("Cy");
  await page.keyboard.press("Enter");
  await reads(page, "#vessel", "Cy’s speedboat");
});

test("a link with a token is taken by a page that is open, which then offers no renaming", async (t) => {
  const page = await visitFor(t, keyed);
  await reads(page, "#notice h2", "This server needs a valid token");
  await page.goto(`${page.url()}#token=${tokenFor("Di")}`);
  await reads(page, "#vessel", "Di’s speedboat");
  await page.keyboard.press("h");
  await page.locator("#help").waitFor();
  assert.ok(await page.locator("#rename").isHidden());

  const seat = await seatIn(page);
  await page.goto(page.url().slice(0, -9));
  await reads(page, "#notice", "That token is cut short");
  await page.getByText("OK", { exact: true }).click();
  await page.reload();
  await joined(page);
  assert.deepEqual(await seatIn(page), seat);
});

test("a link with a forged token is refused, and the player keeps their place", async (t) => {
  const token = tokenFor("Flo");
  const page = await visitFor(t, `${keyed}#token=${token}`);
  await joined(page);
  const seat = await seatIn(page);
  await page.goto(page.url().slice(0, -43) + "A".repeat(43));
  await reads(page, "#notice", "That link was refused");
  await page.getByText("OK", { exact: true }).click();
  await joined(page);
  assert.deepEqual(await seatIn(page), seat);
  assert.ok(page.url().endsWith(token));
});

test("a token that is cut is said to be, and a field takes the whole link", async (t) => {
  const token = tokenFor("Ed");
  const page = await visitFor(t, `${keyed}#token=${token.slice(0, 80)}`);
  await reads(page, "#notice", "That token is cut short");
  await page.getByPlaceholder("token").fill(` ${keyed}#token=${token} `);
  await page.keyboard.press("Enter");
  await reads(page, "#vessel", "Ed’s speedboat");
});

test("a replay takes the player's place only if they agree", async (t) => {
  const file = join(folder, "pond.twr");
  run("run", write("pond.json", { level: POND, seconds: 1 }), "--record", file);
  const page = await visitFor(t, open);
  await joined(page);
  const seat = await seatIn(page);
  await drop(page, "pond.twr", readFileSync(file));
  await reads(page, "#notice", "you give up your place");
  await page.getByText("Keep playing").click();
  await joined(page);
  assert.deepEqual(await seatIn(page), seat);
});
