import type { Board, Cell, Row } from "../protocol";
import { byId, make } from "./dom";

/** The position, whose cells can be clicked or reached by the arrow keys, and the last things said about it. */
export class BoardView {
  private readonly grid = byId("grid");
  private readonly story = byId("story");
  private inLesson = false;
  /** The longest row of the game so far, so that the cells keep their places and their size. */
  private widest = 1;
  private movable = false;
  /** What has been printed since the user last typed or clicked. */
  private said = "";

  constructor(private readonly type: (line: string) => void) {
    this.grid.onkeydown = (event) => this.step(event);
    for (const button of byId("game-actions").querySelectorAll("button")) {
      button.onclick = () => this.movable && type(button.value);
    }
  }

  /** A command draws its first board. What it has printed so far states the rules, or names the lesson. */
  begin(inLesson: boolean): void {
    this.inLesson = inLesson;
    const [heading = ""] = this.said.trim().split(inLesson ? "\n" : "\n\n");
    byId("rules").textContent = heading;
    byId("board").classList.toggle("lesson", inLesson);
    this.story.textContent = this.said = "";
    this.widest = 1;
  }

  show(board: Board): void {
    const rows = board.rows ?? [];
    const hadFocus = this.grid.contains(document.activeElement);
    this.widest = Math.max(this.widest, ...rows.map((row) => row.cells?.length ?? 0));
    byId("notes").textContent = board.notes?.join(" · ") ?? "";
    this.grid.style.setProperty("--columns", String(this.widest));
    this.grid.style.setProperty("--rows", String(rows.length + rows.filter((row) => row.heading).length));
    this.grid.replaceChildren(...rows.flatMap((row, index) => this.row(row, index + 1)));
    // One stop for Tab, and the arrow keys within it.
    const first = this.grid.querySelector("button");
    if (first) first.tabIndex = 0;
    if (hadFocus) (first ?? byId("again")).focus({ preventScroll: true });
    byId("aim").textContent = "";
  }

  private row({ heading, label, cells, size }: Row, row: number): HTMLElement[] {
    const ariaLabel = size ? `Heap${label && ` ${label}`}: ${size}` : `Row ${row}`;
    const line = make("div", { className: "line" }, ...(cells ?? []).map((cell, i) => this.cell(cell, row, i + 1, !!size)));
    const className = size ? "row tokens" : "row cells";
    const [before, after] = [
      make("b", { ariaHidden: "true" }, label),
      make("span", { className: "total", ariaHidden: "true" }, size ?? ""),
    ];
    const drawn = make("div", { className, role: "group", ariaLabel }, before, line, after);
    return heading ? [make("p", { className: "heading" }, heading), drawn] : [drawn];
  }

  private cell({ text, move, marked }: Cell, row: number, column: number, inHeap: boolean): HTMLElement {
    const isToken = inHeap && text === "●";
    const className = `cell${isToken ? " token" : ""}${marked ? " marked" : ""}${text.trim() === "" ? " blank" : ""}`;
    const face = isToken ? "" : text;
    if (!move) return make("span", { className }, face);
    const aim = (words: string) => () => {
      byId("aim").textContent = this.movable ? words : "";
    };
    const button = make(
      "button",
      {
        className,
        tabIndex: -1,
        ariaLabel: isToken ? move : `${text}, row ${row}, column ${column}: ${move}`,
        onclick: () => this.movable && this.type(`at ${row} ${column}`),
        ...{ onpointerenter: aim(move), onfocus: aim(move), onpointerleave: aim(""), onblur: aim("") },
      },
      face,
    );
    Object.assign(button.dataset, { row, column });
    return button;
  }

  /** Moves the focus to the nearest cell with a move in the direction of an arrow key. */
  private step(event: KeyboardEvent): void {
    const direction = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    const from = event.target;
    if (!direction || !(from instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const [down = 0, right = 0] = direction;
    const distance = ({ dataset }: HTMLElement) => {
      const rows = Number(dataset.row) - Number(from.dataset.row);
      const columns = Number(dataset.column) - Number(from.dataset.column);
      const ahead = rows * down + columns * right;
      const aside = Math.abs(rows * right + columns * down);
      return ahead <= 0 ? Infinity : right === 0 ? 1000 * ahead + aside : ahead + 1000 * aside;
    };
    const ahead = [...this.grid.querySelectorAll("button")].filter((button) => distance(button) < Infinity);
    const [to] = ahead.sort((a, b) => distance(a) - distance(b));
    if (!to) return;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  }

  /** Says whether a move is wanted now. The buttons stay focusable, so that the keyboard keeps its place. */
  setMovable(movable: boolean): void {
    this.movable = movable;
    for (const button of document.querySelectorAll("#grid button, #game-actions button")) button.ariaDisabled = String(!movable);
  }

  forgetStory(): void {
    this.said = "";
  }

  hear(text: string): void {
    this.said = (this.said + text).slice(0, 2000);
  }

  /** Shows what was printed first, which tells the moves just made or the result. A board's own text is indented. */
  tellStory(): void {
    const prose = this.said.split(/\n\n+/).filter((paragraph) => /^\n?\S/.test(paragraph));
    this.story.textContent = this.inLesson ? "" : prose.slice(0, 2).join(" ");
  }
}
