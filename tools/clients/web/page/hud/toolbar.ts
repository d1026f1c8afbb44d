// The buttons that open and close panels, and their keys.
import { byId, isTyping } from "./dom.js";

export function showPanel(id: string, shown: boolean): void {
  byId(id).hidden = !shown;
  document.querySelector(`[data-panel=${id}]`)?.setAttribute("aria-pressed", String(shown));
}

export function setUpToolbar(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-panel]")) {
    const { panel = "", key } = button.dataset;
    const toggle = () => showPanel(panel, Boolean(byId(panel).hidden));
    button.title = key?.replace("Key", "Key: ") ?? "";
    button.onclick = toggle;
    addEventListener("keydown", (event) => {
      if (event.code === key && !event.repeat && !isTyping(event)) {
        toggle();
      }
    });
  }
  // A control that was clicked gives the keys back, or the space bar would press it again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLElement && target.matches("button, input[type]")) {
      target.blur();
    }
  });
}
