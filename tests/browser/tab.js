// The built site in a real browser, and the native game beside it. scripts/web-test sets the three paths.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/**
 * @typedef {{ tick: number, won: boolean, stones: number[][], people: { group: number, feet: number[] }[] }} Run
 * @typedef {{ graphics: string, title: string, frames: number, run: Run }} State
 */

const { CHROMIUM = "", SARSEN = "", SITE = "" } = process.env;
/** Only so that a failure does not hang. */
const PATIENCE_MS = 300_000;
/** With no graphics card, both WebGL and WebGPU are drawn in software. */
const FLAGS = ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-quic"];
export const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];
export const SMALL = { viewport: { width: 640, height: 360 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/** One stone, 6 m straight ahead of its target. */
export const YARD = readFileSync(new URL("../suite/replay/formats/version-1.toml", import.meta.url), "utf8");

/** Screenshots and downloads stay here, to be looked at. */
export const OUT = join(SITE, "..", "browser");
mkdirSync(OUT, { recursive: true });

/** The native game's standard output. @type {(...args: string[]) => string} */
export const native = (...args) => execFileSync(SARSEN, args, { encoding: "utf8", stdio: "pipe" });

/** Serves the site as scripts/web does, and starts a browser. */
export async function launch(/** @type {string[]} */ flags = []) {
  const command = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", SITE, "0"];
  const server = spawn("python3", command, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const baseURL = `http://127.0.0.1:${/port (\d+)/.exec(await once(server.stdout, "data").then(String))?.[1]}`;
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: [...FLAGS, ...flags] });
  return {
    origin: baseURL,
    /** A tab with empty storage. Any before it are closed, since each keeps drawing. */
    async tab(/** @type {import("playwright-core").BrowserContextOptions} */ options = SMALL) {
      await Promise.all(browser.contexts().map((context) => context.close()));
      const context = await browser.newContext({ baseURL, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      return new Tab(await context.newPage());
    },
    close: () => browser.close().finally(() => server.kill()),
  };
}

export class Tab {
  /** What the game has warned the player of. @type {string[]} */
  warnings = [];
  /** @type {string[]} */
  errors = [];

  constructor(/** @type {Page} */ page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "warning") this.warnings.push(message.text());
      if (message.type() === "error") this.errors.push(message.text());
    });
  }

  async open(query = "") {
    await this.page.goto(`/${query}`);
    await this.until(() => this.page.locator("#cover").isHidden());
    await this.frames(2);
    return this;
  }

  /** @returns {Promise<State>} */
  state = () => this.page.evaluate("sarsen.state()");

  /** Fails as soon as the page has an error. @param {() => unknown} isSo */
  async until(isSo) {
    for (const start = Date.now(); !(await isSo()); await this.page.waitForTimeout(20)) {
      assert.deepEqual(this.errors, []);
      assert(Date.now() - start < PATIENCE_MS, `it never came to be that ${isSo}`);
    }
  }

  /** @param {(state: State) => unknown} isSo */
  shows = (isSo) => this.until(async () => isSo(await this.state()));

  /** @param {RegExp} words */
  warns = (words) => this.until(() => this.warnings.some((warning) => words.test(warning)));

  async frames(/** @type {number} */ count) {
    const { frames } = await this.state();
    await this.shows((state) => state.frames >= frames + count);
  }

  async ticks(/** @type {number} */ count) {
    const { tick } = (await this.state()).run;
    await this.shows(({ run }) => run.tick >= tick + count);
  }

  /** Waits until a level's clock runs. */
  async playing() {
    await this.shows(({ run }) => run?.tick > 30);
    return this.state();
  }

  /** Waits until frames pass and the level's clock does not. */
  async standsStill() {
    await this.until(async () => {
      const { tick } = (await this.state()).run;
      await this.frames(5);
      return (await this.state()).run.tick === tick;
    });
  }

  /** One at a time, as a menu takes them. */
  async press(/** @type {string[]} */ ...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /** Each file is its name and its contents. */
  async drop(/** @type {[string, string | Buffer][]} */ ...files) {
    const packed = files.map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((packed) => {
      const transfer = new DataTransfer();
      for (const [name, text] of packed) {
        transfer.items.add(new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name));
      }
      return transfer;
    }, packed);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** A stored file's text. @returns {Promise<string>} */
  file(/** @type {string} */ path) {
    return this.page.evaluate(`import("./files.js").then((files) => new TextDecoder().decode(files.read("${path}")))`);
  }

  /** @returns {Promise<string[]>} */
  paths = () => this.page.evaluate(`import("./files.js").then((files) => files.paths())`);

  /** Of each stored recording. @returns {Promise<{ matches: boolean, ticks: number, won: boolean }[]>} */
  verdicts() {
    return this.page.evaluate(`import("./files.js").then(({ paths, read }) =>
      paths().filter((path) => path.startsWith("/recordings/")).map((path) => sarsen.verify(read(path))))`);
  }

  picture = (/** @type {string} */ name) => this.page.screenshot({ path: join(OUT, `${name}.png`) });
}
