// Draws positions and what a move changes in them. It knows no rules.

import { at, type Board, type Game, type Move, type Part } from "./data";
import { type Child, element } from "./dom";

/** Past this size a heap is drawn as a bar. */
const mostTokensDrawn = 60;

/** A run is some tokens in a row that look alike. */
type Run = [look: "" | "taken" | "added" | "gap", size: number];

const letter = (i: number): string => (i < 26 ? "" : letter(Math.floor(i / 26) - 1)) + String.fromCharCode(65 + (i % 26));
const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

/** The tokens of a heap that a move turns into some pieces. What a split takes lies after the first piece. */
function runsOf(before: number, pieces: number[]): Run[] {
  const taken = before - sum(pieces);
  if (pieces.length === 1) {
    return [
      ["", Math.min(before, sum(pieces))],
      ["taken", taken],
      ["added", -taken],
    ];
  }
  return pieces.flatMap((size, i): Run[] => {
    const piece: Run = [taken < 0 ? "added" : "", size];
    if (i === 0) return [piece];
    return [i === 1 && taken > 0 ? ["taken", taken] : ["gap", 1], piece];
  });
}

function drawTokens(runs: Run[], largest: number): HTMLElement {
  const heap = element("div", largest > mostTokensDrawn ? "heap bar" : "heap");
  for (const [look, size] of runs.filter(([, size]) => size > 0)) {
    const draw = () => element("i", look === "gap" ? look : `token ${look}`);
    if (largest > mostTokensDrawn) {
      heap.appendChild(draw()).style.width = `${(100 * size) / largest}%`;
    } else {
      heap.append(...Array.from({ length: size }, draw));
    }
  }
  return heap;
}

function drawHeap(name: string, before: number, pieces: number[], largest: number): Child[] {
  const change = pieces.length === 1 && pieces[0] === before ? [] : [element("small", "", `${before} → `)];
  return [
    element("span", "letter", name),
    element("span", "size", ...change, pieces.join(" + ")),
    drawTokens(runsOf(before, pieces), largest),
  ];
}

/** Draws the heaps of one part under the letters that they had before the move. Each part has its own. */
function drawHeaps(before: number[], after: number[], splits: number, largest: number): Child[] {
  const more = after.length - before.length;
  if (more !== 0 && splits === 0) {
    // No heap can be followed through this move, so all are drawn before it and after it.
    const then = element("span", "note", "becomes");
    return [...drawHeaps(before, before, 0, largest), then, ...drawHeaps(after, after, 0, largest)];
  }
  return before.flatMap((size, i) => {
    const first = i < splits ? i : i + more;
    const pieces = after.slice(first, first + 1 + (i + 1 === splits ? more : 0));
    return drawHeap(before.length > 1 ? letter(i) : "", size, pieces, largest);
  });
}

const noteOn = ({ note }: Part | Board) => (note ? [element("span", "note", note)] : []);

/** Draws a board with what a move changed, or as it stands if both boards are the same. */
export function drawMove({ from: before, to: after, splits = 0 }: Move, largest: number): HTMLElement {
  const board = element("div", "board");
  after.parts.forEach((part, i) => {
    const was = at(before.parts, i).heaps;
    if (part.name) board.append(element("span", "part", part.name));
    board.append(...drawHeaps(was, part.heaps, was.length === part.heaps.length ? 0 : splits, largest), ...noteOn(part));
  });
  board.append(...noteOn(after));
  board.setAttribute("role", "img");
  const spoken = after.parts.map((part) => `${part.name ?? "Heaps"}: ${part.heaps.join(", ")}. ${part.note ?? ""}`);
  board.setAttribute("aria-label", `${spoken.join(" ")} ${after.note ?? ""}`);
  return board;
}

/** Leaves out the parts of a sum that a move does not change. */
export function changedParts(move: Move): Move {
  const { from: before, to: after } = move;
  const changes = (_: Part, i: number) => JSON.stringify(before.parts[i]) !== JSON.stringify(after.parts[i]);
  if (!before.parts.some(changes)) return move;
  return {
    ...move,
    from: { ...before, parts: before.parts.filter(changes) },
    to: { ...after, parts: after.parts.filter(changes) },
  };
}

/** One scale for all the boards of a game: its largest heap, and the largest tokens at which they fit. */
export function scaleOf(game: Game): { largest: number; tokens: string } {
  const moves = [...game.opening, ...game.moves].flatMap((move) => (move.better ? [move, move.better] : [move]));
  let largest = 1;
  let rows = 1;
  for (const board of new Set([game.start, ...moves.flatMap((move) => [move.from, move.to])])) {
    const heaps = board.parts.flatMap((part) => part.heaps);
    largest = Math.max(largest, ...heaps);
    rows = Math.max(rows, heaps.length);
  }
  if (largest > 30 || rows > 5) return { largest, tokens: "small" };
  return { largest, tokens: largest > 9 || rows > 3 ? "medium" : "large" };
}
