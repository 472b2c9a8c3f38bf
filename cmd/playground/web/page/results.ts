import { byId, download, make } from "./dom";
import { showTab } from "./tabs";
import type { Workspace } from "./workspace";

const addressOf = (svg: string) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

/** Turns an SVG into a PNG, or gives null. */
export async function rasterize(svg: string): Promise<Uint8Array | null> {
  const image = make("img", { src: addressOf(svg) });
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The results' tab: the latest picture or report, and the files that are not scripts. */
export class Results {
  /** The files that nimlab has written, and that would be lost with the page. */
  readonly notDownloaded = new Set<string>();
  private address = "";

  constructor(private readonly workspace: Workspace) {
    workspace.onChange((name, author) => {
      if (workspace.text(name) !== undefined) return;
      if (author === "engine" && workspace.others().includes(name)) this.notDownloaded.add(name);
      else this.notDownloaded.delete(name);
      this.listFiles();
    });
  }

  /** As an image, an SVG runs no script and loads nothing. */
  showPicture(title: string, svg: string): void {
    URL.revokeObjectURL(this.address);
    this.address = addressOf(svg);
    this.show(make("img", { src: this.address, alt: title }), "picture.svg", svg);
  }

  /** The frame has an origin of its own, so a report cannot reach this page. */
  showReport(html: string): void {
    const frame = make("iframe", { title: "Report", src: "report.html" });
    frame.sandbox.add("allow-scripts");
    frame.addEventListener("load", () => frame.contentWindow?.postMessage(html, "*"), { once: true });
    this.show(frame, "report.html", html);
  }

  private show(result: HTMLElement, name: string, contents: string): void {
    byId("result").replaceChildren(result);
    const button = byId("download-result");
    [button.hidden, button.textContent, button.onclick] = [false, `Download ${name}`, () => download(name, contents)];
    showTab("results");
  }

  private listFiles(): void {
    const buttons = this.workspace.others().map((name) => {
      const onclick = () => {
        download(name, this.workspace.files.get(name) ?? "");
        this.notDownloaded.delete(name);
      };
      return make("button", { onclick, ariaLabel: `Download ${name}` }, `↓ ${name}`);
    });
    byId("files").replaceChildren(...buttons);
    byId("files-note").hidden = buttons.length === 0;
  }
}
