// Each request has a worker to itself, so none waits for another, and ending the worker cancels it.

import type { FromWorker, Requests, ToWorker } from "./protocol";

export { randomSeed } from "../../package/src/engine";

/** A position is checked while its verdict is sought, so this many are worth keeping warm. */
const MOST_IDLE = 2;

/** These need the whole module. The first view loads a smaller one, which cannot read or print. */
const RARE = new Set<keyof Requests>(["read", "survey", "sheet", "booklet"]);

/** A worker keeps the module that it started with. */
const idle: { worker: Worker; isWhole: boolean }[] = [];
const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** A file of the site did not load. Another try may succeed. */
export class LoadError extends Error {}

export async function load(name: string): Promise<Blob> {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok)
    throw new LoadError(`cannot load ${name}: ${response?.status ?? "no network"}`);
  return response.blob();
}

// Not every static host gives the type that streaming compilation needs.
function compile(name: string): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    load(name).then(async (it) => WebAssembly.compile(await it.arrayBuffer()));
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

interface Options<Progress> {
  signal?: AbortSignal;
  file?: Blob;
  onProgress?: (progress: Progress) => void;
}

export async function ask<Name extends keyof Requests>(
  name: Name,
  request: Requests[Name][0],
  { signal, file, onProgress }: Options<Requests[Name][2]> = {},
): Promise<Requests[Name][1]> {
  const needsWhole = RARE.has(name);
  const module = await compile(needsWhole ? "whole.wasm" : "first.wasm");
  signal?.throwIfAborted();
  const warm = idle.findLastIndex((it) => it.isWhole || !needsWhole);
  const { worker, isWhole } = (warm < 0 ? undefined : idle.splice(warm, 1)[0]) ?? {
    worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
    isWhole: needsWhole,
  };
  const ended = new AbortController();
  const listening = { signal: ended.signal };
  try {
    const answer = await new Promise((resolve, reject) => {
      const receive = ({ data }: MessageEvent<FromWorker>): void => {
        if ("answer" in data) resolve(data.answer);
        else if ("error" in data) reject(new Error(data.error));
        else onProgress?.(data.progress as Requests[Name][2]);
      };
      worker.addEventListener("message", receive, listening);
      worker.addEventListener(
        "error",
        () => reject(new LoadError("cannot start the solver")),
        listening,
      );
      signal?.addEventListener("abort", () => reject(signal.reason), listening);
      worker.postMessage({ module, name, request, file } satisfies ToWorker);
    });
    // WebAssembly never gives back the memory that a batch has taken.
    if (idle.length < MOST_IDLE && name !== "survey") idle.push({ worker, isWhole });
    else worker.terminate();
    return answer as Requests[Name][1];
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    ended.abort();
  }
}
