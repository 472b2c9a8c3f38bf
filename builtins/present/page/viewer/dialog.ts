// The dialog lists one player's games, and steps through them.

import { Address, type Place } from "./address";
import { at, firstStep, forfeitedBy, type Game, lastStep, mistakesBy, resultFor, seatAt, seatOf, type Tournament } from "./data";
import { byId, type Child, clamp, count, element, fillList, onKeys, select } from "./dom";
import { Stage } from "./stage";

const lostFromTheStart = (game: Game, row: number) => game.lostFromTheStart && resultFor(game, row) === "lost";

/** The choices of which games to list: each one's name in the address, its label and its test. */
const filters: [name: string, label: string, keeps: (game: Game, row: number) => boolean][] = [
  ["all", "All", () => true],
  ["mistakes", "Its mistakes", (game, row) => mistakesBy(game, row).length > 0],
  ["won", "Won", (game, row) => resultFor(game, row) === "won"],
  ["drawn", "Drawn", (game, row) => resultFor(game, row) === "drawn"],
  ["lost", "Lost", (game, row) => resultFor(game, row) === "lost"],
  ["hopeless", "Lost from the start", lostFromTheStart],
];

export class GamesDialog {
  private readonly dialog = byId("viewer") as HTMLDialogElement;
  private readonly menu = byId("filter") as HTMLSelectElement;
  private readonly address = new Address((place) => this.open(place));

  /** The player whose games these are, and the one opponent if there is just one. */
  private row = 0;
  private other: number | undefined;
  /** All those games, and the ones that the filter keeps. */
  private played: Game[] = [];
  private listed: Game[] = [];
  private index = 0;
  private step = 0;
  private stage: Stage | undefined;

  constructor(private readonly tournament: Tournament) {}

  listen(): void {
    const { dialog } = this;
    const actions = {
      back: () => this.showStep(this.step - 1),
      forward: () => this.showStep(this.step + 1),
      "previous-game": () => this.showGame(this.index - 1),
      "next-game": () => this.showGame(this.index + 1),
      "next-mistake": () => this.showNextMistake(),
      "list-games": () => this.showList(!dialog.classList.contains("listing")),
      close: () => dialog.close(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    onKeys(dialog, {
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      ArrowUp: actions["previous-game"],
      ArrowDown: actions["next-game"],
      Home: () => this.showStep(0),
      End: () => this.showStep(Infinity),
      m: actions["next-mistake"],
      M: actions["next-mistake"],
    });
    this.menu.onchange = () => this.list(this.stage?.game, this.step);
    // A drag that selects text and ends outside the dialog is a click on its backdrop too.
    let pressed: EventTarget | null = null;
    dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
    dialog.addEventListener("click", (event) => {
      if (event.target === dialog && pressed === dialog) dialog.close();
    });
    dialog.addEventListener("close", () => {
      if (!dialog.open) this.address.leave();
    });
    this.address.listen(() => dialog.open);
  }

  private open(place: Place | undefined): void {
    const { games, names } = this.tournament;
    const game = games.find(({ id }) => id === place?.game);
    const seat = seatAt(place?.step ?? 0);
    const [row, other] = place?.row === undefined ? [game?.rows[seat - 1], game?.rows[2 - seat]] : [place.row, place.other];
    const played = games.filter(({ rows }) => row !== other && rows.includes(row ?? -1) && rows.includes(other ?? rows[0]));
    if (!place || row === undefined || played.length === 0) {
      this.dialog.close();
      return;
    }
    [this.row, this.other, this.played] = [row, other, played];
    byId("viewer-title").textContent = names[row] + (other === undefined ? "" : ` against ${names[other]}`);
    this.offerFilters(place.filter);
    if (!this.dialog.open) this.dialog.showModal();
    this.showList(false);
    this.list(game, place.step ?? 0);
    byId("forward").focus({ preventScroll: true });
  }

  /** Fills the menu with the filters that keep any game, and sums the games up. */
  private offerFilters(wanted: string | undefined): void {
    const kept: Record<string, number> = {};
    this.menu.textContent = "";
    for (const [name, label, keeps] of filters) {
      kept[name] = this.played.filter((game) => keeps(game, this.row)).length;
      if (kept[name] > 0) this.menu.add(new Option(`${label} (${kept[name]})`, name, false, name === wanted));
    }
    const hopeless = kept.hopeless === 0 ? "" : ` (${kept.hopeless === kept.lost ? "all" : kept.hopeless} lost from the start)`;
    byId("viewer-summary").textContent = `Won ${kept.won}, drew ${kept.drawn} and lost ${kept.lost}${hopeless}.`;
  }

  /** Lists the games that the filter keeps. It shows one of them at some step if it can, and else the first. */
  private list(game: Game | undefined, step: number): void {
    const [, , keeps] = filters.find(([name]) => name === this.menu.value) ?? at(filters, 0);
    this.listed = this.played.filter((each) => keeps(each, this.row));
    fillList(
      byId("games"),
      this.listed.map((each) => this.entry(each)),
      (index) => {
        this.showList(false);
        this.showGame(index);
      },
    );
    const mistakes = this.listed.some((each) => mistakesBy(each, this.row).length > 0);
    byId("next-mistake").setAttribute("aria-disabled", String(!mistakes));
    const index = game ? this.listed.indexOf(game) : -1;
    this.showGame(index, index < 0 ? 0 : step);
  }

  private entry(game: Game): Child[] {
    const seat = seatOf(game, this.row);
    const result = resultFor(game, this.row);
    const mistakes = mistakesBy(game, this.row).length;
    const entry = [
      element("span", `result ${result}`, result),
      element("span", "", this.other === undefined ? game.names[seat === 1 ? 2 : 1] : `Game ${game.id}`),
      element("small", "", `${seat === 1 ? "first" : "second"}, from ${game.startPhrase}`),
    ];
    if (mistakes > 0) entry.push(element("em", "flag", forfeitedBy(game, this.row) ? "forfeit" : count(mistakes, "mistake")));
    if (lostFromTheStart(game, this.row)) entry.push(element("em", "flag calm", "lost from the start"));
    return entry;
  }

  /** On a narrow screen, the list of games takes the place of the game while it is wanted. */
  private showList(listing: boolean): void {
    this.dialog.classList.toggle("listing", listing);
    byId("list-games").setAttribute("aria-expanded", String(listing));
    if (listing) select(byId("games"), this.index);
  }

  private showGame(wanted: number, step = 0): void {
    this.index = clamp(0, wanted, this.listed.length - 1);
    this.stage = new Stage(at(this.listed, this.index), (chosen) => this.showStep(chosen));
    byId("list-games").textContent = `${this.index + 1} of ${this.listed.length}`;
    byId("previous-game").setAttribute("aria-disabled", String(this.index === 0));
    byId("next-game").setAttribute("aria-disabled", String(this.index === this.listed.length - 1));
    select(byId("games"), this.index);
    this.showStep(step);
  }

  private showStep(wanted: number): void {
    const game = at(this.listed, this.index);
    this.step = clamp(firstStep(game), wanted, lastStep(game));
    this.stage?.show(this.step);
    this.address.write({ row: this.row, other: this.other, filter: this.menu.value, game: game.id, step: this.step });
  }

  /** Goes on to the player's own next mistake in the listed games, and round to the first again. */
  private showNextMistake(): void {
    for (let ahead = 0; ahead <= this.listed.length; ahead++) {
      const index = (this.index + ahead) % this.listed.length;
      const step = mistakesBy(at(this.listed, index), this.row).find((each) => ahead > 0 || each > this.step);
      if (step !== undefined) {
        this.showGame(index, step);
        return;
      }
    }
  }
}
