import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { newPage, screenshot } from "./browser.ts";

/** Waits until an element has a text. */
async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

function pane(page: Page, name: string) {
  return page.getByRole("textbox", { name, exact: true });
}

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

function view(page: Page, name: string): Promise<void> {
  return page.locator("#views").getByText(name).click();
}

function link(state: object): string {
  return `/#1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

// Loading the program is the slow part, so the tests share two pages.

test("on a desktop", async (t) => {
  const page = await newPage(t, { permissions: ["clipboard-read", "clipboard-write"] });

  await t.test("the page shows progress until it has applied the first example", async () => {
    const held = new Promise<() => Promise<void>>((resolve) => page.route("**/program.bin", (route) => resolve(() => route.continue())));
    await page.goto("/");
    await shows(page, "#ir", "@scale");
    assert.ok(await page.getByRole("progressbar").isVisible());
    await (await held)();
    await shows(page, "#step-title", "Step 2 of 2: mul-pow2 on arith.muli");
    await shows(page, "#diff-view .cm-changedLine", "arith.shli");
    assert.ok(await page.getByRole("progressbar").isHidden());
    await screenshot(page, "first");
  });

  await t.test("it says why a rule did not apply, and draws the ops", async () => {
    await view(page, "Why not");
    await shows(page, "#reasons-view", "IR, line 8: 'mul-pow2' did not apply to 'arith.muli': 'is_pow2(c)' is false");
    await screenshot(page, "reasons");
    await view(page, "Graph");
    await page.waitForFunction(() => (document.querySelector<HTMLImageElement>("#graph-view img")?.naturalWidth ?? 0) > 100);
    await screenshot(page, "graph");
  });

  await t.test("an error stands in its pane until it is mended", async () => {
    await view(page, "Diff");
    await pane(page, "Rules").fill("a: arith.addi(x, 0) => nowhere");
    await shows(page, "#rules .cm-lintRange-error", "nowhere");
    await shows(page, "#problems", "Rules, line 1: ");
    await screenshot(page, "error");
    await pane(page, "Rules").fill("a: arith.addi(x, 0) => x\nten: arith.muli(x, 10) => arith.addi(arith.shli(x, 3), arith.shli(x, 1))");
    await shows(page, "#step-title", "Step 2 of 2: ten on arith.muli");
    assert.equal(await page.locator("#problems li, .cm-lintRange-error").count(), 0);
  });

  await t.test("the keyboard reaches the slider, steps and runs", async () => {
    await pane(page, "Pipeline").focus();
    for (let tabs = 0; (await page.locator("#step:focus").count()) === 0; tabs++) {
      assert.ok(tabs < 8);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Control+Enter");
    await shows(page, "#output-view", /The input56\s70\sThe result56\s70/);
    await view(page, "Diff");
    await page.locator("#step").press("ArrowLeft");
    await shows(page, "#step-title", "Step 1 of 2: a on arith.addi");
    await shows(page, "#diff-view .cm-deletedChunk", "%same = arith.addi");
  });

  await t.test("a link opens the same experiment at the same step, also in the dark on a narrow screen", async (t) => {
    await press(page, "Copy link");
    await shows(page, "#status", "The link is copied");
    const other = await newPage(t, { colorScheme: "dark", viewport: { width: 375, height: 700 } });
    await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await shows(other, "#step-title", "Step 1 of 2: a on arith.addi");
    for (const name of ["IR", "Rules"]) {
      assert.equal(await pane(other, name).innerText(), await pane(page, name).innerText());
    }
    assert.equal(await pane(other, "Call").inputValue(), "scale(7)");
    assert.equal(await other.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.equal(await other.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 28)");
    await other.locator("#diff-view").scrollIntoViewIfNeeded();
    await screenshot(other, "narrow");
  });

  await t.test("each of ten examples takes one click", async () => {
    const buttons = await page.locator("#examples button").all();
    assert.equal(buttons.length, 10);
    for (const button of buttons) {
      await button.click();
      await shows(page, "#step-title", /^Step [1-9]/);
      assert.equal(await page.locator("#problems").innerText(), "");
    }
  });

  await t.test("it checks and differentiates", async () => {
    await press(page, "A wrong rule");
    await press(page, "Check");
    await shows(page, "#output-view .error", "rule 'div-pow2' is wrong for i8");
    await screenshot(page, "check");
    await press(page, "A gradient");
    await press(page, "Differentiate");
    await shows(page, "#output-view", "d/d%arg1 = 0.8414709848078965");
  });

  await t.test("a program that never ends can be stopped", async () => {
    await pane(page, "IR").fill("func.func @f(%x: f64, %y: f64) {\n cf.br ^again\n^again:\n cf.br ^again\n}");
    await press(page, "Run");
    await press(page, "Stop");
    await shows(page, "#status", "Stopped");
    await press(page, "Canonicalize");
    await shows(page, "#step-title", "the pass cse");
  });

  await t.test("text from a link is only ever text", async () => {
    const markup = "<img src=x onerror=alert(1)><b id=made>";
    const ir = `"my.${markup}"() {a = "${markup}"} : () -> ()`;
    await page.goto(link({ ir, rules: `a: "${markup}"(`, pipeline: markup, call: "<b id=made>", view: markup, step: markup }));
    await shows(page, "#status", "2 errors");
    await shows(page, "#diff-view", markup);
    await press(page, "Run");
    await shows(page, "#output-view", "<b id=made>");
    await view(page, "Graph");
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>("#graph-view img")?.naturalWidth);
    assert.equal(await page.locator("#made, img[src=x]").count(), 0);
  });

  await t.test("a link that is cut short or vast is refused, and the panes stay", async () => {
    for (const bad of [link({ ir: "// cut short" }).slice(0, -5), link({ ir: " ".repeat(5 << 20) })]) {
      await press(page, "Canonicalize");
      await shows(page, "#step-title", "the pass cse");
      await page.goto(bad);
      await shows(page, "#problems", "The link cannot be read");
      await shows(page, "#ir", "@twice_the_square");
    }
  });
});
