import { type FromEngine, mostCharacters, mostLines } from "../protocol";

/** The least milliseconds between two batches, however fast a script prints. */
const interval = 60;

/** How many messages of some types are worth sending at once. */
const worthSending: Partial<Record<FromEngine["type"], number>> = { board: 1, progress: 1, picture: 10, report: 10 };

/** Gathers messages into batches, and lets the page draw one before it gets the next, so that endless output cannot keep it busy. */
export class Outbox {
  private waiting: FromEngine[] = [];
  private characters = 0;
  private pageIsDrawing = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly deliver: (batch: FromEngine[]) => void) {}

  add(message: FromEngine): void {
    const last = this.waiting.at(-1);
    if (message.type === "output" && last?.type === "output" && last.error === message.error) {
      last.text += message.text;
    } else {
      this.waiting.push(message);
    }
    if (message.type === "output") this.characters += message.text.length;
    if (this.characters > 4 * mostCharacters || this.waiting.length > 4 * mostLines || message.type === "picture") this.thin();
    // An echo tells the page that work has begun, and that work may never let a timer fire.
    const urgent = ["read", "echo", "answer", "rasterize", "ended"].includes(message.type);
    if (urgent) this.flush();
    else this.flushSoon();
  }

  drawn(): void {
    this.pageIsDrawing = false;
    if (this.waiting.length > 0) this.flushSoon();
  }

  private flushSoon(): void {
    if (!this.pageIsDrawing) this.timer ??= setTimeout(() => this.flush(), interval);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.thin();
    this.deliver(this.waiting);
    [this.waiting, this.characters, this.timer, this.pageIsDrawing] = [[], 0, undefined, true];
  }

  /** Drops what the page would drop at once: the oldest output, boards and pictures. */
  private thin(): void {
    // One line more than fits lets the page say that some are missing.
    let [lines, characters] = [mostLines + 1, mostCharacters + 1];
    const left = { ...worthSending };
    const kept = this.waiting.reverse().filter((message) => {
      const room = left[message.type];
      if (room !== undefined) left[message.type] = room - 1;
      if (message.type !== "output") return room === undefined || room > 0;
      if (lines <= 0 || characters <= 0) return false;
      const last = message.text
        .slice(-characters)
        .split("\n")
        .slice(-lines - 1);
      message.text = last.join("\n");
      lines -= Math.max(1, last.length - 1);
      characters -= message.text.length;
      return true;
    });
    [this.waiting, this.characters] = [kept.reverse(), mostCharacters - characters];
  }
}
