import type { Contents } from "../protocol";
import { warn } from "./dom";
import { store, stored, storedKeys, textOf } from "./storage";

/** The workspace of the user's own scripts. Each link has another, so that its code can neither read nor change them. */
export const home = "home";

/** `new` writes this for editors outside the browser. */
const annotations = /(^|\/)types\/nimlab\.lua$/;

export const isScript = (name: string): boolean => name.endsWith(".lua") && !annotations.test(name);

/** The engine remembers here which lessons are done. */
const isState = (name: string) => name.startsWith(".state/");

function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Who changed a file. */
export type Author = "editor" | "engine" | "page";

/**
 * The files that nimlab sees. Scripts are saved in the browser at every change, each under a key
 * of its own, and other tabs follow. Other files last as long as the page.
 */
export class Workspace {
  readonly files = new Map<string, Contents>();
  /** The scripts whose present text could not be saved. */
  readonly unsaved = new Set<string>();
  /** What was stored for each script when this tab last looked. */
  private readonly seen = new Map<string, string | null>();
  private readonly listeners: ((name: string, author: Author) => void)[] = [];
  private readonly prefix: string;

  /** `originals` are a link's scripts, which are stored only once they are changed. */
  constructor(name: string, originals: Record<string, string> = {}) {
    this.prefix = `nimlab/scripts/${name}/`;
    for (const [name, text] of Object.entries(originals)) this.files.set(name, text);
    for (const key of storedKeys(this.prefix)) this.load(key.slice(this.prefix.length));
  }

  /** Takes in what other tabs save, from now on. */
  followOtherTabs(): void {
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(this.prefix)) return;
      const name = key.slice(this.prefix.length);
      if (!this.unsaved.has(name)) this.load(name); // else the next save finds the conflict
    });
  }

  onChange(listener: (name: string, author: Author) => void): void {
    this.listeners.push(listener);
  }

  scripts(): string[] {
    return [...this.files.keys()].filter((name) => isScript(name) && this.text(name) !== undefined).sort();
  }

  /** The other files, such as pictures and saved tournaments. */
  others(): string[] {
    return [...this.files.keys()].filter((name) => this.text(name) === undefined && !annotations.test(name)).sort();
  }

  text(name: string): string | undefined {
    const contents = this.files.get(name);
    return typeof contents === "string" ? contents : undefined;
  }

  has(name: string): boolean {
    return this.files.has(name) || stored(this.prefix + name) !== null;
  }

  /** Returns the name itself if no file has it, and else one with a number. */
  freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.has(name); number++) name = wanted.replace(/(\.[^.]*)?$/, `_${number}$1`);
    return name;
  }

  /** Adds a file without replacing another, and returns its name. */
  add(wanted: string, contents: Contents): string {
    return this.write(this.files.get(wanted) === contents ? wanted : this.freeName(wanted), contents, "page");
  }

  /** Sets or, with null, removes a file. It returns the name, which is a new one if another tab has changed that script. */
  write(name: string, given: Contents | null, author: Author): string {
    if (!isScript(name) && !isState(name)) return this.set(name, given, author);
    const text = given instanceof Uint8Array ? decode(given) : given;
    if (text === undefined) {
      warn(`${name} is not UTF-8 text, so it is not saved. Download it from Results before you close the page.`);
      return this.set(name, given, author);
    }
    const key = this.prefix + name;
    if (stored(key) !== (this.seen.get(name) ?? null)) {
      this.load(name);
      if (text === null) return name;
      const copy = this.freeName(name);
      if (copy !== name) warn(`${name} was changed elsewhere, so your version is now ${copy}.`);
      return this.write(copy, text, "page");
    }
    const failure = store(key, text);
    this.seen.set(name, stored(key));
    if (failure && text !== null && isScript(name)) {
      this.unsaved.add(name);
      warn(`Your script is not saved, because this browser's storage ${failure}. Download it before you close the page.`);
    } else {
      this.unsaved.delete(name);
    }
    return this.set(name, text, author);
  }

  private set(name: string, contents: Contents | null, author: Author): string {
    if (contents === null) this.files.delete(name);
    else this.files.set(name, contents);
    for (const listener of this.listeners) listener(name, author);
    return name;
  }

  private load(name: string): void {
    const value = stored(this.prefix + name);
    const text = textOf(value);
    if (value !== null && text === undefined) {
      warn(`The saved script ${name} is damaged, or comes from a later nimlab. It is left as it is.`);
      return;
    }
    this.seen.set(name, value);
    this.unsaved.delete(name);
    this.set(name, text ?? null, "page");
  }
}
