// Runs the library away from the page, so that no search can freeze it.

import init, { run } from "../target/bound/undice.js";
import type { FromWorker, ToWorker } from "./jobs";

let ready: Promise<unknown> | undefined;
let permit = "";
let couldReadPermit = false;

function send(message: FromWorker): void {
  postMessage(message);
}

/**
 * A busy worker hears no messages, and a page on disk may not share memory with it. It can still see whether a blob
 * of the page's has been revoked. A browser that cannot read the blob at all must not stop every job.
 */
function mayGoOn(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", permit, false);
    request.send();
    return (couldReadPermit = true);
  } catch {
    return !couldReadPermit;
  }
}

Object.assign(globalThis, {
  reportProgress: (found: number, fraction: number | undefined) => {
    send({ progress: { found, fraction } });
    return mayGoOn();
  },
});

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("wasm" in data) ready = init({ module_or_path: data.wasm });
    await ready;
    if (!("job" in data)) return;
    permit = data.permit;
    send(JSON.parse(run(data.job, data.input)) as FromWorker);
  } catch (error) {
    send({ crash: String(error) });
  }
};
