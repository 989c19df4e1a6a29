import { byId, describe, element } from "./dom.ts";
import { Editor } from "./editors.ts";
import { download, Engine, loadProgram, Stopped } from "./engine.ts";
import { decode, encode, type State } from "./link.ts";
import type { Action, Answer, Experiment, Site } from "./protocol.ts";
import { noAnswer, Results } from "./results.ts";

/** Milliseconds from the last key to the work that it starts. */
const pause = 200;

const status = byId("status", HTMLElement);
const stopButton = byId("stop", HTMLButtonElement);
const examples = byId("examples", HTMLElement);
const call = byId("call", HTMLInputElement);
const editors = {
  ir: new Editor("ir", "Ops, such as a func.func", edited),
  rules: new Editor("rules", "Rules, such as add-zero: arith.addi(x, 0) => x", edited),
  pipeline: new Editor("pipeline", "Passes, such as canonicalize, cse", edited),
};
const results = new Results(editors, updateAddressSoon);
const engine = loadEngine();

let applyTimer: number | undefined;
let addressTimer: number | undefined;
/** Counts the requests, so that only the latest is shown. */
let requests = 0;

async function loadEngine(): Promise<Engine> {
  const progress = byId("progress", HTMLProgressElement);
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);
  try {
    const program = await loadProgram((bytes, total) => {
      status.textContent = bytes > total ? `Loading: ${megabytes(bytes)} MB` : `Loading: ${megabytes(bytes)} of ${megabytes(total)} MB`;
      if (bytes <= total) {
        progress.value = bytes / total;
      }
    });
    return new Engine(program);
  } finally {
    progress.hidden = true;
  }
}

function experiment(): Experiment {
  return { ir: editors.ir.text, rules: editors.rules.text, pipeline: editors.pipeline.text, call: call.value };
}

function edited(): void {
  requests++;
  examples.querySelector("[aria-current]")?.removeAttribute("aria-current");
  results.look({ step: undefined, alone: false });
  window.clearTimeout(applyTimer);
  applyTimer = window.setTimeout(() => act("apply"), pause);
}

async function act(action: Action): Promise<void> {
  window.clearTimeout(applyTimer);
  const request = ++requests;
  let answer = noAnswer;
  let outcome: string;
  try {
    const loaded = await engine;
    status.textContent = "Working…";
    stopButton.disabled = false;
    answer = JSON.parse(await loaded.ask({ request: JSON.stringify({ action, ...experiment() }) }));
    outcome = summary(answer);
  } catch (reason) {
    outcome = reason instanceof Stopped ? "Stopped" : `The program failed: ${describe(reason)}`;
  }
  if (request !== requests) {
    return;
  }
  status.textContent = outcome;
  stopButton.disabled = true;
  results.show(answer);
  if (action !== "apply" && answer.output.length > 0) {
    results.look({ view: "output" });
  }
}

function summary({ problems, steps }: Answer): string {
  const count = (n: number, thing: string) => `${n} ${thing}${n === 1 ? "" : "s"}`;
  const errors = problems.filter((problem) => problem.severity === "error").length;
  return errors > 0 ? count(errors, "error") : count(steps.length - 1, "step");
}

function open(state: State): void {
  editors.ir.text = state.ir;
  editors.rules.text = state.rules;
  editors.pipeline.text = state.pipeline;
  call.value = state.call;
  results.show(noAnswer);
  results.look({ view: state.view, step: state.step, alone: state.alone });
  void act("apply");
}

async function updateAddress(): Promise<void> {
  window.clearTimeout(addressTimer);
  history.replaceState(null, "", `#${await encode({ ...experiment(), ...results.focus })}`);
}

function updateAddressSoon(): void {
  window.clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => updateAddress().catch(noLink), pause);
}

function noLink(reason: unknown): void {
  status.textContent = `The address is out of date: ${describe(reason)}`;
}

async function share(): Promise<void> {
  await updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "The link is copied";
  } catch {
    status.textContent = "Copy the link from the address bar";
  }
}

async function openAddress(): Promise<void> {
  window.clearTimeout(addressTimer);
  try {
    open(await decode(location.hash.slice(1)));
  } catch {
    const message = "The link cannot be read. It may have been cut short.";
    results.show({ ...noAnswer, problems: [{ pane: "", offset: 0, severity: "error", message }] });
    await engine;
    status.textContent = "Ready";
  }
}

function exampleButton(example: Site["examples"][number]): HTMLButtonElement {
  const button = element("button", example.name);
  button.onclick = () => {
    open({ ...example, view: "diff", step: undefined, alone: false });
    button.ariaCurrent = "true";
  };
  return button;
}

async function start(): Promise<void> {
  const site: Site = await (await download("site.json")).json();
  document.title = `${site.name} playground`;
  byId("title", HTMLElement).textContent = document.title;
  const buttons = site.examples.map(exampleButton);
  examples.append(...buttons);
  if (location.hash.length > 1) {
    await openAddress();
  } else if (buttons[0]) {
    buttons[0].click();
  } else {
    await act("apply");
  }
}

function failedToLoad(reason: unknown): void {
  status.textContent = `The page could not be loaded: ${describe(reason)}`;
}

byId("actions", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  void act("run");
};
byId("check", HTMLElement).onclick = () => act("check");
byId("differentiate", HTMLElement).onclick = () => act("differentiate");
byId("share", HTMLElement).onclick = () => share().catch(noLink);
stopButton.onclick = async () => (await engine).stop();
call.oninput = updateAddressSoon;
window.onhashchange = () => openAddress().catch(failedToLoad);
window.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    void act("run");
  }
};
start().catch(failedToLoad);
