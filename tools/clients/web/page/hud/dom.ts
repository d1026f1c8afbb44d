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

function patch(node: Node, wanted: Node): void {
  if (!(node instanceof HTMLElement && wanted instanceof HTMLElement)) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "style") {
      node.style.cssText = wanted.style.cssText; // The page's policy forbids the attribute.
    } else if (value === null) {
      node.removeAttribute(name);
    } else {
      node.setAttribute(name, value);
    }
  }
  patchChildren(node, [...wanted.childNodes]);
}

/** Alters what is there to match, so that focus, scrolling and a press that has begun all last.
 * A child with a `data-id` is matched by that, and any other by its place. */
export function patchChildren(element: Element, children: Node[]): void {
  const keyOf = (node: Node, place: number) =>
    `${node.nodeName} ${(node as HTMLElement).dataset?.id ?? `at ${place}`}`;
  const present = new Map([...element.childNodes].map((node, i) => [keyOf(node, i), node]));
  const keys = children.map(keyOf);
  for (const [key, node] of present) {
    if (!keys.includes(key)) {
      node.remove();
    }
  }
  for (const [i, child] of children.entries()) {
    const kept = present.get(keys[i]);
    if (kept && !kept.isEqualNode(child)) {
      patch(kept, child);
    }
    if (element.childNodes[i] !== (kept ?? child)) {
      element.insertBefore(kept ?? child, element.childNodes[i] ?? null);
    }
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
