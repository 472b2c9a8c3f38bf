import { byId } from "./dom";

const tabs = ["board", "editor", "results"] as const;
export type Tab = (typeof tabs)[number];

export function showTab(wanted: Tab): void {
  const focusWasInAPanel = document.activeElement?.closest("[role=tabpanel]");
  for (const tab of tabs) {
    const button = byId(`${tab}-tab`);
    button.ariaSelected = String(tab === wanted);
    button.tabIndex = tab === wanted ? 0 : -1;
    byId(tab).hidden = tab !== wanted;
  }
  document.body.dataset.tab = wanted;
  if (focusWasInAPanel && focusWasInAPanel.id !== wanted) byId(`${wanted}-tab`).focus();
}

export function setUpTabs(): void {
  for (const [index, tab] of tabs.entries()) {
    const button = byId(`${tab}-tab`);
    button.onclick = () => showTab(tab);
    button.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      showTab(next);
      byId(`${next}-tab`).focus();
    };
  }
}
