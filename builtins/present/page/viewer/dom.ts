// Small helpers for the document. Text is only ever set as text.

export type Child = Node | string;

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Makes an element. Children that are strings become text. */
export function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;
export const clamp = (least: number, n: number, most: number) => Math.max(least, Math.min(n, most));

/** Calls the action for a key, unless it is part of one of the browser's own shortcuts or is meant for a menu. */
export function onKeys(target: HTMLElement, actions: Partial<Record<string, () => void>>): void {
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey && !(event.target instanceof HTMLSelectElement)) {
      event.preventDefault();
      action();
    }
  });
}

/** Fills a list with a button for each item. */
export function fillList(list: HTMLElement, items: Child[][], choose: (index: number) => void): void {
  const hadFocus = list.contains(document.activeElement);
  list.textContent = "";
  items.forEach((children, index) => {
    const button = element("button", "", ...children);
    button.tabIndex = -1;
    button.onclick = () => choose(index);
    list.append(element("li", "", button));
  });
  if (hadFocus) list.querySelector("button")?.focus({ preventScroll: true });
}

/** Marks one item of a list as current, and makes it the list's only stop for Tab. */
export function select(list: HTMLElement, index: number): void {
  const hadFocus = list.contains(document.activeElement);
  const previous = list.querySelector<HTMLElement>("[aria-current]");
  if (previous) {
    previous.removeAttribute("aria-current");
    previous.tabIndex = -1;
  }
  const button = list.children[index]?.firstChild as HTMLElement;
  button.setAttribute("aria-current", "true");
  button.tabIndex = 0;
  if (hadFocus) button.focus({ preventScroll: true });
  // Only the list scrolls, so that the board stays in view.
  const item = button.getBoundingClientRect();
  const frame = list.getBoundingClientRect();
  list.scrollBy(0, Math.min(0, item.top - frame.top) + Math.max(0, item.bottom - frame.bottom));
}
