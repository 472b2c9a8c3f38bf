// The Web Worker in which nimlab runs. It gives the Go program a disk and a line to the page, and nothing else.
import "wasm_exec";
import type { FromEngine, ToEngine } from "../protocol";
import { Disk, flags, normalize } from "./disk";
import { Outbox } from "./outbox";

const disk = new Disk();
const outbox = new Outbox((batch) => {
  // Files are copied to the page whenever the program comes to rest, and not at every write.
  const resting = batch.some((message) => ["read", "edit", "ended"].includes(message.type));
  const files = resting ? disk.takeChanges().map(([name, contents]): FromEngine => ({ type: "file", name, contents })) : [];
  postMessage(batch.toSpliced(-1, 0, ...files)); // before the message at which it rests
});

/** What Go's runtime wrote as it died. */
let lastWords = "";
const decoders = [new TextDecoder(), new TextDecoder()];

function write(descriptor: number, bytes: Uint8Array, offset: number, length: number, at: number | null): number {
  const decoder = decoders[descriptor - 1];
  if (!decoder) return disk.write(descriptor, bytes, offset, length, at);
  outbox.add({ type: "output", text: decoder.decode(bytes, { stream: true }), error: descriptor === 2 });
  return length;
}

/** Turns a function into one of Node's fs, whose last argument takes the error or the result. */
function withCallback(operation: (...given: never[]) => unknown) {
  return (...given: unknown[]) => {
    const done = given.pop() as (error: unknown, result?: unknown) => void;
    let result: unknown;
    try {
      result = operation.apply(disk, given as never[]);
    } catch (error) {
      return done(error);
    }
    done(null, result);
  };
}

const byPath = ["open", "stat", "lstat", "readlink", "readdir", "mkdir", "rename", "unlink", "rmdir"] as const;
const byDescriptor = ["read", "fstat", "fchmod", "fsync", "close"] as const;

// wasm_exec has made these, with every operation failing.
const node = globalThis as unknown as Record<"fs" | "process" | "path", Record<string, unknown>>;
for (const name of [...byPath, ...byDescriptor]) node.fs[name] = withCallback(disk[name]);
Object.assign(node.fs, {
  write: withCallback(write),
  constants: flags,
  writeSync(_descriptor: number, bytes: Uint8Array) {
    if (lastWords.length < 1000) lastWords += new TextDecoder().decode(bytes);
  },
});
Object.assign(node.process, { cwd: () => "/" });
Object.assign(node.path, { resolve: (path: string) => `/${normalize(path)}` });

async function run(program: WebAssembly.Module): Promise<void> {
  const go = new Go();
  await go.run(await WebAssembly.instantiate(program, go.importObject));
}

let takePNG: (bytes: Uint8Array | null) => void;

/** The Go program finds this as nimlabPage. */
const page = {
  /** The engine sets this to take messages. Until then they wait. */
  receive: undefined as ((json: string) => void) | undefined,
  send(json: string): void {
    const message: FromEngine = JSON.parse(json);
    outbox.add(message);
    if (message.type === "ready") passOn();
  },
  /** A worker cannot draw an SVG, so the page does. */
  rasterize(text: string, done: typeof takePNG): void {
    takePNG = done;
    outbox.add({ type: "rasterize", text });
  },
};
Object.assign(globalThis, { nimlabPage: page });

const forTheEngine: ToEngine[] = [];

function passOn(): void {
  while (page.receive && forTheEngine.length > 0) page.receive(JSON.stringify(forTheEngine.shift()));
}

function end(error?: unknown): void {
  outbox.add({ type: "ended", why: lastWords.split("\n")[0] || String(error ?? "") });
}

addEventListener("error", (event) => {
  event.preventDefault();
  end(event.message);
});

addEventListener("message", ({ data: message }: MessageEvent<ToEngine>) => {
  if (message.type === "start") {
    run(message.program).then(() => end(), end);
  } else if (message.type === "drawn") {
    outbox.drawn();
  } else if (message.type === "png") {
    takePNG(message.bytes);
  } else if (message.type === "file") {
    disk.put(message.name, typeof message.contents === "string" ? new TextEncoder().encode(message.contents) : message.contents);
  } else {
    forTheEngine.push(message);
    passOn();
  }
});
