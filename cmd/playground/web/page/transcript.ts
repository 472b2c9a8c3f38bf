import { mostCharacters, mostLines } from "../protocol";
import { byId, make } from "./dom";

/** All that has been typed and printed, up to a limit. */
export class Transcript {
  private readonly scroller = byId("scroller");
  private readonly log = byId("transcript");
  private readonly sizes = new WeakMap<Node, { lines: number; characters: number }>();
  private lines = 0;
  private characters = 0;
  /** The end is in view, and should stay so. */
  private following = true;

  constructor() {
    const { scroller } = this;
    let lastTop = 0;
    scroller.onscroll = () => {
      const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
      this.following = atEnd || (this.following && scroller.scrollTop >= lastTop);
      lastTop = scroller.scrollTop;
    };
    new ResizeObserver(() => this.follow()).observe(scroller);
  }

  /** How many characters fit on a line. */
  columns(): number {
    const ruler = byId("ruler");
    return Math.floor((this.log.clientWidth * (ruler.textContent ?? "").length) / ruler.getBoundingClientRect().width) - 1;
  }

  print(text: string, isError: boolean): void {
    const className = isError ? "error" : "output";
    const last = this.log.lastElementChild;
    const block = last?.className === className ? last : this.log.appendChild(make("pre", { className }));
    const node = block.appendChild(new Text(text));
    this.count(node, text);
  }

  echo(prompt: string, typed: string): void {
    this.following = true;
    this.add(make("p", { className: "typed" }, make("span", {}, prompt), typed));
  }

  /** Adds a remark of the page's own, or a button. */
  note(...contents: (Node | string)[]): void {
    this.add(make("p", { className: "note" }, ...contents));
  }

  clear(): void {
    this.log.replaceChildren();
    [this.lines, this.characters, byId("dropped").hidden] = [0, 0, true];
  }

  private add(block: HTMLElement): void {
    this.count(this.log.appendChild(block), `${block.textContent}\n`);
  }

  private count(node: Node, text: string): void {
    const size = { lines: Math.max(1, text.split("\n").length - 1), characters: text.length };
    this.sizes.set(node, size);
    this.lines += size.lines;
    this.characters += size.characters;
  }

  /** Drops the oldest output if there is too much, and keeps the end in view. Call it after a batch of changes. */
  follow(): void {
    while (this.lines > mostLines || this.characters > mostCharacters) {
      const block = this.log.firstElementChild;
      const oldest = block && this.sizes.has(block) ? block : block?.firstChild;
      const size = oldest && this.sizes.get(oldest);
      if (!block || !size) break;
      byId("dropped").hidden = false;
      if (oldest === block.lastChild && block === this.log.lastChild) break; // the worker has kept that one short enough
      this.lines -= size.lines;
      this.characters -= size.characters;
      oldest.remove();
      if (!block.firstChild) block.remove();
    }
    if (this.following) this.scroller.scrollTop = this.scroller.scrollHeight;
  }
}
