// The page is light or dark as the system is, until the reader chooses. The browser keeps that choice if it may.

const root = document.documentElement;
const key = "nimlab-theme";

export function restoreTheme(): void {
  try {
    const kept = localStorage.getItem(key);
    if (kept) root.dataset.theme = kept;
  } catch {
    // This browser lets a page keep nothing.
  }
}

export function offerThemes(button: HTMLElement): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
  const label = () => (button.textContent = isDark() ? "Light" : "Dark");
  button.onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
    try {
      localStorage.setItem(key, root.dataset.theme);
    } catch {
      // The choice then lasts until the page is closed.
    }
  };
  prefersDark.onchange = label;
  label();
  button.hidden = false;
}
