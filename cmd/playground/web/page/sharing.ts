import { byId, make, onClick, reasonOf, warn } from "./dom";
import { type Shared, writeLink } from "./link";
import { home, Workspace } from "./workspace";

const pageAddress = () => location.href.replace(/#.*/s, "");

/** Finds the scripts that a command names, and those that they name in strings, as require does. */
function scriptsNamedIn(workspace: Workspace, command: string): Set<string> {
  const found = new Set<string>();
  const visit = (words: string[]) => {
    for (const name of workspace.scripts()) {
      const stem = name.replace(/\.lua$/, "");
      if (found.has(name) || ![name, stem, stem.replace(/^lib\//, "")].some((spelling) => words.includes(spelling))) continue;
      found.add(name);
      visit(workspace.text(name)?.split(/["']/) ?? []);
    }
  };
  visit([...command.split(/[\s"':]+/), ...command.split('"')]);
  return found;
}

/** Opens the dialog that makes a link. It ticks the script in hand, and those that the command needs. */
export function openShareDialog(workspace: Workspace, inHand: string | undefined, suggested: string): void {
  const command = byId<HTMLInputElement>("share-command");
  const [link, copy, status] = [
    byId<HTMLInputElement>("share-link"),
    byId<HTMLButtonElement>("share-copy"),
    byId("share-status"),
  ];
  const needed = scriptsNamedIn(workspace, `${suggested} "${inHand ?? ""}"`);
  const boxes = workspace.scripts().map((name) => make("input", { type: "checkbox", value: name, checked: needed.has(name) }));
  let latest = 0;
  const renew = async () => {
    const turn = ++latest;
    const scripts = Object.fromEntries(
      boxes.filter((box) => box.checked).map(({ value }) => [value, workspace.text(value) ?? ""]),
    );
    const [address, problem] = await writeLink({ scripts, command: command.value }).then(
      (fragment) => [pageAddress() + fragment, ""],
      (error) => ["", reasonOf(error)],
    );
    if (turn !== latest) return;
    [link.value, status.textContent, copy.disabled] = [address ?? "", problem ?? "", !address];
  };
  byId("share-scripts").replaceChildren(...boxes.map((box) => make("label", {}, box, box.value)));
  byId("share-choice").hidden = boxes.length === 0;
  [command.value, link.value] = [suggested, ""];
  byId("share-dialog").oninput = renew;
  copy.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The link is selected: copy it with Ctrl-C.";
    }
  };
  void renew();
  byId<HTMLDialogElement>("share-dialog").showModal();
}

/** Says what a link holds, and offers to run it and to keep its scripts. */
export function offerLink(shared: Shared, workspace: Workspace, run: (command: string) => void): void {
  const edited = Object.entries(shared.scripts).some(([name, text]) => workspace.text(name) !== text);
  const names = Object.keys(shared.scripts).join(", ");
  byId("link-contents").textContent = names && `It holds ${names}${edited ? ", which you have edited here" : ""}.`;
  byId("link-command").textContent = shared.command;
  byId("link-command").hidden = byId("link-run").hidden = shared.command.trim() === "";
  byId("link-keep").hidden = names === "";
  byId("link").hidden = false;
  onClick("link-run", () => run(shared.command));
  onClick("link-leave", () => location.assign(pageAddress()));
  onClick("link-keep", () => {
    const own = new Workspace(home);
    const kept = workspace.scripts().map((name) => own.add(name, workspace.text(name) ?? ""));
    if (own.unsaved.size > 0) warn("The scripts could not be kept.");
    else byId("link-contents").textContent = `Kept among your own scripts as ${kept.join(", ")}.`;
  });
}
