// The module under Node, whose `fetch` reads no files.
import { readFile } from "node:fs/promises";
import { Core, load as fetchCore } from "../index.js";

export * from "../index.js";

export async function load(
  url: string | URL = new URL("truewake.wasm", import.meta.url),
): Promise<Core> {
  const place = new URL(url);
  return place.protocol === "file:" ? Core.load(await readFile(place)) : fetchCore(place);
}
