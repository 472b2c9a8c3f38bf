import { byId, make, onClick } from "./dom";
import { store, stored, textOf } from "./storage";

const themeKey = "nimlab/theme";

/** Makes the header's buttons open their dialogs, and switch between light and dark. */
export function setUpMenus(): void {
  for (const menu of ["lessons", "games"]) onClick(menu, () => byId<HTMLDialogElement>(`${menu}-dialog`).showModal());
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  const { style } = document.documentElement;
  style.colorScheme = textOf(stored(themeKey)) ?? "";
  onClick("theme", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    store(themeKey, style.colorScheme);
  });
}

/** Lists the lessons and the bundled games. Each entry runs the command that a user could have typed. */
export function fillMenus(run: (command: string) => void): void {
  const entry = (title: string, about: string, command: string) => {
    const button = make("button", {}, make("b", {}, title), make("span", {}, about));
    button.onclick = () => {
      button.closest("dialog")?.close();
      run(command);
    };
    return make("li", {}, button);
  };
  const shelf = (wanted: string) => CATALOG.scripts.filter(({ folder }) => folder === wanted);
  byId("lessons-list").replaceChildren(...shelf("lessons").map(({ about }, i) => entry(`${i + 1}`, about, `learn ${i + 1}`)));
  byId("games-list").replaceChildren(...shelf("rules").map(({ name, about }) => entry(name, about, `play ${name}`)));
}
