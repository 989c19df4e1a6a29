import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

function setting(name: string, meaning: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`set ${name} to ${meaning}`);
  }
  return value;
}

function findChromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)) ?? setting("CHROMIUM", "the path of a Chromium");
}

const server = spawn(
  setting("PLAYGROUND", "the program gomlir-playground"),
  ["serve", "--port=0", setting("SITE", "the folder that it built")],
  {
    stdio: ["ignore", "pipe", "inherit"],
  },
);
let browser: Browser;
let home: string;

before(async () => {
  const [line]: Buffer[] = await once(server.stdout, "data");
  home = /http:\S+/.exec(String(line))?.[0] ?? "";
  const offline = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", ...offline] });
});

after(async () => {
  server.kill();
  await browser.close();
});

/** Returns a page that is not yet loaded. The test fails if that has an error, or asks another server for anything. */
export async function newPage(t: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ baseURL: home, viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(60_000);
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("request", (request) => request.url().includes(home) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    if (faults.length > 0) {
      throw new Error(faults.join("\n"));
    }
  });
  return context.newPage();
}

/** Saves a picture for a person to look at, if SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) {
    await page.waitForTimeout(300); // for the editors to measure their lines
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }
}
