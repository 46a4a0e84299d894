// The modules that web/build-playground.js provides.

/** What wasm-bindgen writes for src/lib.rs. */
declare module "built:engine" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export class Folder {
    add(name: string, bytes: Uint8Array): void;
    answer(request: string): string;
    free(): void;
  }
}

/** The script of engine/worker.ts. */
declare module "built:worker" {
  const script: string;
  export default script;
}

/** The specs in problems/. The first file of each is the spec, and the others are those that it names. */
declare module "built:examples" {
  const examples: { path: string; title: string; files: { name: string; text: string }[] }[];
  export default examples;
}

declare module "brotli-dec-wasm/web/bg.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
