// Answers one request at a time.

import { call, start } from "../../package/src/binding";
import { causeOf } from "../words";
import type { FromWorker, ToWorker } from "./protocol";

function send(message: FromWorker): void {
  self.postMessage(message);
}

async function answer({ module, name, request, file }: ToWorker): Promise<unknown> {
  await start(module);
  const input = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  return call(name, request as never, input, (progress) => send({ progress }));
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  answer(data).then(
    (value) => send({ answer: value }),
    (error: unknown) => send({ error: causeOf(error) }),
  );
});
