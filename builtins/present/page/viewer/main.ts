// The script of the report page. It runs before the body is read, so that the theme does not flash.

import { readTournament } from "./data";
import { GamesDialog } from "./dialog";
import { byId } from "./dom";
import { addArrowKeys, nameCells } from "./tables";
import { offerThemes, restoreTheme } from "./theme";

restoreTheme();

addEventListener("DOMContentLoaded", () => {
  const tournament = readTournament((byId("data") as HTMLScriptElement).text);
  offerThemes(byId("theme"));
  document.querySelectorAll<HTMLTableElement>("table[data-arrows]").forEach(addArrowKeys);
  nameCells(tournament.names);
  new GamesDialog(tournament).listen();
});
