import { byId, describe, element } from "./dom.ts";
import { type Editor, Viewer } from "./editors.ts";
import { Engine, Stopped } from "./engine.ts";
import { type Focus, type View, views } from "./link.ts";
import type { Answer, Pane, Problem, Step } from "./protocol.ts";

const paneNames: Record<Pane, string> = { ir: "IR", rules: "Rules", pipeline: "Pipeline" };

export const noAnswer: Answer = { problems: [], steps: [], reasons: [], output: [] };

function sheet(view: View): HTMLElement {
  return byId(`${view}-view`, HTMLElement);
}

/** Results is the side of the page that shows an answer. */
export class Results {
  #steps: Step[] = [];
  #focus: Focus = { view: "diff", step: undefined, alone: false };
  readonly #slider = byId("step", HTMLInputElement);
  readonly #alone = byId("alone", HTMLInputElement);
  readonly #tabs = Array.from(byId("views", HTMLElement).querySelectorAll("input"));
  readonly #diff = new Viewer(sheet("diff"), "Diff");
  readonly #result = new Viewer(sheet("result"), "Result");
  readonly #painter = new Engine();

  constructor(
    readonly editors: Record<Pane, Editor>,
    readonly onFocus: () => void,
  ) {
    this.#slider.oninput = () => this.look({ step: this.#slider.valueAsNumber, alone: true });
    this.#alone.onchange = () => this.look({ alone: this.#alone.checked });
    for (const tab of this.#tabs) {
      tab.onchange = () => this.look({ view: views.find((view) => view === tab.value) ?? "diff" });
    }
  }

  get focus(): Focus {
    return this.#focus;
  }

  look(change: Partial<Focus>): void {
    this.#focus = { ...this.#focus, ...change };
    this.#showStep();
    this.onFocus();
  }

  show({ problems, steps, reasons, output }: Answer): void {
    this.#steps = steps;
    const marks = [...problems, ...reasons.flatMap((reason) => reason.remarks)];
    for (const [pane, editor] of Object.entries(this.editors)) {
      editor.mark(marks.filter((problem) => problem.pane === pane));
    }
    byId("problems", HTMLElement).replaceChildren(...problems.map((problem) => this.#item(problem)));

    const explanations = reasons.flatMap(({ summary, remarks }) => {
      const list = element("ul", "");
      list.append(...remarks.map((remark) => this.#item(remark)));
      return [element("h3", summary), list];
    });
    fill("reasons", explanations, "Where rules are applied one by one, this says why each did not apply to an op.");
    const sections = output.flatMap(({ title, text, failed }) => [element("h3", title), element("pre", text, failed ? "error" : "")]);
    fill("output", sections, "Run, Check and Differentiate write here.");
    this.#showStep();
  }

  #item({ pane, offset, severity, message }: Problem): HTMLLIElement {
    const item = element("li", "", severity);
    if (pane === "") {
      item.append(element("div", message, "place"));
    } else {
      const button = element("button", `${paneNames[pane]}, line ${this.editors[pane].lineAt(offset)}: ${message}`, "place");
      button.onclick = () => this.editors[pane].reveal(offset);
      item.append(button);
    }
    return item;
  }

  #showStep(): void {
    const { view, alone } = this.#focus;
    const last = Math.max(this.#steps.length - 1, 0);
    const number = Math.min(this.#focus.step ?? last, last);
    const step = this.#steps[number] ?? { title: "", ir: "", graph: "" };
    const title = this.#steps.length === 0 ? "" : last === 0 ? "Nothing was rewritten." : `Step ${number} of ${last}: ${step.title}`;

    for (const tab of this.#tabs) {
      tab.checked = tab.value === view;
    }
    for (const each of views) {
      sheet(each).hidden = each !== view;
    }
    byId("stepper", HTMLElement).hidden = view === "reasons" || view === "output";
    byId("step-title", HTMLElement).textContent = title;
    Object.assign(this.#slider, { max: last, value: number, disabled: last === 0, ariaValueText: title });
    Object.assign(this.#alone, { checked: alone, disabled: view !== "diff" });

    if (view === "diff") {
      this.#diff.show(step.ir, this.#steps[alone ? Math.max(number - 1, 0) : 0]?.ir, alone);
    } else if (view === "result") {
      this.#result.show(step.ir);
    } else if (view === "graph") {
      void this.#draw(step);
    }
  }

  async #draw({ graph, ir }: Step): Promise<void> {
    if (graph === "") {
      this.#painter.stop();
      fill("graph", [], ir === "" ? "" : "There are too many ops to draw.");
      return;
    }
    try {
      // As an image, the picture can run no script and follow no link, whatever text is in it.
      const svg = new Blob([await this.#painter.ask({ graph })], { type: "image/svg+xml" });
      const picture = Object.assign(element("img", ""), {
        src: URL.createObjectURL(svg),
        alt: "The ops, with an arrow from each value to its uses",
      });
      picture.onload = () => {
        URL.revokeObjectURL(picture.src);
        picture.style.minWidth = `${0.65 * picture.naturalWidth}px`; // Any smaller, it could not be read.
      };
      fill("graph", [picture], "");
    } catch (reason) {
      if (!(reason instanceof Stopped)) {
        fill("graph", [], `The graph could not be drawn: ${describe(reason)}`);
      }
    }
  }
}

function fill(view: View, children: HTMLElement[], otherwise: string): void {
  sheet(view).replaceChildren(...(children.length > 0 ? children : [otherwise]));
}
