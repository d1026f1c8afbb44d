// What the page says when it cannot play, and how it gets going again.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, joined, openPage, POND, reads, run, serve } from "./support.js";

test("without WebGL, the page says so", async () => {
  const { url } = await serve(POND);
  const { page } = await openPage({ picture: true }, "--disable-3d-apis");
  await page.goto(url);
  await reads(page, "#notice", "This page needs WebGL 2");
  await page.close();
});

test("a full server can be watched, and a lost one is tried again and then given up", async () => {
  const { server, url } = await serve(POND, "--max-players", "1", "--bots", "1", "--grace", "4");
  const { page, faults } = await openPage();
  await page.goto(url);
  await reads(page, "#notice h2", "The server is full");
  await page.getByText("Watch instead").click();
  await reads(page, "#vessel", /bot.*speedboat/);

  server.child.kill("SIGKILL");
  await reads(page, "#notice h2", "The connection was lost");
  await page.getByText("Join again").click();
  await reads(page, "#notice h2", "The server cannot be reached");
  assert.deepEqual(faults, []);
  await page.close();
});

test("a server with a key wants a token, and a reload keeps the seat", async () => {
  const key = join(folder, "game.key");
  run("token", "keygen", "-o", key);
  const token = run("token", "issue", "--key", key, "--account", "u1", "--name", "Bo").trim();
  const { url } = await serve(POND, "--key", key);
  const { page } = await openPage();
  await page.goto(url);
  await reads(page, "#notice h2", "This server needs a valid token");
  await page.goto(`${url}?again#token=${token}`);
  await reads(page, "#vessel", "Bo’s speedboat");

  const seat = () => page.evaluate(() => truewake.mode.client.status().boat);
  const was = await seat();
  await page.reload();
  await joined(page);
  assert.equal(await seat(), was);
  await page.close();
});

test("a token of 2,048 characters gets the page in", async () => {
  const key = join(folder, "long.key");
  run("token", "keygen", "-o", key);
  const ticket = [{ alg: "HS256" }, { sub: "u1", name: "Жанна", exp: 9e9, jti: "0".repeat(1429) }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const secret = Buffer.from(readFileSync(key, "utf8").trim(), "hex");
  const token = `${ticket}.${createHmac("sha256", secret).update(ticket).digest("base64url")}`;
  assert.equal(token.length, 2048);
  const { url } = await serve(POND, "--key", key, "--tls-proxy");
  const { page } = await openPage();
  await page.goto(`${url}#token=${token}`);
  await reads(page, "#vessel", "Жанна’s speedboat");
});
