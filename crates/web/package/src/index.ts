// The package, for browsers and bundlers.

import { type Wasm, start } from "./binding.js";
import { type Engine, engine } from "./engine.js";

export type { Wasm } from "./binding.js";
export type { Engine, GenerateOptions, Puzzle, ReadOptions } from "./engine.js";
export type {
  Audit,
  Candidate,
  Check,
  Clue,
  Count,
  Explanation,
  Hint,
  Level,
  Link,
  Place,
  Position,
  Rating,
  Solution,
  Step,
  Unit,
} from "./protocol.js";

/** The engine, once its WebAssembly has loaded. */
export async function load(
  wasm: Wasm = new URL("../wasm/whole.wasm", import.meta.url),
): Promise<Engine> {
  await start(wasm);
  return engine;
}
