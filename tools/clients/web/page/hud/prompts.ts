// What the player could press now. The simulation's own decisions say what a press would do.
import { type Action, type Connection, TW } from "truewake";
import type { Control, Controls } from "../controls/controls.js";
import type { Frame } from "../scene/frame.js";
import { byId, make, setChildren } from "./dom.js";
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

export function showPrompts(
  frame: Frame,
  connection: Connection,
  controls: Controls,
  watches: boolean,
): void {
  const { boat, person, goal, focus } = frame;
  // Nobody wants to be asked to get out before they have begun, or while under way.
  const seated = person?.stance === TW.STANCE_SEATED;
  const busy = seated && (!controls.hasMoved || Math.abs(boat?.speed ?? 0) > 1.5);
  const inRange =
    goal &&
    goal.buttons !== 0 &&
    Math.hypot(goal.at[0] - focus.x, goal.at[1] - focus.z) < goal.range;
  const actionOf = (button: number) => {
    const action = busy ? undefined : connection.action(button);
    return action && describe(frame, action);
  };
  const prompts: [Control, string | false | undefined][] = [
    ["move", person && !controls.hasMoved && (boat ? "Get under way" : "Move")],
    ["fire", inRange && (goal.type === TW.GOAL_ATTACK ? "Fire" : "Act on the goal")],
    ["bail", (boat?.flood ?? 0) > 0.03 && "Hold to bail"],
    ["use", watches ? "Watch the next boat" : actionOf(TW.BUTTON_USE)],
    ["jump", actionOf(TW.BUTTON_JUMP)],
  ];
  setChildren(
    byId("prompts"),
    prompts.flatMap(([control, text]) =>
      text ? make("p", "", make("kbd", "", controls.label(control)), text) : [],
    ),
  );
}
