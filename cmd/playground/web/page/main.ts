// The page. It shows what the engine sends, and turns clicks into the lines that a user could have typed.
import type { FromEngine, ToEngine } from "../protocol";
import { BoardView } from "./board";
import { byId, make, onClick, reasonOf, warn } from "./dom";
import { Engine, fetchEngine } from "./engine";
import { readLink, type Shared, workspaceOf } from "./link";
import { fillMenus, setUpMenus } from "./menus";
import { Prompt } from "./prompt";
import { Results, rasterize } from "./results";
import { Scripts } from "./scripts";
import { offerLink, openShareDialog } from "./sharing";
import { setUpTabs, showTab } from "./tabs";
import { Transcript } from "./transcript";
import { home, Workspace } from "./workspace";

/** By its path, so that no script of the user's can stand in for it and run at every reload. */
const openingGame = "play scripts/smart_ai.lua";

class Playground {
  private readonly transcript = new Transcript();
  private readonly engine = new Engine(
    () => [this.columns(), ...[...this.workspace.files.keys()].map((name) => this.file(name))],
    (batch) => this.receive(batch),
  );
  private readonly prompt = new Prompt(this.engine, this.transcript);
  private readonly board = new BoardView((text) => this.engine.send({ type: "line", text }));
  private readonly results: Results;
  private readonly scripts: Scripts;
  /** The last line at the prompt, and the last that drew a board. */
  private statement = "";
  private game = "";
  private hasDrawn = false;
  private offered = "";
  /** The opening game does not take the user away from a tab that they chose while it loaded. */
  private mayChangeTab = false;

  constructor(private readonly workspace: Workspace) {
    this.results = new Results(workspace);
    this.scripts = new Scripts(workspace, this.engine, this.run);
    fillMenus(this.run);
    workspace.followOtherTabs();
    workspace.onChange((name, author) => author === "engine" || this.engine.send(this.file(name)));
    new ResizeObserver(() => this.engine.send(this.columns())).observe(byId("scroller"));
    addEventListener(
      "beforeunload",
      (event) => workspace.unsaved.size + this.results.notDownloaded.size > 0 && event.preventDefault(),
    );
    onClick("again", () => this.run(this.game || openingGame));
    onClick("swap", () => this.run("again"));
    onClick("share", () => {
      const editing = document.body.dataset.tab === "editor" && this.scripts.own();
      const suggested = editing && !this.statement.includes(this.scripts.word()) ? `play ${this.scripts.word()}` : this.statement;
      openShareDialog(workspace, editing || undefined, suggested);
    });
  }

  readonly run = (command: string): void => {
    this.mayChangeTab = true;
    this.engine.stop(command);
    if (command.startsWith("learn")) this.prompt.focus();
  };

  async start(program: Promise<WebAssembly.Module>, shared: Shared | undefined): Promise<void> {
    if (shared) {
      offerLink(shared, this.workspace, this.run);
      if (this.scripts.own()) showTab("editor");
    } else {
      this.engine.stop(openingGame);
    }
    this.engine.start(await program);
  }

  private columns(): ToEngine {
    return { type: "columns", columns: this.transcript.columns() };
  }

  private file(name: string): ToEngine {
    return { type: "file", name, contents: this.workspace.files.get(name) ?? null };
  }

  private receive(batch: FromEngine[]): void {
    for (const message of batch) this.handle(message);
    this.transcript.follow();
  }

  private handle(message: FromEngine): void {
    switch (message.type) {
      case "ready":
        byId("loading").hidden = true;
        break;
      case "output":
        this.transcript.print(message.text, message.error);
        this.board.hear(message.text);
        this.scripts.findProblem(message.text);
        break;
      case "read":
        this.prompt.read(message.prompt, message.wanted);
        this.board.setMovable(message.wanted === "move");
        if (this.hasDrawn) this.board.tellStory();
        break;
      case "echo":
        if (message.wanted === "statement") {
          this.mayChangeTab ||= this.statement !== "" || message.text !== openingGame;
          [this.statement, this.hasDrawn, this.offered] = [message.text, false, ""];
        }
        this.transcript.echo(message.prompt, message.text);
        this.prompt.work();
        this.board.setMovable(false);
        this.board.forgetStory();
        break;
      case "clear":
        this.transcript.clear();
        break;
      case "remember":
        this.prompt.remember(message.text);
        break;
      case "progress":
        this.prompt.showProgress(message.text, message.done, message.total);
        break;
      case "board":
        if (!this.hasDrawn && this.mayChangeTab) showTab("board");
        if (!this.hasDrawn) this.board.begin(/^\s*learn/i.test(this.statement));
        this.hasDrawn = true;
        if (this.statement.trim() !== "again") this.game = this.statement;
        this.board.show(message.board);
        break;
      case "picture":
        this.offer(`Picture: ${message.title}`, message.text, () => this.results.showPicture(message.title, message.text));
        break;
      case "report":
        this.offer("Report", message.text, () => this.results.showReport(message.text));
        break;
      case "rasterize":
        void rasterize(message.text).then((bytes) => this.engine.send({ type: "png", bytes }));
        break;
      case "edit":
        this.scripts.edit(message.name);
        break;
      case "file":
        this.takeFile(message.name, message.contents);
        break;
      case "ended":
        this.ended(message.why);
        break;
    }
  }

  /** Shows a result, and leaves a button in the transcript that shows it again. */
  private offer(label: string, contents: string, show: () => void): void {
    if (contents === this.offered) return; // it was written to several files
    this.offered = contents;
    this.transcript.note(make("button", { onclick: show }, label));
    show();
  }

  private takeFile(name: string, contents: Parameters<Workspace["write"]>[1]): void {
    const written = this.workspace.write(name, contents, "engine");
    if (/^\s*new\s/i.test(this.statement) && this.workspace.scripts().includes(written)) this.scripts.edit(written);
  }

  private ended(why: string): void {
    if (document.body.dataset.wanted === undefined) {
      cannotStart(why);
      return;
    }
    this.transcript.note(`nimlab starts again${why && ` (${why})`}. The prompt's variables are gone, and your scripts are kept.`);
  }
}

function cannotStart(why: string): void {
  byId("loading").hidden = true;
  warn(`nimlab could not start: ${why}. Reload the page to try again.`);
}

async function main(): Promise<void> {
  const program = fetchEngine((share) => {
    byId<HTMLProgressElement>("loaded").value = share;
  });
  setUpTabs();
  setUpMenus();
  addEventListener("hashchange", () => location.reload());
  const shared = location.hash ? await readLink(location.hash).catch((error) => void warn(reasonOf(error))) : undefined;
  const workspace = shared ? new Workspace(workspaceOf(location.hash), shared.scripts) : new Workspace(home);
  await new Playground(workspace).start(program, shared);
}

main().catch((error) =>
  cannotStart(location.protocol === "file:" ? "it must come from a web server, not a file" : reasonOf(error)),
);
