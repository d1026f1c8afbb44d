// The rules' messages, which fade after a while.
import type { Client } from "truewake";
import { byId, make } from "./dom.js";

const MAX_LINES = 7;
const decoder = new TextDecoder();

export function tell(text: string): void {
  const feed = byId("feed");
  const line = feed.appendChild(make("li", "", text));
  line.onanimationend = () => line.remove();
  if (feed.children.length > MAX_LINES) {
    feed.children[0].remove();
  }
}

/** Those that are not text are for some other client. */
export function showMessages(client: Client): void {
  for (const text of client.messages().map((bytes) => decoder.decode(bytes))) {
    if (!/[^\P{Cc}\n\t]|\uFFFD/u.test(text)) {
      tell(text);
    }
  }
}
