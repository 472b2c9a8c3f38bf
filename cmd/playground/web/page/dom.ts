// Every element is made here, from nodes and plain text. Nothing is ever parsed as HTML, so what a script prints stays text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** Shows a message above the page until it is dismissed. The same message is shown once. */
export function warn(message: string): void {
  const warnings = byId("warnings");
  if ([...warnings.querySelectorAll("p")].some((shown) => shown.textContent === message)) return;
  const dismiss = make("button", { onclick: () => warning.remove() }, "Dismiss");
  const warning = make("div", { className: "banner warning" }, make("p", {}, message), dismiss);
  warnings.append(warning);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name.slice(name.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
