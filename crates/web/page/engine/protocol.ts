// What passes between the page and its workers. The requests themselves are the package's.

import type { Place, Requests } from "../../package/src/protocol";

export type * from "../../package/src/protocol";

export interface ToWorker {
  module: WebAssembly.Module;
  name: keyof Requests;
  request: unknown;
  file: Blob | undefined;
}

export type FromWorker = { progress: unknown } | { answer: unknown } | { error: string };

export function cellAt([row, column]: Place, order: number): number {
  return (row - 1) * order + column - 1;
}
