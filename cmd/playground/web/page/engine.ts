import type { Answers, FromEngine, ToEngine } from "../protocol";

/** Milliseconds for which the engine may ignore Stop, in one long step, before it is ended. */
const patience = 3000;

/** nimlab, running in a worker. If it dies, or will not stop, another takes its place. */
export class Engine {
  private worker: Worker | undefined;
  private program: WebAssembly.Module | undefined;
  /** What was sent before the program had arrived. */
  private early: ToEngine[] = [];
  private readonly questions = new Map<number, (answer: never) => void>();
  private lastQuestion = 0;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private wasReady = false;

  /** `setting` gives the messages that a new engine needs first, such as the files. */
  constructor(
    private readonly setting: () => ToEngine[],
    private readonly receive: (batch: FromEngine[]) => void,
  ) {}

  start(program: WebAssembly.Module): void {
    [this.program, this.wasReady] = [program, false];
    this.worker = new Worker(SITE.worker);
    this.worker.onmessage = ({ data }: MessageEvent<FromEngine[]>) => this.take(data);
    this.worker.onerror = (event) => this.take([{ type: "ended", why: event.message ?? "the worker could not be loaded" }]);
    const start: ToEngine = { type: "start", program };
    for (const message of [...this.setting(), ...this.early.splice(0), start]) this.send(message);
  }

  send(message: ToEngine): void {
    if (this.worker) this.worker.postMessage(message);
    else this.early.push(message);
  }

  /** Stops what is running. With a command, runs that instead. */
  stop(command?: string): void {
    this.send(command === undefined ? { type: "stop" } : { type: "command", text: command });
    if (!this.wasReady) return;
    this.deadline ??= setTimeout(() => {
      this.take([{ type: "ended", why: "it was in a step that cannot be stopped" }]);
      if (command !== undefined) this.stop(command);
    }, patience);
  }

  ask<Question extends keyof Answers>(type: Question, text: string): Promise<Answers[Question]> {
    const id = ++this.lastQuestion;
    this.send({ type, id, text });
    return new Promise((resolve) => this.questions.set(id, resolve));
  }

  private take(batch: FromEngine[]): void {
    for (const message of batch) {
      if (message.type === "ready") this.wasReady = true;
      if (message.type === "read" || message.type === "ended") {
        clearTimeout(this.deadline);
        this.deadline = undefined;
      }
      if (message.type === "answer") {
        this.questions.get(message.id)?.(message.value as never);
        this.questions.delete(message.id);
      }
    }
    this.receive(batch);
    requestAnimationFrame(() => setTimeout(() => this.worker?.postMessage({ type: "drawn" })));
    if (!batch.some((message) => message.type === "ended")) return;
    this.worker?.terminate();
    this.worker = undefined;
    if (this.program && this.wasReady) this.start(this.program); // one that cannot start would fail for ever
  }
}

/**
 * Fetches and compiles the engine, and reports the share that has arrived. The file is
 * gzipped by the build, since not every host would compress it.
 */
export async function fetchEngine(progress: (share: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(SITE.engine);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${SITE.engine}`);
  let arrived = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(piece, next) {
      arrived += piece.length;
      progress(arrived / SITE.engineSize);
      next.enqueue(piece);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(program, { headers: { "Content-Type": "application/wasm" } }));
}
