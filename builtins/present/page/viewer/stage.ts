// Shows one game: the board at one step, what is said of it, and the list of moves.

import { changedParts, drawMove, scaleOf } from "./board";
import { firstStep, type Game, lastStep, moveAt, type Outcome, type Seat, seatAt } from "./data";
import { byId, type Child, element, fillList, select } from "./dom";

const soundMoves: Record<Outcome, string> = {
  win: "This keeps the win.",
  draw: "This keeps the draw.",
  loss: "Against best play, every move loses here.",
};

export class Stage {
  private readonly largest: number;

  /** Puts a game on the stage. choose is called with a step that is picked from the list of moves. */
  constructor(
    readonly game: Game,
    choose: (step: number) => void,
  ) {
    const { largest, tokens } = scaleOf(game);
    this.largest = largest;
    byId("stage").dataset.tokens = tokens;
    byId("game-title").replaceChildren(`Game ${game.id}: `, this.name(1), " against ", this.name(2));
    byId("output").textContent = game.output;
    byId("printed").hidden = !game.output;
    const steps = Array.from({ length: lastStep(game) - firstStep(game) + 1 }, (_, i) => firstStep(game) + i);
    fillList(
      byId("moves"),
      steps.map((step) => this.entry(step)),
      (i) => choose(firstStep(game) + i),
    );
  }

  show(step: number): void {
    const { game } = this;
    const move = moveAt(game, step);
    const still = (step > 0 && moveAt(game, game.moves.length)?.to) || game.start;
    byId("counter").textContent = this.counter(step);
    byId("back").setAttribute("aria-disabled", String(step === firstStep(game)));
    byId("forward").setAttribute("aria-disabled", String(step === lastStep(game)));
    byId("caption").replaceChildren(...this.sentence(step));
    byId("board").className = `seat${seatAt(step)}`;
    byId("board").replaceChildren(drawMove(move ?? { from: still, to: still, does: "" }, this.largest));
    const counts = (move?.to ?? still).counts ?? [];
    byId("counts").replaceChildren(...counts.map((text: string, i) => element("li", "", this.name(i === 0 ? 1 : 2), ` ${text}`)));
    byId("verdict").replaceChildren(this.verdict(step));
    select(byId("moves"), step - firstStep(game));
  }

  private name(seat: Seat): HTMLElement {
    return element("b", `seat${seat}`, this.game.names[seat]);
  }

  private counter(step: number): string {
    if (step < 0) return "opening";
    if (step === 0) return "start";
    return step === lastStep(this.game) ? "end" : `${step} of ${this.game.moves.length}`;
  }

  /** Says what happens at a step. */
  private sentence(step: number): Child[] {
    const { winner, forfeit, opening } = this.game;
    const move = moveAt(this.game, step);
    if (move) return [this.name(seatAt(step)), ` ${move.does}.`];
    if (step === 0) return [this.name(1), opening.length > 0 ? " makes the first move of its own." : " moves first."];
    return winner === 0 ? ["The game is drawn."] : [this.name(winner), forfeit ? " wins by forfeit." : " wins."];
  }

  private entry(step: number): Child[] {
    const move = moveAt(this.game, step);
    const entry = [element("small", "", move && step > 0 ? String(step) : ""), element("span", "", ...this.sentence(step))];
    if (step < 0) entry.push(element("em", "flag calm", "opening"));
    if (move?.mistake) entry.push(element("em", "flag", "mistake"));
    return entry;
  }

  /** Gives the solver's view of a step, or the reason for the result. */
  private verdict(step: number): HTMLElement {
    const move = moveAt(this.game, step);
    if (step < 0)
      return element(
        "p",
        "quiet",
        "This opening move was made for it at random, so that the games start from several positions.",
      );
    if (step === 0) return element("p", "quiet", ...this.outlook());
    if (!move) return this.ending();
    if (!move.better) return element("p", "quiet", move.had ? soundMoves[move.had] : "");
    const words = element("p", "", element("b", "", `Mistake: this ${move.mistake ?? ""}.`), ` Better: ${move.better.does}.`);
    return element("div", "mistake", words, drawMove(changedParts(move.better), this.largest));
  }

  private outlook(): Child[] {
    const { opening } = this.game;
    const had = moveAt(this.game, 1)?.had;
    const before = opening.length > 0 ? "Random moves led here: step back to see them. " : "";
    if (!had) return [before];
    if (had === "draw") return [before, "With best play this position is a draw."];
    return [before, "Against best play, ", this.name(had === "loss" ? 1 : 2), " has lost from the start."];
  }

  private ending(): HTMLElement {
    const { reason, forfeit, winner, lostFromTheStart } = this.game;
    const ending = element("p", forfeit ? "mistake" : "quiet", reason && `Reason: ${reason}`);
    if (lostFromTheStart) {
      ending.append(
        element("br", ""),
        this.name(winner === 1 ? 2 : 1),
        " lost from the start: it never had a move that could save the game.",
      );
    }
    return ending;
  }
}
