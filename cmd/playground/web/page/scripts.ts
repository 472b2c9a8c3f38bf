import type { Bundled } from "../protocol";
import { byId, download, make, onClick, warn } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { isScriptName } from "./link";
import { showTab } from "./tabs";
import { isScript, type Workspace } from "./workspace";

const shelves = { ".": "Bundled opponents", rules: "Bundled rules", examples: "Examples", lessons: "Lessons" };
const largestUpload = 32 << 20;

/** The path by which commands and the list know a bundled script. No script of the user's starts with a slash. */
const pathOf = ({ folder, name }: Bundled) => `/scripts/${folder === "." ? "" : `${folder}/`}${name}.lua`;

const bundledAt = (path: string) => CATALOG.scripts.find((script) => pathOf(script) === path);

const quoted = (word: string) => (/[\s'"]/.test(word) ? `"${word}"` : word);

/** The editor's tab: which script is in hand, and what can be done with it. */
export class Scripts {
  private readonly list = byId<HTMLSelectElement>("script");
  private readonly editor = new Editor((text) => this.save(text));
  /** The name of the user's script, or the path of a bundled one. */
  private name = "";
  private checking: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly engine: Engine,
    private readonly run: (command: string) => void,
  ) {
    this.list.onchange = () => this.open(this.list.value);
    for (const button of byId("script-actions").querySelectorAll("button")) {
      button.onclick = () => {
        this.editor.mark(null);
        run(`${button.value} ${this.word()}`);
      };
    }
    onClick("new", () => this.askName("New script", workspace.freeName("mine.lua"), true));
    onClick("rename", () => this.askName("Rename", this.name, false));
    onClick("delete", () => confirm(`Delete ${this.name}?`) && workspace.write(this.name, null, "page"));
    onClick("download", () => download(this.name, this.editor.text()));
    onClick("upload", () => byId("chooser").click());
    byId("chooser").onchange = () => void this.upload(byId<HTMLInputElement>("chooser"));
    workspace.onChange((name, author) => {
      const text = workspace.text(name);
      if (name === this.name && text === undefined) this.openFirst();
      else if (name === this.name && text !== undefined && author !== "editor") this.editor.replace(text);
      if (isScript(name)) this.showList();
    });
    this.openFirst();
  }

  /** The script in hand, if it is one of the user's. */
  own(): string | undefined {
    return this.workspace.files.has(this.name) ? this.name : undefined;
  }

  /** The script in hand, as a command names it. */
  word(): string {
    return quoted(this.name.replace(/^\//, "").replace(/^-/, "./-"));
  }

  edit(name: string): void {
    this.open(name);
    showTab("editor");
    this.editor.focus();
  }

  /** Marks the line of the script in hand that some output blames, as in "mine.lua:4: attempt to call...". */
  findProblem(output: string): void {
    const [, after] = output.split(`${this.name.replace(/^\//, "")}:`, 2);
    const [, line, message] = after?.match(/^(\d+): (.*(?:\n[a-z].*)*)/) ?? []; // the message may have been wrapped
    if (message) this.editor.mark({ line: Number(line), message: message.replace(/\s+/g, " ") });
  }

  private openFirst(): void {
    this.open(this.workspace.scripts().find((name) => !name.startsWith("lib/")) ?? "/scripts/naive.lua");
  }

  private open(name: string): void {
    this.name = name;
    this.editor.open(this.workspace.text(name) ?? bundledAt(name)?.text ?? "");
    this.showList();
    this.checkSoon();
  }

  /** The first change to a bundled script makes the user a copy, with its modules. */
  private save(text: string): void {
    for (const [path, module] of Object.entries(bundledAt(this.name)?.modules ?? {})) {
      if (!this.workspace.has(path)) this.workspace.add(path, module);
    }
    const name = this.own() ?? this.workspace.freeName(`my_${this.name.slice(this.name.lastIndexOf("/") + 1)}`);
    this.name = ""; // whatever else the save changes, this text stays on the screen
    this.name = this.workspace.write(name, text, "editor");
    this.showList();
    this.checkSoon();
  }

  private checkSoon(): void {
    clearTimeout(this.checking);
    this.checking = setTimeout(async () => {
      const text = this.editor.text();
      const problem = await this.engine.ask("check", text);
      if (text === this.editor.text()) this.editor.mark(problem);
    }, 500);
  }

  private showList(): void {
    const group = (label: string, options: HTMLOptionElement[]) =>
      options.length ? [make("optgroup", { label }, ...options)] : [];
    this.list.replaceChildren(
      ...group(
        "Your scripts",
        this.workspace.scripts().map((name) => new Option(name, name)),
      ),
      ...Object.entries(shelves).flatMap(([shelf, label]) =>
        group(
          label,
          CATALOG.scripts.filter(({ folder }) => folder === shelf).map((script) => new Option(script.name, pathOf(script))),
        ),
      ),
    );
    this.list.value = this.name;
    const unsaved = this.workspace.unsaved.has(this.name);
    for (const id of ["rename", "delete"]) byId<HTMLButtonElement>(id).disabled = !this.own();
    byId("saved").textContent = unsaved ? "Not saved" : this.own() ? "Saved" : "Bundled";
    byId("saved").classList.toggle("bad", unsaved);
  }

  private askName(title: string, suggested: string, isNew: boolean): void {
    const [input, form] = [byId<HTMLInputElement>("name"), byId<HTMLFormElement>("name-form")];
    const chosen = () => `${input.value.trim().replace(/\.lua$/, "")}.lua`;
    byId("name-title").textContent = title;
    byId("name-kind").hidden = !isNew;
    input.value = suggested.replace(/\.lua$/, "");
    input.oninput = () => {
      const valid = isScriptName(chosen()) && /^\p{L}/u.test(chosen());
      const taken = this.workspace.has(chosen()) ? "There is a script of that name already." : "";
      input.setCustomValidity(valid ? taken : "Start the name with a letter, and leave out quotes and backslashes.");
    };
    input.dispatchEvent(new Event("input"));
    form.onsubmit = () => {
      if (isNew) return this.run(`new ${new FormData(form).get("kind")} ${quoted(chosen())}`);
      const old = this.name;
      this.open(this.workspace.add(chosen(), this.editor.text()));
      if (!this.workspace.unsaved.has(this.name)) this.workspace.write(old, null, "page");
    };
    byId<HTMLDialogElement>("name-dialog").showModal();
    input.select();
  }

  /** Takes in scripts, and other files such as a saved tournament or a class's zip. None replaces a file. */
  private async upload(chooser: HTMLInputElement): Promise<void> {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    for (const file of files) {
      const name = file.name.replace(/\.lua(\.txt)?$/i, ".lua");
      if (file.size > largestUpload) warn(`${name} is too large: the limit is ${largestUpload >> 20} MiB.`);
      else if (isScript(name)) this.open(this.workspace.add(name, await readText(file)));
      else {
        this.workspace.add(name, new Uint8Array(await file.arrayBuffer()));
        showTab("results");
      }
    }
  }
}

/** Unlike File.text, a FileReader heeds the byte order mark of UTF-16. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
