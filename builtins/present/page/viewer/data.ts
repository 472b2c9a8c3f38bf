// The games of the page, as games.go and boards.go write them.

/** Seat 1 moves first. */
export type Seat = 1 | 2;
export type Outcome = "win" | "draw" | "loss";
export type Result = "won" | "drawn" | "lost";

/** A part is one game of a sum, or all of any other game. */
export interface Part {
  name?: string;
  heaps: number[];
  note?: string;
}

export interface Board {
  parts: Part[];
  note?: string;
  /** What the rules count for each seat, such as "holds 3 tokens". */
  counts?: [string, string];
}

export interface Move {
  from: Board;
  to: Board;
  does: string;
  /** The heap that it splits, from 1 within its part. */
  splits?: number;
  had?: Outcome;
  mistake?: string;
  better?: Move;
}

/** In the page, each board, move, text and start is stored once, and referred to by its index. */
interface StoredMove extends Omit<Move, "from" | "to" | "better"> {
  from: number;
  to: number;
  better?: StoredMove;
}

type StoredGame = [
  id: number,
  first: number,
  second: number,
  winner: Seat | 0,
  forfeit: number,
  hopeless: number,
  reason: number,
  output: number,
  start: number,
  ...moves: number[],
];

interface Stored {
  names: string[];
  boards: Board[];
  moves: StoredMove[];
  texts: string[];
  starts: { board: number; phrase: string; opening: number[] }[];
  games: StoredGame[];
}

export interface Game {
  id: number;
  /** The players' rows in the standings, by seat. */
  rows: [number, number];
  names: Record<Seat, string>;
  winner: Seat | 0;
  forfeit: boolean;
  /** Its loser never had more than a lost position. */
  lostFromTheStart: boolean;
  reason: string;
  output: string;
  start: Board;
  startPhrase: string;
  /** The random moves that led to its start. */
  opening: Move[];
  moves: Move[];
}

export interface Tournament {
  names: string[];
  games: Game[];
}

/** Returns an item that is known to be there. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}

export function readTournament(json: string): Tournament {
  const { names, boards, texts, ...stored } = JSON.parse(json) as Stored;
  const readMove = ({ from, to, better, ...words }: StoredMove): Move => ({
    ...words,
    from: at(boards, from),
    to: at(boards, to),
    better: better && readMove(better),
  });
  const moves = stored.moves.map(readMove);
  const movesAt = (indexes: number[]) => indexes.map((index) => at(moves, index));
  const starts = stored.starts.map(({ board, phrase, opening }) => ({
    start: at(boards, board),
    startPhrase: phrase,
    opening: movesAt(opening),
  }));
  const readGame = ([id, first, second, winner, forfeit, hopeless, reason, output, start, ...played]: StoredGame): Game => ({
    id,
    rows: [first, second],
    names: { 1: at(names, first), 2: at(names, second) },
    winner,
    forfeit: forfeit === 1,
    lostFromTheStart: hopeless === 1,
    reason: at(texts, reason),
    output: at(texts, output),
    moves: movesAt(played),
    ...at(starts, start),
  });
  return { names, games: stored.games.map(readGame) };
}

// A game is shown in steps. Step 0 is its start, step n is move n, and the last is
// the result. The opening comes before the start, and ends with step -1.

export const firstStep = (game: Game) => 0 - game.opening.length;
export const lastStep = (game: Game) => game.moves.length + 1;

export function moveAt(game: Game, step: number): Move | undefined {
  return step < 0 ? game.opening[game.opening.length + step] : game.moves[step - 1];
}

/** The seat that moves at a step. At the start that is the first, so the opening ends with the second. */
export function seatAt(step: number): Seat {
  return (step > 0 ? step - 1 : step) % 2 === 0 ? 1 : 2;
}

export const seatOf = (game: Game, row: number): Seat => (game.rows[0] === row ? 1 : 2);

export function resultFor(game: Game, row: number): Result {
  if (game.winner === 0) return "drawn";
  return game.winner === seatOf(game, row) ? "won" : "lost";
}

export const forfeitedBy = (game: Game, row: number) => game.forfeit && resultFor(game, row) === "lost";

/** The steps at which one player went wrong: their bad moves, and the end if they forfeited. */
export function mistakesBy(game: Game, row: number): number[] {
  const steps = game.moves.flatMap((move, i) => (move.mistake && seatAt(i + 1) === seatOf(game, row) ? [i + 1] : []));
  return forfeitedBy(game, row) ? [...steps, lastStep(game)] : steps;
}
