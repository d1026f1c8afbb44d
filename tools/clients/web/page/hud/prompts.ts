// What the player could press now. The simulation's own decisions say what a press would do.
import { type Action, type Connection, TW } from "truewake";
import type { ActionKey } from "../controls/action-key.js";
import { type Control, type Controls, touchButton } from "../controls/controls.js";
import type { Frame } from "../scene/frame.js";
import { byId, make, setChildren, setText } from "./dom.js";
import { boatName } from "./names.js";

function describe({ client, classes, boats, person }: Frame, action: Action): string {
  const boat = boats.get(action.boat);
  const name = boat ? boatName(client, classes, boat) : "boat";
  const the = name.includes("’s ") ? name : `the ${name}`;
  switch (action.type) {
    case TW.ACTION_SIT:
      if (!boat || action.boat !== person?.boat) {
        return `Board ${the}`;
      }
      return client.seats(boat.classIndex)[action.seat].role === TW.SEAT_HELM
        ? "Take the helm"
        : "Take another seat";
    case TW.ACTION_RIGHT:
      return `Right ${the}`;
    case TW.ACTION_RECALL:
      return `Recall ${the}`;
    case TW.ACTION_STAND:
      return "Stand up";
    default:
      return "Leave the boat";
  }
}

function show(controls: Controls, prompts: [Control, string | false | undefined][]): void {
  setChildren(
    byId("prompts"),
    prompts.flatMap(([control, text]) =>
      text ? make("p", control, make("kbd", "", controls.label(control)), text) : [],
    ),
  );
}

/** The touch screen's buttons, by their labels. One with none is hidden. */
function offer(labels: Partial<Record<Control, string | false>>): void {
  for (const [control, label] of Object.entries(labels)) {
    const button = touchButton(control as Control) as HTMLElement;
    button.hidden = !label;
    setText(button, label || "");
  }
}

export function showSpectatorPrompts(controls: Controls): void {
  offer({ fire: false, bail: false, use: "Next", jump: "Play" });
  show(controls, [
    ["use", "Watch the next boat"],
    ["jump", "Join in"],
  ]);
}

export function showPrompts(
  frame: Frame,
  connection: Connection,
  controls: Controls,
  key: ActionKey,
): void {
  const { boat, person } = frame;
  const isWrecked = Boolean((boat?.flags ?? 0) & TW.BOAT_WRECKED);
  const canBail = !isWrecked && (boat?.flood ?? 0) > 0;
  // Nobody wants to be asked to get out before they have begun, or while under way.
  const seated = person?.stance === TW.STANCE_SEATED;
  const busy = seated && !isWrecked && (!controls.hasMoved || Math.abs(boat?.speed ?? 0) > 1.5);
  const actionOf = (button: number) => {
    const action = busy ? undefined : connection.action(button);
    return action && describe(frame, action);
  };
  const fire = key.isOffered && (key.isAimed ? "Fire" : "Act");
  offer({ fire, bail: canBail && "Bail", use: "Use", jump: "Jump" });
  show(controls, [
    ["move", person && !isWrecked && !controls.hasMoved && (boat ? "Get under way" : "Move")],
    ["fire", key.label],
    ["bail", canBail && (boat?.flood ?? 0) > 0.03 && "Hold to bail"],
    ["use", actionOf(TW.BUTTON_USE)],
    ["jump", actionOf(TW.BUTTON_JUMP)],
  ]);
}
