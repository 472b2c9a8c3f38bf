import type { Wanted } from "../protocol";
import { byId, onClick } from "./dom";
import type { Engine } from "./engine";
import { store, stored, textOf } from "./storage";
import type { Transcript } from "./transcript";

const historyKey = "nimlab/history";
const [mostEntries, longestEntry] = [200, 2000];
/** It parts the entries, which may have newlines. */
const separator = "\u001e";

const placeholders: Record<Wanted, string> = {
  statement: "a command such as help, or any Lua",
  move: "a move, or a command",
  answer: "your answer",
};

const savedHistory = () => textOf(stored(historyKey))?.split(separator) ?? [];

/** The line at which the user types, with its history and completion, and what is shown while nimlab works. */
export class Prompt {
  private readonly input = byId<HTMLTextAreaElement>("input");
  private readonly meter = byId<HTMLProgressElement>("progress");
  private readonly history = savedHistory();
  /** The place in the history that is on show, and what was being typed before going there. */
  private recalled: { index: number; draft: string } | undefined;
  private wanted: Wanted | undefined;
  private clock: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly transcript: Transcript,
  ) {
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    let shifted = false;
    // A phone's keyboard may send no key for Enter, so this waits for the line break itself.
    this.input.onbeforeinput = (event) => {
      if (event.inputType !== "insertLineBreak" || shifted) return;
      event.preventDefault();
      this.submit();
    };
    this.input.onkeydown = (event) => {
      shifted = event.shiftKey;
      if (!event.isComposing && this.press(event)) event.preventDefault();
    };
    this.input.oninput = () => this.fit();
    onClick("stop", () => engine.stop());
  }

  /** nimlab waits for a line. */
  read(prompt: string, wanted: Wanted): void {
    this.wanted = wanted;
    byId("prompt-text").textContent = prompt.trimEnd();
    this.input.placeholder = placeholders[wanted];
    clearInterval(this.clock);
    if (document.activeElement === byId("stop")) this.input.focus();
    byId("working").hidden = true;
    byId("transcript").ariaBusy = "false";
    document.body.dataset.wanted = wanted;
  }

  /** nimlab works. Quick work shows nothing. */
  work(): void {
    const began = performance.now();
    this.wanted = undefined;
    document.body.dataset.wanted = "";
    byId("transcript").ariaBusy = "true";
    this.showProgress("", 0, 0);
    clearInterval(this.clock);
    this.clock = setInterval(() => {
      byId("working").hidden = false;
      byId("prompt-text").textContent = this.input.placeholder = "";
      byId("seconds").textContent = `${Math.floor((performance.now() - began) / 1000)} s`;
    }, 250);
  }

  showProgress(label: string, done: number, total: number): void {
    const text = total > 0 || label === "" ? label || "working" : `${done.toLocaleString("en")} ${label}`;
    byId("task").textContent = text;
    if (total > 0) this.meter.value = done / total;
    else this.meter.removeAttribute("value");
  }

  remember(entry: string): void {
    if (entry.trim() === "" || entry === this.history.at(-1)) return;
    this.history.push(entry);
    // A lost history is no loss worth a warning.
    if (entry.length <= longestEntry) store(historyKey, [...savedHistory(), entry].slice(-mostEntries).join(separator));
  }

  focus(): void {
    this.input.focus();
  }

  private submit(): void {
    for (const text of this.input.value.split("\n")) this.engine.send({ type: "line", text });
    this.recalled = undefined;
    this.show("");
  }

  /** Acts on a key, and reports whether it has. */
  private press({ key, shiftKey, ctrlKey }: KeyboardEvent): boolean {
    const { value, selectionStart, selectionEnd } = this.input;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (key === "ArrowUp" && !before.includes("\n")) this.recall(-1);
    else if (key === "ArrowDown" && !after.includes("\n")) this.recall(1);
    // On an empty line Tab moves on as usual, so that the keyboard is never trapped here.
    else if (key === "Tab" && !shiftKey && before.trim() !== "" && this.wanted === "statement") void this.complete(before);
    else if (key === "Escape" && value !== "" && this.wanted) this.show("");
    else if (key === "Escape" || (key === "c" && ctrlKey && selectionStart === selectionEnd)) this.engine.stop();
    else return false;
    return true;
  }

  private recall(step: number): void {
    const { index, draft } = this.recalled ?? { index: this.history.length, draft: this.input.value };
    const next = Math.max(0, index + step);
    this.recalled = next < this.history.length ? { index: next, draft } : undefined;
    this.show(this.history[next] ?? draft);
  }

  private async complete(before: string): Promise<void> {
    const typed = this.input.value;
    const { word, candidates } = await this.engine.ask("complete", before.slice(before.lastIndexOf("\n") + 1));
    const matches = candidates.filter((candidate) => candidate.startsWith(word));
    let common = matches[0];
    if (common === undefined || this.input.value !== typed) return;
    for (const match of matches) while (!match.startsWith(common)) common = common.slice(0, -1);
    this.input.setRangeText(common.slice(word.length), before.length, before.length, "end");
    if (common === word && matches.length > 1) {
      this.transcript.note(matches.join("  "));
      this.transcript.follow();
    }
  }

  private show(text: string): void {
    this.input.value = text;
    this.fit();
  }

  private fit(): void {
    this.input.style.height = "auto";
    if (this.input.value !== "") this.input.style.height = `${this.input.scrollHeight}px`;
  }
}
