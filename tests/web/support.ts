// Real servers on loopback, and Chromium to visit them.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Connection, Playback } from "truewake";
import type { App } from "../../tools/clients/web/page/main.js";

declare global {
  /** In the page. A test knows which kind of client it has. */
  const truewake: App & { mode: { client: Connection & Playback } };
}

export const BUILD = resolve(process.env.BUILD ?? "build");
/** Only a failure waits so long. Without a graphics card, a busy machine draws a frame a second. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

export const folder = mkdtempSync(join(tmpdir(), "truewake-web-"));
const children: ChildProcess[] = [];
const browsers = new Map<string, Promise<Browser>>();

after(async () => {
  for (const browser of browsers.values()) {
    await (await browser).close();
  }
  for (const child of children) {
    child.kill("SIGKILL");
  }
  rmSync(folder, { recursive: true });
});

/** Writes text, or anything else as JSON, and gives the path. */
export function write(name: string, content: unknown): string {
  const path = join(folder, name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

/** Runs a command to its end, and gives what it printed. */
export function run(...words: string[]): string {
  return execFileSync(join(BUILD, "truewake"), words, { encoding: "utf8" });
}

/** It is ended with the suite. */
export function adopt(child: ChildProcess): void {
  children.push(child);
}

export class Command {
  readonly child: ChildProcess;
  readonly #lines: AsyncIterator<string>;
  #log = "";

  constructor(...words: string[]) {
    const child = spawn(join(BUILD, "truewake"), [...words, "--json", "--seconds", "900"], {
      stdio: ["ignore", "pipe", "pipe"],
    });
    child.stderr.on("data", (text) => {
      this.#log += text;
    });
    adopt(child);
    this.child = child;
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  }

  async line() {
    const { value, done } = await this.#lines.next();
    if (done) {
      throw new Error(`it ended early: ${this.#log}`);
    }
    return JSON.parse(value);
  }

  /** Interrupts it, and gives its last line. */
  async stop() {
    this.child.kill("SIGINT");
    const [line] = await Promise.all([this.line(), once(this.child, "exit")]);
    return line;
  }
}

export async function serve(level: object, ...options: string[]) {
  const server = new Command("serve", write("level.json", level), "--port", "0", ...options);
  const { port, http_port } = await server.line();
  return { server, address: `127.0.0.1:${port}`, url: `http://127.0.0.1:${http_port}/` };
}

function launch(flags: string[]): Promise<Browser> {
  const name = process.env.CHROMIUM ?? "chromium-headless-shell";
  return chromium.launch({
    executablePath: execFileSync("which", [name], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}

/** Drawing in software costs far more than all the rest, so a page has no picture unless it asks.
 * Nor has it sound. */
type Profile = BrowserContextOptions & { picture?: boolean; sound?: boolean };

/** Its tabs share their storage. They are small, since every pixel is drawn in software. */
export async function openProfile(
  { picture, sound, ...options }: Profile = {},
  ...flags: string[]
) {
  const browser = browsers.get(flags.join()) ?? launch(flags);
  browsers.set(flags.join(), browser);
  const viewport = { width: 900, height: 560 };
  const profile = await (await browser).newContext({
    viewport,
    deviceScaleFactor: 0.5,
    ...options,
  });
  profile.setDefaultTimeout(PATIENCE_MS);
  if (!sound) {
    await profile.addInitScript("delete window.AudioContext");
  }
  if (!picture) {
    await profile.addInitScript(() => {
      const address = new URL(location.href);
      if (address.host && !address.searchParams.has("quality")) {
        address.searchParams.set("quality", "none");
        history.replaceState(null, "", address);
      }
    });
  }
  return profile;
}

/** `faults` gathers uncaught errors, and `requests` every address that is asked for. */
export async function openPage(options: Profile = {}, ...flags: string[]) {
  const page = await (await openProfile(options, ...flags)).newPage();
  const [faults, requests]: string[][] = [[], []];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on(
    "console",
    (message) => message.text().startsWith("THREE") && faults.push(message.text()),
  );
  page.on("request", (request) => requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url()));
  return { page, faults, requests };
}

/** A page in a profile of its own, which lasts for one test. An uncaught error fails that. */
export async function visitFor(t: TestContext, url: string, options: Profile = {}) {
  const { page, faults } = await openPage(options);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits for a function or an expression to hold in the page. */
export async function until<A>(
  page: Page,
  holds: string | ((argument: A) => unknown),
  argument?: A,
) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await page.evaluate(holds as (argument: unknown) => unknown, argument))) {
    if (Date.now() > deadline) {
      throw new Error(`it never held that ${holds}`);
    }
    await page.waitForTimeout(50);
  }
}

/** Waits for an element to show some text. */
export async function reads(page: Page, selector: string, text: string | RegExp) {
  try {
    await page.locator(selector, { hasText: text }).first().waitFor();
  } catch {
    const found = await page.locator(selector).allInnerTexts();
    throw new Error(`${selector} never read "${text}", and reads ${JSON.stringify(found)}`);
  }
}

export async function joined(page: Page) {
  await page.locator("#gauges").waitFor();
  await page.locator("#notice").waitFor({ state: "hidden" });
}

/** Sends it to the rules, as typing would. */
export async function say(page: Page, text: string) {
  await page.evaluate((text) => truewake.mode.client.send(text), text);
}

/** Waits until the page shows the player's boat, so many matches after its first. */
export async function enters(page: Page, match: number) {
  const isIn = (match: number) => {
    const { matchesFollowed, boat } = truewake.mode.client.status();
    return matchesFollowed === match && boat !== 0 && truewake.mode.view?.frame?.boat?.id === boat;
  };
  await until(page, isIn, match);
  await joined(page);
}

/** For rules that take a message as the name of a level. */
export async function goTo(page: Page, level: string) {
  const match = await page.evaluate(() => truewake.mode.client.status().matchesFollowed);
  await say(page, level);
  await enters(page, match + 1);
}

/** Drops a file on the page, as a user would. */
export async function drop(page: Page, name: string, bytes: Uint8Array) {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, bytes: [...bytes] },
  );
}

export const MARKUP = "<img src=x onerror=alert(1)>";
export const POND = { water: [{ surface: 0 }], spawns: [{ class: "speedboat", at: [0, 0] }] };

export const LAKE = {
  name: "Lake",
  properties: { scores: ["Fish"] },
  terrain: { cell: 100, heights: [20, -9, -9, 20].map((height) => Array(4).fill(height)) },
  water: [{ surface: 0, waves: [{ height: 0.2, length: 14 }] }],
  solids: [{ center: [10, 0, -20], size: [4, 4, 4] }],
  spawns: [{ class: "sloop", at: [0, 0] }],
};
