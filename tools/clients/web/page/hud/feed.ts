// The rules' messages: as lines that fade after a while, and as a history that does not.
import type { Client } from "truewake";
import { isForScreens, type Screens } from "../widgets/screens.js";
import { byId, make } from "./dom.js";

const MAX_LINES = 7;
const MAX_HISTORY = 200;
const decoder = new TextDecoder();

function append(list: HTMLElement, line: HTMLElement, most: number): void {
  list.append(line);
  if (list.children.length > most) {
    list.children[0].remove();
  }
}

export function remember(text: string, className = ""): void {
  const history = byId("history");
  const isAtEnd = history.scrollHeight - history.scrollTop - history.clientHeight < 20;
  append(history, make("li", className, text), MAX_HISTORY);
  if (isAtEnd) {
    history.scrollTop = history.scrollHeight;
  }
}

export function tell(text: string): void {
  const line = make("li", "", text);
  // Not at the end of its fading, which would start afresh whenever a panel had covered it.
  setTimeout(() => line.remove(), 10000);
  append(byId("feed"), line, MAX_LINES);
  remember(text);
}

export function clearFeed(): void {
  byId("feed").replaceChildren();
}

export function clearHistory(): void {
  clearFeed();
  byId("history").replaceChildren();
}

export function messagesOf(client: Client): string[] {
  return client.messages().map((bytes) => decoder.decode(bytes));
}

/** Those that are neither widgets nor text are for some other client. */
export function takeMessages(client: Client, screens: Screens): void {
  for (const text of messagesOf(client)) {
    if (isForScreens(text)) {
      screens.take(text);
    } else if (!/[^\P{Cc}\n\t]|\uFFFD/u.test(text)) {
      tell(text);
    }
  }
}
