// What the action key does now: as the rules' prompt says, or else as the goal suggests.
import { TW } from "truewake";
import type { Frame } from "../scene/frame.js";
import { type Prompt, textOf } from "../widgets/widget.js";

export interface ActionKey {
  /** The game's buttons that it presses. */
  buttons: number;
  /** Whether a click on the world presses it too. */
  isAimed: boolean;
  /** Whether a touch screen has a button for it. */
  isOffered: boolean;
  /** For a prompt, or "". */
  label: string;
}

export function actionKeyOf({ goal, focus, boat, person }: Frame, prompt?: Prompt): ActionKey {
  const canAct = person !== undefined && !((boat?.flags ?? 0) & TW.BOAT_WRECKED);
  const buttons = typeof prompt?.button === "number" ? 1 << prompt.button : goal?.buttons || 1;
  if (prompt) {
    const label = canAct ? textOf(prompt.label) : "";
    return { buttons, isAimed: prompt.aimed === true, isOffered: label !== "", label };
  }
  const isOffered = canAct && Boolean(goal?.buttons);
  const inRange = goal && Math.hypot(goal.at[0] - focus.x, goal.at[1] - focus.z) < goal.range;
  const label = goal?.type === TW.GOAL_ATTACK ? "Fire" : "Act on the goal";
  return { buttons, isAimed: true, isOffered, label: isOffered && inRange ? label : "" };
}
