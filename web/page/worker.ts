// Runs the library away from the page, so that no search can freeze it.

import init, { run } from "../target/bound/undice.js";
import type { FromWorker, ToWorker } from "./jobs";

let ready: Promise<unknown> | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, {
  reportProgress: (found: number, fraction: number | undefined) => send({ progress: { found, fraction } }),
  reportDice: (dice: string) => send({ progress: { dice } }),
});

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("wasm" in data) ready = init({ module_or_path: data.wasm });
    await ready;
    if (!("job" in data)) return;
    send(JSON.parse(run(data.job, data.input)) as FromWorker);
  } catch (error) {
    send({ crash: String(error) });
  }
};
