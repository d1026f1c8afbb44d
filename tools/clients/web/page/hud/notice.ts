// The card in the middle of the page, which says what is being waited for or what went wrong.
import { byId, make, setChildren, setText } from "./dom.js";

export interface Notice {
  title: string;
  detail?: string;
  /** It stands beneath the title. Give the same one in each frame, and it keeps its scrolling. */
  content?: Element;
  /** Buttons, by their labels. */
  choices?: Record<string, () => void>;
}

/** A detail comes as the library's texts do: in lower case, with no full stop. */
function sentence(text: string): string {
  return text
    .replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())
    .replace(/[^.?]$/, "$&.");
}

export function showNotice(notice?: Notice): void {
  const card = byId("notice");
  const [title, content, detail, choices] = card.children;
  card.hidden = notice === undefined;
  setText(title, notice?.title ?? "");
  if (content.firstElementChild !== (notice?.content ?? null)) {
    content.replaceChildren(...(notice?.content ? [notice.content] : []));
  }
  setText(detail, sentence(notice?.detail ?? ""));
  const labels = Object.keys(notice?.choices ?? {});
  setChildren(
    choices,
    labels.map((label) => make("button", "", label)),
  );
  (choices as HTMLElement).onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) {
      notice?.choices?.[target.textContent ?? ""]();
    }
  };
}

export function textOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
