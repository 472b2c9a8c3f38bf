// What cmd/playground supplies when it bundles the page.

/** The files that the page loads. Each name holds a hash of the contents, so that no cache mixes two builds. */
declare const SITE: { worker: string; engine: string; engineSize: number };

/** The builtins and the bundled scripts. */
declare const CATALOG: import("./protocol").Catalog;

/** Go's own support for WebAssembly, from the toolchain that builds the engine. It defines Go. */
declare module "wasm_exec";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
