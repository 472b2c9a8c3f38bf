// The messages between the page and the engine. cmd/playground/engine/messages.go is their other end.

/** A script is text, and any other file is bytes. */
export type Contents = string | Uint8Array<ArrayBuffer>;

/** What a line is read for: the prompt, a move in a game, or the answer to a lesson or a script. */
export type Wanted = "statement" | "move" | "answer";

export interface Cell {
  text: string;
  /** Words for the cell's move, if it has a legal one. */
  move?: string;
  marked?: boolean;
}

export interface Row {
  heading?: string;
  label: string;
  cells: Cell[] | null;
  /** If the cells are the tokens of a heap, how many it has. */
  size?: string;
}

/** A play.Board. */
export interface Board {
  rows: Row[] | null;
  notes?: string[];
}

export interface Builtin {
  name: string;
  signature: string;
  help: string;
}

export interface Bundled {
  /** Its folder among the bundled scripts, which is "." for an opponent. */
  folder: string;
  name: string;
  about: string;
  text: string;
  /** What a copy of it needs beside it, by path. */
  modules: Record<string, string>;
}

export interface Catalog {
  builtins: Builtin[];
  scripts: Bundled[];
}

export interface Problem {
  line: number;
  message: string;
}

export interface Completion {
  word: string;
  candidates: string[];
}

/** What the page can ask about some text, and the answers. */
export interface Answers {
  complete: Completion;
  check: Problem | null;
}

export type ToEngine =
  | { type: "start"; program: WebAssembly.Module }
  | { type: "file"; name: string; contents: Contents | null }
  | { type: "columns"; columns: number }
  /** A line for whatever reads next. */
  | { type: "line"; text: string }
  /** A line for the prompt, which first ends whatever else is going on. */
  | { type: "command"; text: string }
  | { type: "stop" }
  /** The page has drawn the last batch of messages. */
  | { type: "drawn" }
  /** The answer to rasterize. */
  | { type: "png"; bytes: Uint8Array | null }
  | { type: keyof Answers; id: number; text: string };

export type FromEngine =
  | { type: "ready" }
  | { type: "output"; text: string; error: boolean }
  | { type: "read"; prompt: string; wanted: Wanted }
  /** The line that a read was given. */
  | { type: "echo"; prompt: string; text: string; wanted: Wanted }
  | { type: "clear" }
  | { type: "remember"; text: string }
  | { type: "progress"; text: string; done: number; total: number }
  | { type: "board"; board: Board }
  | { type: "picture"; title: string; text: string }
  | { type: "report"; text: string }
  | { type: "rasterize"; text: string }
  | { type: "edit"; name: string }
  | { type: "file"; name: string; contents: Contents | null }
  | { type: "answer"; id: number; value: Answers[keyof Answers] }
  | { type: "ended"; why: string };

/** The most output that the page shows, and so the most that is worth sending at once. */
export const mostLines = 2000;
export const mostCharacters = 200_000;
