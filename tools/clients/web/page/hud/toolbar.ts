// The buttons that open and close panels, and their keys.
import { byId, isTyping } from "./dom.js";

/** These share one place on any screen. On a small one, so do the players and the menu. */
const SIDE_PANELS = ["chat", "network", "help"];

/** layout.css has the same query. */
export function isSmallScreen(): boolean {
  return matchMedia("(max-width: 860px), (max-height: 480px)").matches;
}

function setShown(id: string, shown: boolean): void {
  byId(id).hidden = !shown;
  document.querySelector(`[data-panel=${id}]`)?.setAttribute("aria-pressed", String(shown));
}

function rivalsOf(id: string): string[] {
  if (isSmallScreen()) {
    return [...SIDE_PANELS, "players"];
  }
  return SIDE_PANELS.includes(id) ? SIDE_PANELS : [];
}

/** On a small screen the menu's button also closes whichever panel is open. */
function showMenu(shown: boolean): void {
  const isCovered = shown || rivalsOf("menu").some((id) => !byId(id).hidden);
  Object.assign(byId("menu"), { ariaPressed: shown, textContent: isCovered ? "Close" : "Menu" });
}

export function showPanel(id: string, shown: boolean): void {
  for (const rival of shown ? rivalsOf(id) : []) {
    setShown(rival, false);
  }
  setShown(id, shown);
  showMenu(false);
  byId("history").scrollTop = byId("history").scrollHeight;
}

function closeAll(): void {
  for (const id of rivalsOf("menu")) {
    setShown(id, false);
  }
  showMenu(false);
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
  byId("menu").onclick = () => (byId("menu").textContent === "Menu" ? showMenu(true) : closeAll());
  document.querySelector("nav")?.addEventListener("click", () => showMenu(false));
  let wasSmall = isSmallScreen();
  addEventListener("resize", () => {
    if (wasSmall !== isSmallScreen()) {
      wasSmall = !wasSmall;
      closeAll();
    }
  });

  // A control that was clicked gives the keys back, or the space bar would press it again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLElement && target.matches("button, input[type]")) {
      target.blur();
    }
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target instanceof HTMLElement) {
      target.blur();
    }
  });
}
