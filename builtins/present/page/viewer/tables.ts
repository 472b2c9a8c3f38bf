// The standings and the cross-table are plain HTML. This makes them easy to get around.

import { onKeys } from "./dom";

/** Makes a table one stop for Tab, however many links it has, and lets the arrow keys move within it. */
export function addArrowKeys(table: HTMLTableElement): void {
  const links = table.querySelectorAll("a");
  if (!links[0]) return;
  let current = links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;
  table.addEventListener("focusin", (event) => {
    current.tabIndex = -1;
    current = event.target as HTMLAnchorElement;
    current.tabIndex = 0;
  });
  // go moves the focus over as many as so many links in one direction.
  const go =
    (down: number, right: number, most = 1) =>
    () => {
      const from = current.parentElement as HTMLTableCellElement;
      const row = (from.parentElement as HTMLTableRowElement).rowIndex;
      let target = current;
      for (let far = 1, left = most; left > 0; far++) {
        const [r, c] = [row + far * down, from.cellIndex + far * right];
        const cell = r < 0 || c < 0 ? null : table.rows.item(r)?.cells.item(c);
        if (!cell) break;
        const link = cell.querySelector("a");
        if (link) [target, left] = [link, left - 1];
      }
      target.focus({ preventScroll: true });
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
  onKeys(table, {
    ArrowLeft: go(0, -1),
    ArrowRight: go(0, 1),
    ArrowUp: go(-1, 0),
    ArrowDown: go(1, 0),
    Home: go(0, -1, Infinity),
    End: go(0, 1, Infinity),
    PageUp: go(-1, 0, 10),
    PageDown: go(1, 0, 10),
  });
}

/** In a large cross-table the headings are far from a cell, so the cell names its players. */
export function nameCells(names: string[]): void {
  const name = ({ target }: Event) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    const pair = /^#pair=(\d+),(\d+)$/.exec(target.hash);
    if (pair) target.title = `${names[Number(pair[1])]} against ${names[Number(pair[2])]}`;
  };
  document.addEventListener("mouseover", name);
  document.addEventListener("focusin", name);
}
