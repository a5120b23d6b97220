// Runs one job at a time, in a worker.

import { decompress } from "brotli/decompress";
import { fromBase64 } from "./bytes";
import { byId } from "./dom";
import { Fault } from "./jobs";
import type { FromWorker, Input, Jobs, Output, Progress, ToWorker } from "./jobs";

declare const WORKER_SOURCE: string;

/** A worker never gives memory back, so one that has worked for longer than this is not used again. */
const SHORT_JOB_MS = 2000;

const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const idle: Worker[] = [];
let wasm: Promise<ArrayBuffer> | undefined;

/** Browsers unpack gzip themselves, but it would leave the page a quarter larger. */
async function unpackWasm(): Promise<ArrayBuffer> {
  // The page is drawn first.
  await new Promise((resolve) => setTimeout(resolve));
  return decompress(fromBase64(byId("wasm", HTMLScriptElement).text)).slice().buffer;
}

function newWorker(bytes: ArrayBuffer): Worker {
  const worker = new Worker(workerAddress);
  worker.postMessage({ wasm: bytes } satisfies ToWorker);
  return worker;
}

/** The job was ended, by the user or by a newer job. */
export class Cancelled extends Error {}

interface Running {
  reject: (reason: Error) => void;
  worker?: Worker;
}

export class Engine {
  private running?: Running;

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  /** Runs a job in place of any that is running. */
  run<Job extends keyof Jobs>(job: Job, input: Input<Job>): Promise<Output<Job>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const running: Running = (this.running = { reject });
      const start = (bytes: ArrayBuffer) => {
        if (this.running !== running) return;
        const [worker, started] = [(running.worker = idle.pop() ?? newWorker(bytes)), performance.now()];
        worker.onerror = (event) => this.crash(event.message);
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if (this.running !== running) return;
          if ("progress" in data) return this.onProgress?.(data.progress);
          if ("crash" in data) {
            this.crash(data.crash);
            return;
          }
          if (performance.now() - started < SHORT_JOB_MS) idle.push(worker);
          else worker.terminate();
          this.running = undefined;
          if ("done" in data) resolve(data.done as Output<Job>);
          else reject(new Fault(data.fault.cause, data.fault.fix, data.fault.place));
        };
        worker.postMessage({ job, input } satisfies ToWorker);
      };
      (wasm ??= unpackWasm()).then(start).catch((error: unknown) => this.crash(String(error)));
    });
  }

  /** A busy worker hears no messages, so it can only be ended by force, with no result. */
  cancel(reason: Error = new Cancelled()): void {
    this.running?.worker?.terminate();
    this.running?.reject(reason);
    this.running = undefined;
  }

  private crash(detail: string): void {
    const fix = "try a smaller question, or a newer browser";
    this.cancel(new Fault(`undice stopped with no result, perhaps for want of memory (${detail})`, fix));
  }
}
