// The package for Node.js, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { type Engine, type Wasm, load as loadFrom } from "./index.js";

/** The engine, once its WebAssembly has loaded. */
export async function load(wasm?: Wasm): Promise<Engine> {
  return loadFrom(wasm ?? (await readFile(new URL("../wasm/whole.wasm", import.meta.url))));
}
