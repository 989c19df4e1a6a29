// What the page and its worker say to each other. The program's side of these types is in answer.go.

export type Pane = "ir" | "rules" | "pipeline";

export type Experiment = Record<Pane | "call", string>;

export type Action = "apply" | "run" | "check" | "differentiate";

export interface Site {
  name: string;
  examples: (Experiment & { name: string })[];
}

export interface Problem {
  pane: Pane | "";
  offset: number;
  severity: "error" | "warning" | "remark" | "note";
  message: string;
}

export interface Step {
  title: string;
  ir: string;
  graph: string;
}

export interface Answer {
  problems: Problem[];
  steps: Step[];
  reasons: { summary: string; remarks: Problem[] }[];
  output: { title: string; text: string; failed: boolean }[];
}

/** A worker gets the program first. It replies to each later message with a text: JSON for a request, and SVG for a graph. */
export type ToWorker = { program: WebAssembly.Module } | { request: string } | { graph: string };

export type FromWorker = { text: string } | { failure: string };
