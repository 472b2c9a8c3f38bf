// The address says what is open, so that any move can be linked to and Back closes the games.
// It is made of player=ROW or pair=ROW,COLUMN, show=FILTER and game=ID,STEP, joined by &.

/** What the dialog shows. An address may leave out the player or the game, but not both. */
export interface Place {
  row?: number;
  other?: number;
  filter?: string;
  game?: number;
  step?: number;
}

function parse(hash: string): Place | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const numbers = (name: string): (number | undefined)[] => fields.get(name)?.match(/-?\d+/g)?.map(Number) ?? [];
  const [row, other] = numbers(fields.has("pair") ? "pair" : "player");
  const [game, step] = numbers("game");
  return row === undefined && game === undefined
    ? undefined
    : { row, other, game, step, filter: fields.get("show") ?? undefined };
}

function spell({ row, other, filter, game, step }: Required<Omit<Place, "other">> & Place): string {
  const who = other === undefined ? `player=${row}` : `pair=${row},${other}`;
  return `#${who}${filter === "all" ? "" : `&show=${filter}`}&game=${game},${step}`;
}

/** Marks an entry of the history that lies on top of the one for the page itself. */
const onTop = "opened";

export class Address {
  /** The address that was last followed or written. */
  private current = "";
  /** While the browser goes back, a link that was chosen meanwhile, or "". */
  private waiting: string | undefined;

  /** follow is given each new place, or nothing when the dialog should close. */
  constructor(private readonly follow: (place: Place | undefined) => void) {}

  listen(isOpen: () => boolean): void {
    addEventListener("hashchange", () => {
      const next = this.waiting;
      this.waiting = undefined;
      if (next) {
        location.hash = next;
        return;
      }
      if (!isOpen() && parse(location.hash)) history.replaceState(onTop, "");
      this.read();
    });
    document.addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      if (link && this.waiting !== undefined) {
        event.preventDefault();
        this.waiting = link.hash;
      }
    });
    this.read();
  }

  private read(): void {
    this.current = location.hash;
    this.follow(parse(location.hash));
  }

  /** Makes the address follow the dialog, without adding to the history. */
  write(place: Parameters<typeof spell>[0]): void {
    try {
      history.replaceState(history.state, "", spell(place));
    } catch {
      // A browser may refuse this while a key is held down. The next step puts it right.
    }
    this.current = location.hash;
  }

  /** Takes the place out of the history once the dialog has closed, unless another has come since. */
  leave(): void {
    if (location.hash !== this.current || !parse(location.hash) || this.waiting !== undefined) return;
    if (history.state === onTop) {
      this.waiting = "";
      history.back();
    } else {
      history.replaceState(null, "", location.href.split("#")[0]);
    }
  }
}
