// The one way into the WebAssembly. Both the package's calls and the page's workers go through it.

import init, { run } from "../wasm/binding.js";
import type { Requests } from "./protocol.js";

/** A `WebAssembly.Module`, its bytes, or their address. Not every project has the types for those. */
export type Wasm = object | string;

const decoder = new TextDecoder();

/** Only the first call that succeeds has any effect. */
export async function start(wasm: Wasm): Promise<void> {
  await init({ module_or_path: wasm });
}

/** Answers one request. Reading takes a `file`, and printing a font in its place. */
export function call<Name extends keyof Requests>(
  name: Name,
  request: Requests[Name][0],
  file: Uint8Array = new Uint8Array(),
  onProgress?: (progress: Requests[Name][2]) => void,
): Requests[Name][1] {
  const report = (json: string): void => onProgress?.(JSON.parse(json) as Requests[Name][2]);
  try {
    const answer = run(JSON.stringify({ [name]: request }), file, report);
    const isPdf = name === "sheet" || name === "booklet";
    return (isPdf ? answer : JSON.parse(decoder.decode(answer))) as Requests[Name][1];
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError;
    const cause = isTrap ? "this needs more memory than is allowed here" : String(error);
    throw new Error(cause, { cause: error });
  }
}
