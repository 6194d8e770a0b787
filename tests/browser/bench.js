// The browser's figures in docs/performance.md. They are processor time, which other programs hardly change.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { OUT, WEBGPU, launch, native } from "./tab.js";

/** @typedef {import("./tab.js").Tab} Tab */

const ROUNDS = 5;
const FRAMES = 40;

const say = (/** @type {string} */ what, /** @type {number} */ value) => console.log(`${what}: ${value.toFixed(1)}`);

/** Returns what reads the seconds worked by the page's thread, and by the process that draws. @param {Tab} tab */
async function meter({ page }) {
  const own = await page.context().newCDPSession(page);
  const whole = await page.context().browser()?.newBrowserCDPSession();
  await own.send("Performance.enable");
  return async () => ({
    game: (await own.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN,
    drawing: (await whole?.send("SystemInfo.getProcessInfo"))?.processInfo.find(({ type }) => type === "GPU")?.cpuTime ?? NaN,
  });
}

const site = process.env.SITE ?? "";
say("download, kB", readdirSync(site).reduce((sum, name) => sum + statSync(join(site, name)).size, 0) / 1000);

const [first] = native("levels").split("\n");
for (const flags of [[], WEBGPU]) {
  const browser = await launch(flags);
  const tab = await (await browser.tab({ viewport: { width: 1280, height: 720 } })).open(`?level=${first}`);
  await tab.press("Enter");
  const [{ graphics, frames }, read] = [await tab.playing(), await meter(tab)];
  const before = await read();
  await tab.page.waitForFunction(`sarsen.state().frames >= ${frames + FRAMES}`, null, { polling: 1000 });
  const [after, count] = [await read(), (await tab.state()).frames - frames];
  say(`${graphics}: the game's thread in a frame, ms`, ((after.game - before.game) * 1000) / count);
  say(`${graphics}: drawing a frame, ms`, ((after.drawing - before.drawing) * 1000) / count);
  await browser.close();
}

const browser = await launch();
const tab = await (await browser.tab()).open();
await tab.page.evaluate("requestAnimationFrame = () => 0");
const read = await meter(tab);
for (const level of [first, "busy"]) {
  const path = join(OUT, `${level}-bench.sarsen`);
  native("solve", level, "-o", path);
  await tab.page.evaluate(`void (globalThis.bytes = Uint8Array.fromBase64("${readFileSync(path, "base64")}"))`);
  const costs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [before, ticks] = [await read(), await tab.page.evaluate("sarsen.verify(bytes).ticks")];
    costs.push((((await read()).game - before.game) * 1e6) / Number(ticks));
  }
  say(`${level}: verifying a tick, µs`, costs.sort((a, b) => a - b)[ROUNDS >> 1]);
}
await browser.close();
