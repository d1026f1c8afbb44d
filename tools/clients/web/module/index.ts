// Truewake for JavaScript: the C client as WebAssembly, for use with any renderer.
import seaSource from "../../../../net/include/truewake/sea.glsl";
import { Core } from "./core.js";

export * from "./abi.js";
export { Client, now } from "./client.js";
export { Connection, type ConnectOptions, type MatchResult } from "./connection.js";
export { Core } from "./core.js";
export type { Conditions } from "./link.js";
export { Playback } from "./playback.js";

/** The simulated surface as a GLSL function, `tw_sea`. `Client.waves` gives its uniforms. */
export const SEA_GLSL: string = seaSource;

/** Fetches truewake.wasm, from beside this module unless told where. Or see `Core.load`. */
export async function load(
  url: string | URL = new URL("truewake.wasm", import.meta.url),
): Promise<Core> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} could not be fetched: HTTP ${response.status}`);
  }
  return Core.load(await response.arrayBuffer());
}
