import { instance, type Viz } from "@viz-js/viz";
import type { FromWorker, ToWorker } from "./protocol.ts";

// Go's wasm_exec.js defines the class, and the running program the function.
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare function gomlirAnswer(request: string, reply: (answer: string) => void): void;
declare function importScripts(url: string): void;

let started: Promise<void> | undefined;
let graphviz: Promise<Viz> | undefined;

function reply(message: FromWorker): void {
  self.postMessage(message);
}

function fail(reason: unknown): void {
  reply({ failure: reason instanceof Error ? reason.message : String(reason) });
}

async function start(program: WebAssembly.Module): Promise<void> {
  importScripts("wasm_exec.js");
  const go = new Go();
  const running = go.run(await WebAssembly.instantiate(program, go.importObject));
  running.then(() => fail("it may have run out of memory"), fail);
}

async function draw(graph: string): Promise<string> {
  graphviz ??= instance();
  return (await graphviz).renderString(graph, {
    format: "svg",
    graphAttributes: { bgcolor: "transparent", ranksep: 0.4 },
    nodeAttributes: { fontname: "Courier", fontsize: 9 },
  });
}

async function handle(message: ToWorker): Promise<void> {
  if ("program" in message) {
    started = start(message.program);
  } else if ("graph" in message) {
    reply({ text: await draw(message.graph) });
  } else {
    await started;
    gomlirAnswer(message.request, (text) => reply({ text }));
  }
}

self.onmessage = (event: MessageEvent<ToWorker>) => handle(event.data).catch(fail);
