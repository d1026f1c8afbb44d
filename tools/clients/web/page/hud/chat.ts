// The line in which a player types to the rules.
import { byId } from "./dom.js";
import { remember } from "./feed.js";
import { showPanel } from "./toolbar.js";

/** `send` gives whether it went. */
export function setUpChat(send: (text: string) => boolean): void {
  const form = byId<HTMLFormElement>("say");
  const line = form.elements[0] as HTMLInputElement;
  /** A panel that Enter opened closes again when the line is done. */
  let isBrief = false;
  const finish = () => {
    line.blur();
    if (isBrief) {
      showPanel("chat", false);
    }
    isBrief = false;
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const canSpeak = document.body.dataset.role === "player" && byId("notice").hidden;
    if (key === "Enter" && target === document.body && canSpeak) {
      event.preventDefault();
      isBrief = Boolean(byId("chat").hidden);
      showPanel("chat", true);
      line.focus();
    } else if (key === "Escape" && target === line) {
      finish();
    }
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    if (line.value.trim() !== "") {
      if (!send(line.value)) {
        return remember("That could not be sent.", "bad");
      }
      remember(`› ${line.value}`, "own");
    }
    form.reset();
    finish();
  };
}
