// The last batch, kept in the browser so that a reload brings it back.

import type { Run, Source } from "../engine/protocol";

const VERSION = 1;
const [DATABASE, STORE, KEY] = ["grid", "batches", "last"];

export interface Batch {
  file: Blob;
  source: Source;
  notes: string[];
  /** They hold fewer records than `count` if it was stopped. */
  runs: Run[];
  count: number;
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function store(): Promise<IDBObjectStore> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE));
  return (await outcome(opening)).transaction(STORE, "readwrite").objectStore(STORE);
}

/** Keeps `batch`, or else forgets the last. It throws if the storage is full or switched off. */
export async function keepBatch(batch?: Batch): Promise<void> {
  // A dropped file may change on disk, so its bytes are copied.
  const saved = batch && { ...batch, version: VERSION, file: await batch.file.arrayBuffer() };
  await outcome((await store()).put(saved, KEY));
}

export async function keptBatch(): Promise<Batch | undefined> {
  const saved = Object(await outcome((await store()).get(KEY))) as Batch & { version?: number };
  return saved.version === VERSION ? { ...saved, file: new Blob([saved.file]) } : undefined;
}
