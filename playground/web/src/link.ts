// The fragment of the address holds the whole state, as JSON that is compressed and then written in base64url. No server sees it.

import type { Experiment } from "./protocol.ts";

export const views = ["diff", "result", "graph", "reasons", "output"] as const;

export type View = (typeof views)[number];

/** What is looked at. Without a step, that is the last. */
export interface Focus {
  view: View;
  step: number | undefined;
  alone: boolean;
}

export type State = Experiment & Focus;

const version = "1.";

/** A short link can stand for a vast text. */
const mostBytes = 4 << 20;

export async function encode(state: State): Promise<string> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > mostBytes) {
    throw new Error("a link can hold at most 4 MiB");
  }
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return version + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the fragment is not one that {@link encode} could have made. */
export async function decode(fragment: string): Promise<State> {
  if (!fragment.startsWith(version)) {
    throw new Error("unknown version");
  }
  const binary = atob(fragment.slice(version.length).replaceAll("-", "+").replaceAll("_", "/"));
  const compressed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > mostBytes) {
        throw new Error("too large");
      }
      controller.enqueue(chunk);
    },
  });
  const json = compressed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const given: Partial<Record<keyof State, unknown>> = await new Response(json).json();
  const text = (value: unknown) => (typeof value === "string" ? value : "");
  return {
    ir: text(given.ir),
    rules: text(given.rules),
    pipeline: text(given.pipeline),
    call: text(given.call),
    view: views.find((view) => view === given.view) ?? "diff",
    step: typeof given.step === "number" && given.step >= 0 ? Math.floor(given.step) : undefined,
    alone: given.alone === true,
  };
}
