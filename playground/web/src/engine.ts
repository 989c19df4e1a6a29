import type { FromWorker, ToWorker } from "./protocol.ts";

/** The reason why a job has no answer if it was stopped, or another took its place. */
export class Stopped extends Error {}

interface Job {
  message: ToWorker;
  resolve(text: string): void;
  reject(reason: Error): void;
}

/** After this many milliseconds, a job that nobody waits for is stopped. Until then, finishing it is quicker than a new worker. */
const patience = 1000;

/** An Engine runs jobs in a worker, and cares only for the latest. */
export class Engine {
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job | undefined;
  #timer: number | undefined;

  constructor(readonly program?: WebAssembly.Module) {}

  ask(message: ToWorker): Promise<string> {
    this.#running?.reject(new Stopped());
    this.#waiting?.reject(new Stopped());
    return new Promise((resolve, reject) => {
      this.#waiting = { message, resolve, reject };
      if (this.#running) {
        this.#timer ??= window.setTimeout(() => this.#end(new Stopped()), patience);
      } else {
        this.#next();
      }
    });
  }

  stop(): void {
    this.#waiting?.reject(new Stopped());
    this.#waiting = undefined;
    if (this.#running) {
      this.#end(new Stopped());
    }
  }

  #end(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.reject(reason);
    this.#next();
  }

  #next(): void {
    window.clearTimeout(this.#timer);
    [this.#running, this.#waiting, this.#timer] = [this.#waiting, undefined, undefined];
    if (this.#running) {
      this.#worker ??= this.#spawn();
      this.#worker.postMessage(this.#running.message);
    }
  }

  #spawn(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("failure" in data) {
        this.#end(new Error(data.failure));
      } else {
        this.#running?.resolve(data.text);
        this.#next();
      }
    };
    worker.onerror = (event) => this.#end(new Error(event.message || "the worker could not start"));
    if (this.program) {
      worker.postMessage({ program: this.program } satisfies ToWorker);
    }
    return worker;
  }
}

export async function download(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`${name}: ${response.status} ${response.statusText}`);
  }
  return response;
}

/** Downloads and compiles the program. The total is 0 if the server does not tell it. */
export async function loadProgram(onProgress: (bytes: number, total: number) => void): Promise<WebAssembly.Module> {
  const response = await download("program.bin");
  const total = Number(response.headers.get("Content-Length"));
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      bytes += chunk.length;
      onProgress(bytes, total);
      controller.enqueue(chunk);
    },
  });
  const code = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}
