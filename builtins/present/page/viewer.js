// Code generated from viewer/*.ts by go generate. DO NOT EDIT.
"use strict";
(() => {
  var __defProp = Object.defineProperty;
  var __defNormalProp = (obj, key2, value) => key2 in obj ? __defProp(obj, key2, { enumerable: true, configurable: true, writable: true, value }) : obj[key2] = value;
  var __publicField = (obj, key2, value) => __defNormalProp(obj, typeof key2 !== "symbol" ? key2 + "" : key2, value);

  // viewer/data.ts
  function at(list, index) {
    const item = list[index];
    if (item === void 0) throw new RangeError(`there is no item ${index}`);
    return item;
  }
  function readTournament(json) {
    const { names, boards, texts, ...stored } = JSON.parse(json);
    const readMove = ({ from, to, better, ...words }) => ({
      ...words,
      from: at(boards, from),
      to: at(boards, to),
      better: better && readMove(better)
    });
    const moves = stored.moves.map(readMove);
    const movesAt = (indexes) => indexes.map((index) => at(moves, index));
    const starts = stored.starts.map(({ board, phrase, opening }) => ({
      start: at(boards, board),
      startPhrase: phrase,
      opening: movesAt(opening)
    }));
    const readGame = ([id, first, second, winner, forfeit, hopeless, reason, output, start, ...played]) => ({
      id,
      rows: [first, second],
      names: { 1: at(names, first), 2: at(names, second) },
      winner,
      forfeit: forfeit === 1,
      lostFromTheStart: hopeless === 1,
      reason: at(texts, reason),
      output: at(texts, output),
      moves: movesAt(played),
      ...at(starts, start)
    });
    return { names, games: stored.games.map(readGame) };
  }
  var firstStep = (game) => 0 - game.opening.length;
  var lastStep = (game) => game.moves.length + 1;
  function moveAt(game, step) {
    return step < 0 ? game.opening[game.opening.length + step] : game.moves[step - 1];
  }
  function seatAt(step) {
    return (step > 0 ? step - 1 : step) % 2 === 0 ? 1 : 2;
  }
  var seatOf = (game, row) => game.rows[0] === row ? 1 : 2;
  function resultFor(game, row) {
    if (game.winner === 0) return "drawn";
    return game.winner === seatOf(game, row) ? "won" : "lost";
  }
  var forfeitedBy = (game, row) => game.forfeit && resultFor(game, row) === "lost";
  function mistakesBy(game, row) {
    const steps = game.moves.flatMap((move, i) => move.mistake && seatAt(i + 1) === seatOf(game, row) ? [i + 1] : []);
    return forfeitedBy(game, row) ? [...steps, lastStep(game)] : steps;
  }

  // viewer/address.ts
  function parse(hash) {
    var _a;
    const fields = new URLSearchParams(hash.slice(1));
    const numbers = (name) => {
      var _a2, _b, _c;
      return (_c = (_b = (_a2 = fields.get(name)) == null ? void 0 : _a2.match(/-?\d+/g)) == null ? void 0 : _b.map(Number)) != null ? _c : [];
    };
    const [row, other] = numbers(fields.has("pair") ? "pair" : "player");
    const [game, step] = numbers("game");
    return row === void 0 && game === void 0 ? void 0 : { row, other, game, step, filter: (_a = fields.get("show")) != null ? _a : void 0 };
  }
  function spell({ row, other, filter, game, step }) {
    const who = other === void 0 ? `player=${row}` : `pair=${row},${other}`;
    return `#${who}${filter === "all" ? "" : `&show=${filter}`}&game=${game},${step}`;
  }
  var onTop = "opened";
  var Address = class {
    /** follow is given each new place, or nothing when the dialog should close. */
    constructor(follow) {
      __publicField(this, "follow", follow);
      /** The address that was last followed or written. */
      __publicField(this, "current", "");
      /** While the browser goes back, a link that was chosen meanwhile, or "". */
      __publicField(this, "waiting");
    }
    listen(isOpen) {
      addEventListener("hashchange", () => {
        const next = this.waiting;
        this.waiting = void 0;
        if (next) {
          location.hash = next;
          return;
        }
        if (!isOpen() && parse(location.hash)) history.replaceState(onTop, "");
        this.read();
      });
      document.addEventListener("click", (event) => {
        const link = event.target.closest("a");
        if (link && this.waiting !== void 0) {
          event.preventDefault();
          this.waiting = link.hash;
        }
      });
      this.read();
    }
    read() {
      this.current = location.hash;
      this.follow(parse(location.hash));
    }
    /** Makes the address follow the dialog, without adding to the history. */
    write(place) {
      try {
        history.replaceState(history.state, "", spell(place));
      } catch {
      }
      this.current = location.hash;
    }
    /** Takes the place out of the history once the dialog has closed, unless another has come since. */
    leave() {
      if (location.hash !== this.current || !parse(location.hash) || this.waiting !== void 0) return;
      if (history.state === onTop) {
        this.waiting = "";
        history.back();
      } else {
        history.replaceState(null, "", location.href.split("#")[0]);
      }
    }
  };

  // viewer/dom.ts
  function byId(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
  }
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }
  var count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
  var clamp = (least, n, most) => Math.max(least, Math.min(n, most));
  function onKeys(target, actions) {
    target.addEventListener("keydown", (event) => {
      const action = actions[event.key];
      if (action && !event.altKey && !event.ctrlKey && !event.metaKey && !(event.target instanceof HTMLSelectElement)) {
        event.preventDefault();
        action();
      }
    });
  }
  function fillList(list, items, choose) {
    var _a;
    const hadFocus = list.contains(document.activeElement);
    list.textContent = "";
    items.forEach((children, index) => {
      const button = element("button", "", ...children);
      button.tabIndex = -1;
      button.onclick = () => choose(index);
      list.append(element("li", "", button));
    });
    if (hadFocus) (_a = list.querySelector("button")) == null ? void 0 : _a.focus({ preventScroll: true });
  }
  function select(list, index) {
    var _a;
    const hadFocus = list.contains(document.activeElement);
    const previous = list.querySelector("[aria-current]");
    if (previous) {
      previous.removeAttribute("aria-current");
      previous.tabIndex = -1;
    }
    const button = (_a = list.children[index]) == null ? void 0 : _a.firstChild;
    button.setAttribute("aria-current", "true");
    button.tabIndex = 0;
    if (hadFocus) button.focus({ preventScroll: true });
    const item = button.getBoundingClientRect();
    const frame = list.getBoundingClientRect();
    list.scrollBy(0, Math.min(0, item.top - frame.top) + Math.max(0, item.bottom - frame.bottom));
  }

  // viewer/board.ts
  var mostTokensDrawn = 60;
  var letter = (i) => (i < 26 ? "" : letter(Math.floor(i / 26) - 1)) + String.fromCharCode(65 + i % 26);
  var sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  function runsOf(before, pieces) {
    const taken = before - sum(pieces);
    if (pieces.length === 1) {
      return [
        ["", Math.min(before, sum(pieces))],
        ["taken", taken],
        ["added", -taken]
      ];
    }
    return pieces.flatMap((size, i) => {
      const piece = [taken < 0 ? "added" : "", size];
      if (i === 0) return [piece];
      return [i === 1 && taken > 0 ? ["taken", taken] : ["gap", 1], piece];
    });
  }
  function drawTokens(runs, largest) {
    const heap = element("div", largest > mostTokensDrawn ? "heap bar" : "heap");
    for (const [look, size] of runs.filter(([, size2]) => size2 > 0)) {
      const draw = () => element("i", look === "gap" ? look : `token ${look}`);
      if (largest > mostTokensDrawn) {
        heap.appendChild(draw()).style.width = `${100 * size / largest}%`;
      } else {
        heap.append(...Array.from({ length: size }, draw));
      }
    }
    return heap;
  }
  function drawHeap(name, before, pieces, largest) {
    const change = pieces.length === 1 && pieces[0] === before ? [] : [element("small", "", `${before} \u2192 `)];
    return [
      element("span", "letter", name),
      element("span", "size", ...change, pieces.join(" + ")),
      drawTokens(runsOf(before, pieces), largest)
    ];
  }
  function drawHeaps(before, after, splits, largest) {
    const more = after.length - before.length;
    if (more !== 0 && splits === 0) {
      const then = element("span", "note", "becomes");
      return [...drawHeaps(before, before, 0, largest), then, ...drawHeaps(after, after, 0, largest)];
    }
    return before.flatMap((size, i) => {
      const first = i < splits ? i : i + more;
      const pieces = after.slice(first, first + 1 + (i + 1 === splits ? more : 0));
      return drawHeap(before.length > 1 ? letter(i) : "", size, pieces, largest);
    });
  }
  var noteOn = ({ note }) => note ? [element("span", "note", note)] : [];
  function drawMove({ from: before, to: after, splits = 0 }, largest) {
    var _a;
    const board = element("div", "board");
    after.parts.forEach((part, i) => {
      const was = at(before.parts, i).heaps;
      if (part.name) board.append(element("span", "part", part.name));
      board.append(...drawHeaps(was, part.heaps, was.length === part.heaps.length ? 0 : splits, largest), ...noteOn(part));
    });
    board.append(...noteOn(after));
    board.setAttribute("role", "img");
    const spoken = after.parts.map((part) => {
      var _a2, _b;
      return `${(_a2 = part.name) != null ? _a2 : "Heaps"}: ${part.heaps.join(", ")}. ${(_b = part.note) != null ? _b : ""}`;
    });
    board.setAttribute("aria-label", `${spoken.join(" ")} ${(_a = after.note) != null ? _a : ""}`);
    return board;
  }
  function changedParts(move) {
    const { from: before, to: after } = move;
    const changes = (_, i) => JSON.stringify(before.parts[i]) !== JSON.stringify(after.parts[i]);
    if (!before.parts.some(changes)) return move;
    return {
      ...move,
      from: { ...before, parts: before.parts.filter(changes) },
      to: { ...after, parts: after.parts.filter(changes) }
    };
  }
  function scaleOf(game) {
    const moves = [...game.opening, ...game.moves].flatMap((move) => move.better ? [move, move.better] : [move]);
    let largest = 1;
    let rows = 1;
    for (const board of /* @__PURE__ */ new Set([game.start, ...moves.flatMap((move) => [move.from, move.to])])) {
      const heaps = board.parts.flatMap((part) => part.heaps);
      largest = Math.max(largest, ...heaps);
      rows = Math.max(rows, heaps.length);
    }
    if (largest > 30 || rows > 5) return { largest, tokens: "small" };
    return { largest, tokens: largest > 9 || rows > 3 ? "medium" : "large" };
  }

  // viewer/stage.ts
  var soundMoves = {
    win: "This keeps the win.",
    draw: "This keeps the draw.",
    loss: "Against best play, every move loses here."
  };
  var Stage = class {
    /** Puts a game on the stage. choose is called with a step that is picked from the list of moves. */
    constructor(game, choose) {
      __publicField(this, "game", game);
      __publicField(this, "largest");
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
        (i) => choose(firstStep(game) + i)
      );
    }
    show(step) {
      var _a, _b, _c;
      const { game } = this;
      const move = moveAt(game, step);
      const still = step > 0 && ((_a = moveAt(game, game.moves.length)) == null ? void 0 : _a.to) || game.start;
      byId("counter").textContent = this.counter(step);
      byId("back").setAttribute("aria-disabled", String(step === firstStep(game)));
      byId("forward").setAttribute("aria-disabled", String(step === lastStep(game)));
      byId("caption").replaceChildren(...this.sentence(step));
      byId("board").className = `seat${seatAt(step)}`;
      byId("board").replaceChildren(drawMove(move != null ? move : { from: still, to: still, does: "" }, this.largest));
      const counts = (_c = ((_b = move == null ? void 0 : move.to) != null ? _b : still).counts) != null ? _c : [];
      byId("counts").replaceChildren(...counts.map((text, i) => element("li", "", this.name(i === 0 ? 1 : 2), ` ${text}`)));
      byId("verdict").replaceChildren(this.verdict(step));
      select(byId("moves"), step - firstStep(game));
    }
    name(seat) {
      return element("b", `seat${seat}`, this.game.names[seat]);
    }
    counter(step) {
      if (step < 0) return "opening";
      if (step === 0) return "start";
      return step === lastStep(this.game) ? "end" : `${step} of ${this.game.moves.length}`;
    }
    /** Says what happens at a step. */
    sentence(step) {
      const { winner, forfeit, opening } = this.game;
      const move = moveAt(this.game, step);
      if (move) return [this.name(seatAt(step)), ` ${move.does}.`];
      if (step === 0) return [this.name(1), opening.length > 0 ? " makes the first move of its own." : " moves first."];
      return winner === 0 ? ["The game is drawn."] : [this.name(winner), forfeit ? " wins by forfeit." : " wins."];
    }
    entry(step) {
      const move = moveAt(this.game, step);
      const entry = [element("small", "", move && step > 0 ? String(step) : ""), element("span", "", ...this.sentence(step))];
      if (step < 0) entry.push(element("em", "flag calm", "opening"));
      if (move == null ? void 0 : move.mistake) entry.push(element("em", "flag", "mistake"));
      return entry;
    }
    /** Gives the solver's view of a step, or the reason for the result. */
    verdict(step) {
      var _a;
      const move = moveAt(this.game, step);
      if (step < 0)
        return element(
          "p",
          "quiet",
          "This opening move was made for it at random, so that the games start from several positions."
        );
      if (step === 0) return element("p", "quiet", ...this.outlook());
      if (!move) return this.ending();
      if (!move.better) return element("p", "quiet", move.had ? soundMoves[move.had] : "");
      const words = element("p", "", element("b", "", `Mistake: this ${(_a = move.mistake) != null ? _a : ""}.`), ` Better: ${move.better.does}.`);
      return element("div", "mistake", words, drawMove(changedParts(move.better), this.largest));
    }
    outlook() {
      var _a;
      const { opening } = this.game;
      const had = (_a = moveAt(this.game, 1)) == null ? void 0 : _a.had;
      const before = opening.length > 0 ? "Random moves led here: step back to see them. " : "";
      if (!had) return [before];
      if (had === "draw") return [before, "With best play this position is a draw."];
      return [before, "Against best play, ", this.name(had === "loss" ? 1 : 2), " has lost from the start."];
    }
    ending() {
      const { reason, forfeit, winner, lostFromTheStart: lostFromTheStart2 } = this.game;
      const ending = element("p", forfeit ? "mistake" : "quiet", reason && `Reason: ${reason}`);
      if (lostFromTheStart2) {
        ending.append(
          element("br", ""),
          this.name(winner === 1 ? 2 : 1),
          " lost from the start: it never had a move that could save the game."
        );
      }
      return ending;
    }
  };

  // viewer/dialog.ts
  var lostFromTheStart = (game, row) => game.lostFromTheStart && resultFor(game, row) === "lost";
  var filters = [
    ["all", "All", () => true],
    ["mistakes", "Its mistakes", (game, row) => mistakesBy(game, row).length > 0],
    ["won", "Won", (game, row) => resultFor(game, row) === "won"],
    ["drawn", "Drawn", (game, row) => resultFor(game, row) === "drawn"],
    ["lost", "Lost", (game, row) => resultFor(game, row) === "lost"],
    ["hopeless", "Lost from the start", lostFromTheStart]
  ];
  var GamesDialog = class {
    constructor(tournament) {
      __publicField(this, "tournament", tournament);
      __publicField(this, "dialog", byId("viewer"));
      __publicField(this, "menu", byId("filter"));
      __publicField(this, "address", new Address((place) => this.open(place)));
      /** The player whose games these are, and the one opponent if there is just one. */
      __publicField(this, "row", 0);
      __publicField(this, "other");
      /** All those games, and the ones that the filter keeps. */
      __publicField(this, "played", []);
      __publicField(this, "listed", []);
      __publicField(this, "index", 0);
      __publicField(this, "step", 0);
      __publicField(this, "stage");
    }
    listen() {
      const { dialog } = this;
      const actions = {
        back: () => this.showStep(this.step - 1),
        forward: () => this.showStep(this.step + 1),
        "previous-game": () => this.showGame(this.index - 1),
        "next-game": () => this.showGame(this.index + 1),
        "next-mistake": () => this.showNextMistake(),
        "list-games": () => this.showList(!dialog.classList.contains("listing")),
        close: () => dialog.close()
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
        M: actions["next-mistake"]
      });
      this.menu.onchange = () => {
        var _a;
        return this.list((_a = this.stage) == null ? void 0 : _a.game, this.step);
      };
      let pressed = null;
      dialog.addEventListener("pointerdown", (event) => pressed = event.target);
      dialog.addEventListener("click", (event) => {
        if (event.target === dialog && pressed === dialog) dialog.close();
      });
      dialog.addEventListener("close", () => {
        if (!dialog.open) this.address.leave();
      });
      this.address.listen(() => dialog.open);
    }
    open(place) {
      var _a, _b;
      const { games, names } = this.tournament;
      const game = games.find(({ id }) => id === (place == null ? void 0 : place.game));
      const seat = seatAt((_a = place == null ? void 0 : place.step) != null ? _a : 0);
      const [row, other] = (place == null ? void 0 : place.row) === void 0 ? [game == null ? void 0 : game.rows[seat - 1], game == null ? void 0 : game.rows[2 - seat]] : [place.row, place.other];
      const played = games.filter(({ rows }) => row !== other && rows.includes(row != null ? row : -1) && rows.includes(other != null ? other : rows[0]));
      if (!place || row === void 0 || played.length === 0) {
        this.dialog.close();
        return;
      }
      [this.row, this.other, this.played] = [row, other, played];
      byId("viewer-title").textContent = names[row] + (other === void 0 ? "" : ` against ${names[other]}`);
      this.offerFilters(place.filter);
      if (!this.dialog.open) this.dialog.showModal();
      this.showList(false);
      this.list(game, (_b = place.step) != null ? _b : 0);
      byId("forward").focus({ preventScroll: true });
    }
    /** Fills the menu with the filters that keep any game, and sums the games up. */
    offerFilters(wanted) {
      const kept = {};
      this.menu.textContent = "";
      for (const [name, label, keeps] of filters) {
        kept[name] = this.played.filter((game) => keeps(game, this.row)).length;
        if (kept[name] > 0) this.menu.add(new Option(`${label} (${kept[name]})`, name, false, name === wanted));
      }
      const hopeless = kept.hopeless === 0 ? "" : ` (${kept.hopeless === kept.lost ? "all" : kept.hopeless} lost from the start)`;
      byId("viewer-summary").textContent = `Won ${kept.won}, drew ${kept.drawn} and lost ${kept.lost}${hopeless}.`;
    }
    /** Lists the games that the filter keeps. It shows one of them at some step if it can, and else the first. */
    list(game, step) {
      var _a;
      const [, , keeps] = (_a = filters.find(([name]) => name === this.menu.value)) != null ? _a : at(filters, 0);
      this.listed = this.played.filter((each) => keeps(each, this.row));
      fillList(
        byId("games"),
        this.listed.map((each) => this.entry(each)),
        (index2) => {
          this.showList(false);
          this.showGame(index2);
        }
      );
      const mistakes = this.listed.some((each) => mistakesBy(each, this.row).length > 0);
      byId("next-mistake").setAttribute("aria-disabled", String(!mistakes));
      const index = game ? this.listed.indexOf(game) : -1;
      this.showGame(index, index < 0 ? 0 : step);
    }
    entry(game) {
      const seat = seatOf(game, this.row);
      const result = resultFor(game, this.row);
      const mistakes = mistakesBy(game, this.row).length;
      const entry = [
        element("span", `result ${result}`, result),
        element("span", "", this.other === void 0 ? game.names[seat === 1 ? 2 : 1] : `Game ${game.id}`),
        element("small", "", `${seat === 1 ? "first" : "second"}, from ${game.startPhrase}`)
      ];
      if (mistakes > 0) entry.push(element("em", "flag", forfeitedBy(game, this.row) ? "forfeit" : count(mistakes, "mistake")));
      if (lostFromTheStart(game, this.row)) entry.push(element("em", "flag calm", "lost from the start"));
      return entry;
    }
    /** On a narrow screen, the list of games takes the place of the game while it is wanted. */
    showList(listing) {
      this.dialog.classList.toggle("listing", listing);
      byId("list-games").setAttribute("aria-expanded", String(listing));
      if (listing) select(byId("games"), this.index);
    }
    showGame(wanted, step = 0) {
      this.index = clamp(0, wanted, this.listed.length - 1);
      this.stage = new Stage(at(this.listed, this.index), (chosen) => this.showStep(chosen));
      byId("list-games").textContent = `${this.index + 1} of ${this.listed.length}`;
      byId("previous-game").setAttribute("aria-disabled", String(this.index === 0));
      byId("next-game").setAttribute("aria-disabled", String(this.index === this.listed.length - 1));
      select(byId("games"), this.index);
      this.showStep(step);
    }
    showStep(wanted) {
      var _a;
      const game = at(this.listed, this.index);
      this.step = clamp(firstStep(game), wanted, lastStep(game));
      (_a = this.stage) == null ? void 0 : _a.show(this.step);
      this.address.write({ row: this.row, other: this.other, filter: this.menu.value, game: game.id, step: this.step });
    }
    /** Goes on to the player's own next mistake in the listed games, and round to the first again. */
    showNextMistake() {
      for (let ahead = 0; ahead <= this.listed.length; ahead++) {
        const index = (this.index + ahead) % this.listed.length;
        const step = mistakesBy(at(this.listed, index), this.row).find((each) => ahead > 0 || each > this.step);
        if (step !== void 0) {
          this.showGame(index, step);
          return;
        }
      }
    }
  };

  // viewer/tables.ts
  function addArrowKeys(table) {
    const links = table.querySelectorAll("a");
    if (!links[0]) return;
    let current = links[0];
    for (const link of links) link.tabIndex = link === current ? 0 : -1;
    table.addEventListener("focusin", (event) => {
      current.tabIndex = -1;
      current = event.target;
      current.tabIndex = 0;
    });
    const go = (down, right, most = 1) => () => {
      var _a;
      const from = current.parentElement;
      const row = from.parentElement.rowIndex;
      let target = current;
      for (let far = 1, left = most; left > 0; far++) {
        const [r, c] = [row + far * down, from.cellIndex + far * right];
        const cell = r < 0 || c < 0 ? null : (_a = table.rows.item(r)) == null ? void 0 : _a.cells.item(c);
        if (!cell) break;
        const link = cell.querySelector("a");
        if (link) [target, left] = [link, left - 1];
      }
      target.focus({ preventScroll: true });
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    onKeys(table, {
      ArrowLeft: go(0, -1),
      ArrowRight: go(0, 1),
      ArrowUp: go(-1, 0),
      ArrowDown: go(1, 0),
      Home: go(0, -1, Infinity),
      End: go(0, 1, Infinity),
      PageUp: go(-1, 0, 10),
      PageDown: go(1, 0, 10)
    });
  }
  function nameCells(names) {
    const name = ({ target }) => {
      if (!(target instanceof HTMLAnchorElement)) return;
      const pair = /^#pair=(\d+),(\d+)$/.exec(target.hash);
      if (pair) target.title = `${names[Number(pair[1])]} against ${names[Number(pair[2])]}`;
    };
    document.addEventListener("mouseover", name);
    document.addEventListener("focusin", name);
  }

  // viewer/theme.ts
  var root = document.documentElement;
  var key = "nimlab-theme";
  function restoreTheme() {
    try {
      const kept = localStorage.getItem(key);
      if (kept) root.dataset.theme = kept;
    } catch {
    }
  }
  function offerThemes(button) {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
    const label = () => button.textContent = isDark() ? "Light" : "Dark";
    button.onclick = () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      label();
      try {
        localStorage.setItem(key, root.dataset.theme);
      } catch {
      }
    };
    prefersDark.onchange = label;
    label();
    button.hidden = false;
  }

  // viewer/main.ts
  restoreTheme();
  addEventListener("DOMContentLoaded", () => {
    const tournament = readTournament(byId("data").text);
    offerThemes(byId("theme"));
    document.querySelectorAll("table[data-arrows]").forEach(addArrowKeys);
    nameCells(tournament.names);
    new GamesDialog(tournament).listen();
  });
})();
