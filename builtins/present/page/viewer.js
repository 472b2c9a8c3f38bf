// The viewer shows the games of the page, move by move. games.go describes its data.
//
// The address says what is open, so a game can be linked to and Back closes it:
// #player=ROW, #pair=ROW,COLUMN or #game=ID,MOVE. Text is only ever set as text.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const dialog = byId("viewer");

const games = data.games.map(([id, first, second, winner, forfeit, reason, output, start, ...moves]) => ({
  id, winner, forfeit, start, rows: [first, second],
  reason: data.texts[reason], output: data.texts[output], moves: moves.map((index) => data.moves[index]),
}));

// What the dialog shows: some games, and a
// step of one of them. Step 0 is the start, step n is move n, and the last is the result.
const shown = { games: [], index: 0, step: 0, address: "" };

// element makes an element. Children that are strings become text.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const letter = (i) => (i < 26 ? "" : letter(Math.floor(i / 26) - 1)) + String.fromCharCode(65 + (i % 26));
const seatOfMove = (step) => 2 - (step % 2);
const nameIn = (game, seat) => element("b", `seat${seat}`, data.names[game.rows[seat - 1]]);
const lastStep = (game) => game.moves.length + 1;

// ---- Boards

const mostTokensDrawn = 60;

// drawHeap draws a heap that went from one size to another. A large one is a bar.
function drawHeap(before, after, largest) {
  const parts = [["token", Math.min(before, after)], ["token taken", before - after], ["token added", after - before]];
  const heap = element("div", largest > mostTokensDrawn ? "heap bar" : "heap");
  for (const [className, size] of parts.filter(([, size]) => size > 0)) {
    if (largest > mostTokensDrawn) {
      heap.appendChild(element("i", className)).style.width = `${(100 * size) / largest}%`;
    } else {
      heap.append(...Array.from({ length: size }, () => element("i", className)));
    }
  }
  return heap;
}

// drawMove draws the heaps with what a move changed. If it split one, it draws them before and after.
function drawMove(from, to, largest) {
  const before = data.boards[from], after = data.boards[to];
  if (before.heaps.length !== after.heaps.length) {
    return element("div", "split", drawMove(from, from, largest), element("span", "quiet", "→"), drawMove(to, to, largest));
  }
  const board = element("div", "board");
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", `Heaps: ${after.heaps.join(", ")}. ${after.note ?? ""}`);
  after.heaps.forEach((size, i) => {
    const was = before.heaps[i], part = after.partStarts?.indexOf(i) ?? -1;
    if (part >= 0) board.append(element("span", "part", `Part ${part + 1}`));
    board.append(
      element("span", "letter", after.heaps.length > 1 ? letter(i) : ""),
      element("span", "size", ...(was === size ? [] : [element("small", "", `${was} → `)]), String(size)),
      drawHeap(was, size, largest));
  });
  if (after.note) board.append(element("span", "note", after.note));
  return board;
}

// largestHeap sets one scale for all the boards of a game.
function largestHeap(game) {
  const boards = [game.start, ...game.moves.flatMap((move) => (move.better ? [move.to, move.betterTo] : [move.to]))];
  return boards.reduce((largest, index) => Math.max(largest, ...data.boards[index].heaps), 1);
}

// tokenSize picks the largest tokens at which a game's boards fit without much scrolling.
function tokenSize(game, largest) {
  const heaps = game.moves.reduce((most, move) => Math.max(most, data.boards[move.to].heaps.length), 1);
  if (largest > 24 || heaps > 5) return "small";
  return largest > 9 || heaps > 3 ? "medium" : "large";
}

// ---- One game

// sentenceFor says what happens at a step.
function sentenceFor(game, step) {
  if (step === 0) return [nameIn(game, 1), " moves first."];
  if (step < lastStep(game)) return [nameIn(game, seatOfMove(step)), ` ${game.moves[step - 1].does}.`];
  return game.winner ? [nameIn(game, game.winner), game.forfeit ? " wins by forfeit." : " wins."] : ["The game is drawn."];
}

const outlooks = {
  win: "With best play this position is won for the player to move.",
  draw: "With best play this position is a draw.",
  loss: "Against best play this position is lost for the player to move.",
};
const soundMoves = { win: "This keeps the win.", draw: "This keeps the draw.", loss: "Against best play, every move loses here." };

// verdictFor gives the solver's view of a step, or the reason for the result.
function verdictFor(game, step, largest) {
  const move = game.moves[Math.max(0, step - 1)];
  if (step === lastStep(game)) {
    return element("p", game.forfeit ? "mistake" : "quiet", game.reason && `Reason: ${game.reason}`);
  }
  if (step === 0 || !move.mistake) {
    return element("p", "quiet", (step === 0 ? outlooks : soundMoves)[move?.had] ?? "");
  }
  return element("div", "mistake",
    element("p", "", element("b", "", `Mistake: this ${move.mistake}.`), ` Better: ${move.better}.`),
    drawMove(move.from, move.betterTo, largest));
}

// select marks one item of a list as current, and makes it the list's only stop for Tab.
function select(list, index) {
  const hadFocus = list.contains(document.activeElement);
  const previous = list.querySelector("[aria-current]");
  if (previous) {
    previous.removeAttribute("aria-current");
    previous.tabIndex = -1;
  }
  const button = list.children[index].firstChild;
  button.setAttribute("aria-current", "true");
  button.tabIndex = 0;
  if (hadFocus) button.focus({ preventScroll: true });
  // Only the list scrolls, so that on a phone the board stays in view.
  const item = button.getBoundingClientRect(), frame = list.getBoundingClientRect();
  list.scrollBy(
    Math.min(0, item.left - frame.left) + Math.max(0, item.right - frame.right),
    Math.min(0, item.top - frame.top) + Math.max(0, item.bottom - frame.bottom));
}

function fillList(list, length, childrenOf, choose) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren();
  for (let i = 0; i < length; i++) {
    const button = element("button", "", ...childrenOf(i));
    button.tabIndex = -1;
    button.onclick = () => choose(i);
    list.append(element("li", "", button));
  }
  if (hadFocus) list.querySelector("button").focus();
}

function showStep(wanted) {
  const game = shown.games[shown.index], largest = largestHeap(game);
  const step = (shown.step = Math.max(0, Math.min(wanted, lastStep(game))));
  const move = game.moves[step - 1];
  const still = step === 0 ? game.start : (game.moves.at(-1)?.to ?? game.start);
  byId("counter").textContent = move ? `${step} of ${game.moves.length}` : step === 0 ? "start" : "end";
  byId("back").setAttribute("aria-disabled", step === 0);
  byId("forward").setAttribute("aria-disabled", step === lastStep(game));
  byId("caption").replaceChildren(...sentenceFor(game, step));
  byId("stage").dataset.tokens = tokenSize(game, largest);
  byId("board").className = `seat${seatOfMove(step)}`;
  byId("board").replaceChildren(drawMove(move?.from ?? still, move?.to ?? still, largest));
  byId("verdict").replaceChildren(verdictFor(game, step, largest));
  select(byId("moves"), step);
}

function showGame(wanted, step = 0) {
  shown.index = Math.max(0, Math.min(wanted, shown.games.length - 1));
  const game = shown.games[shown.index];
  byId("game-title").replaceChildren(`Game ${game.id}: `, nameIn(game, 1), " against ", nameIn(game, 2));
  byId("output").textContent = game.output;
  byId("printed").hidden = !game.output;
  fillList(byId("moves"), lastStep(game) + 1, (i) => [
    element("small", "", game.moves[i - 1] ? String(i) : ""),
    element("span", "", ...sentenceFor(game, i)),
    ...(game.moves[i - 1]?.mistake ? [element("em", "flag", "mistake")] : []),
  ], showStep);
  select(byId("games"), shown.index);
  showStep(step);
}

// showNextMistake goes on through the listed games, and round to the first again.
function showNextMistake() {
  for (let ahead = 0; ahead <= shown.games.length; ahead++) {
    const index = (shown.index + ahead) % shown.games.length;
    const found = shown.games[index].moves.findIndex((move, i) => move.mistake && (ahead > 0 || i >= shown.step));
    if (found >= 0) return showGame(index, found + 1);
  }
}

// ---- The list of games

// phraseOf gives "5", "(3, 4)" or, for a sum, "5 + (3, 4)".
function phraseOf({ heaps, partStarts = [0] }) {
  const parts = partStarts.map((start, i) => heaps.slice(start, partStarts[i + 1]));
  return parts.map((part) => (part.length > 1 ? `(${part.join(", ")})` : part[0])).join(" + ");
}

function resultFor(game, row) {
  if (!game.winner) return "drawn";
  return game.rows[game.winner - 1] === row ? "won" : "lost";
}

function summaryOf(game, row, withOpponent) {
  const seat = game.rows.indexOf(row) + 1, result = resultFor(game, row);
  const mistakes = game.moves.filter((move, i) => move.mistake && seatOfMove(i + 1) === seat).length;
  const flag = game.forfeit && result === "lost" ? "forfeit" : mistakes > 0 && count(mistakes, "mistake");
  return [
    element("span", `result ${result}`, result),
    element("span", "", withOpponent ? data.names[game.rows[2 - seat]] : `Game ${game.id}`),
    element("small", "", `${seat === 1 ? "first" : "second"}, from ${phraseOf(data.boards[game.start])}`),
    ...(flag ? [element("em", "flag", flag)] : []),
  ];
}

// openGames lists a player's games, against one other player or against all.
function openGames(row, other, first, step) {
  shown.games = games.filter((game) => game.rows.includes(row) && (other === undefined || game.rows.includes(other)));
  if (shown.games.length === 0 || row === other) return;
  const total = (result) => shown.games.filter((game) => resultFor(game, row) === result).length;
  byId("viewer-title").textContent = data.names[row] + (other === undefined ? "" : ` against ${data.names[other]}`);
  byId("viewer-summary").textContent = `${data.names[row]} won ${total("won")}, drew ${total("drawn")} and lost ${total("lost")}.`;
  fillList(byId("games"), shown.games.length, (i) => summaryOf(shown.games[i], row, other === undefined), (i) => showGame(i));
  if (!dialog.open) dialog.showModal();
  showGame(Math.max(0, shown.games.indexOf(first)), step);
  byId("forward").focus({ preventScroll: true });
}

function followAddress() {
  shown.address = location.hash;
  const [, kind, first, second] = location.hash.match(/^#(player|pair|game)=(\d+)(?:,(\d+))?$/) ?? [];
  const game = kind === "game" && games.find(({ id }) => id === Number(first));
  if (game) {
    const step = Number(second ?? 0), seat = seatOfMove(step || 1);
    openGames(game.rows[seat - 1], game.rows[2 - seat], game, step);
  } else if (kind === "player" || kind === "pair") {
    openGames(Number(first), second && Number(second));
  } else {
    dialog.close();
  }
}

addEventListener("hashchange", followAddress);
// The address must change, or the same link would do nothing a second time. This event
// comes a little after the closing, and by then another link may have set a new address.
dialog.addEventListener("close", () => {
  if (!dialog.open && location.hash === shown.address && location.hash.includes("=")) {
    history.replaceState(null, "", location.href.split("#")[0]);
  }
});
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
byId("close").onclick = () => dialog.close();
byId("back").onclick = () => showStep(shown.step - 1);
byId("forward").onclick = () => showStep(shown.step + 1);

// ---- The keyboard

// onKeys calls the action for a key, unless it is part of one of the browser's own shortcuts.
function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  });
}

onKeys(dialog, {
  ArrowLeft: () => showStep(shown.step - 1), ArrowRight: () => showStep(shown.step + 1),
  ArrowUp: () => showGame(shown.index - 1), ArrowDown: () => showGame(shown.index + 1),
  Home: () => showStep(0), End: () => showStep(Infinity),
  m: showNextMistake, M: showNextMistake,
});

// A table is one stop for Tab, however many links it has, and the arrow keys move within it.
for (const table of document.querySelectorAll("table[data-arrows]")) {
  let current = table.querySelector("a");
  for (const link of table.querySelectorAll("a")) link.tabIndex = link === current ? 0 : -1;
  table.addEventListener("focusin", (event) => {
    current.tabIndex = -1;
    current = event.target;
    current.tabIndex = 0;
  });
  // go moves the focus over as many as so many links in one direction.
  const go = (down, right, links = 1) => () => {
    let row = current.closest("tr").rowIndex, column = current.parentElement.cellIndex, target = current;
    for (let cell, left = links; left > 0 && (cell = table.rows[(row += down)]?.cells[(column += right)]); ) {
      if (cell.querySelector("a")) [target, left] = [cell.querySelector("a"), left - 1];
    }
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  onKeys(table, {
    ArrowLeft: go(0, -1), ArrowRight: go(0, 1), ArrowUp: go(-1, 0), ArrowDown: go(1, 0),
    Home: go(0, -1, Infinity), End: go(0, 1, Infinity), PageUp: go(-1, 0, 10), PageDown: go(1, 0, 10),
  });
}

// In a large cross-table the headings are far from a cell, so the cell names its players.
function nameCell({ target }) {
  const [, row, column] = target.hash?.match(/^#pair=(\d+),(\d+)$/) ?? [];
  if (row) target.title = `${data.names[row]} against ${data.names[column]}`;
}
document.addEventListener("mouseover", nameCell);
document.addEventListener("focusin", nameCell);

// ---- Light and dark

function setTheme(dark) {
  document.documentElement.style.colorScheme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
  byId("theme").onclick = () => setTheme(!dark);
}
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
setTheme(prefersDark.matches);
byId("theme").hidden = false;

followAddress();
