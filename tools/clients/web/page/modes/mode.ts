import type { Vector2 } from "three";
import type { Client } from "truewake";
import type { Notice } from "../hud/notice.js";
import type { View } from "../view.js";

/** What the page is doing: playing a match, or showing a recording. */
export interface Mode {
  readonly client: Client;
  readonly view?: View;
  /** Draws a frame, and gives what must be said over it. */
  update(seconds: number): Notice | undefined;
  click?(at: Vector2): void;
  dispose(): void;
}
