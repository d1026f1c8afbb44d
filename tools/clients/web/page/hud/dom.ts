// All text reaches the page through these, as text. Nothing here parses markup.

export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** These two leave the page alone when nothing would change. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export function setChildren(element: Element, children: Element[]): void {
  const same = (child: Element, i: number) => child.isEqualNode(element.children[i]);
  if (children.length !== element.children.length || !children.every(same)) {
    element.replaceChildren(...children);
  }
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Whether a key is meant for a field, or for the browser, rather than for the game. */
export function isTyping(event: KeyboardEvent): boolean {
  const typed = (event.target as Element).matches?.("input:not([type]), select");
  return typed || event.ctrlKey || event.metaKey || event.altKey;
}
