// Runs one job at a time, in a worker.

import { decompress } from "brotli/decompress";
import { fromBase64 } from "./bytes";
import { byId } from "./dom";
import { Fault } from "./jobs";
import type { FromWorker, Input, Jobs, Output, Progress, ToWorker } from "./jobs";

declare const WORKER_SOURCE: string;

/** How long a job that is asked to stop has in which to give what it found. */
const GRACE_MS = 3000;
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
  /** The address of an empty blob, which the job reads now and then. It stops once that is gone. */
  permit: string;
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
      const running: Running = (this.running = { permit: URL.createObjectURL(new Blob()), reject });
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
          this.end();
          if ("done" in data) resolve(data.done as Output<Job>);
          else reject(new Fault(data.fault.cause, data.fault.fix, data.fault.place));
        };
        worker.postMessage({ job, input, permit: running.permit } satisfies ToWorker);
      };
      (wasm ??= unpackWasm()).then(start).catch((error: unknown) => this.crash(String(error)));
    });
  }

  /** Asks the job to end with what it has. If it does not, it is cancelled. */
  stop(): void {
    const running = this.running;
    if (!running) return;
    URL.revokeObjectURL(running.permit);
    setTimeout(() => this.running === running && this.cancel(), GRACE_MS);
  }

  /** Ends the job at once, with no result. */
  cancel(reason: Error = new Cancelled()): void {
    this.running?.worker?.terminate();
    this.running?.reject(reason);
    this.end();
  }

  private end(): void {
    if (this.running) URL.revokeObjectURL(this.running.permit);
    this.running = undefined;
  }

  private crash(detail: string): void {
    const fix = "try a smaller question, or a newer browser";
    this.cancel(new Fault(`undice stopped with no result, perhaps for want of memory (${detail})`, fix));
  }
}
