// Playing with keys, a mouse, a pad and thumbs, and what the page does around that.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, SMALL, WEBGPU, YARD, launch } from "./tab.js";

/** @typedef {import("./tab.js").Run} Run */

const browser = await launch();
after(browser.close);

/** Metres that a group's first person has gone. @type {(from: Run, to: Run, group: number) => number} */
function gone(from, to, group) {
  const [a, b] = [from, to].map((run) => run.people.find((person) => person.group === group)?.feet ?? []);
  return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

/** Counts what the game sends to the speakers. */
const LISTEN = `
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...args) {
    globalThis.speakers = this.context;
    globalThis.loudest = Math.max(globalThis.loudest ?? 0, ...this.buffer.getChannelData(0));
    return start.apply(this, args);
  };`;

test("a link opens its level, keys push the stone, and sound starts at the first press", async () => {
  const tab = await browser.tab();
  await tab.page.addInitScript(LISTEN);
  await tab.open("?level=crowd");
  assert.equal((await tab.state()).title, await tab.page.title());
  assert.match((await tab.state()).graphics, /\(gl\)/);
  const { run: start } = await tab.playing();
  assert.equal(await tab.page.evaluate("globalThis.speakers"), undefined);
  for (const key of ["w", "ArrowUp"]) await tab.page.keyboard.down(key);
  await tab.shows(({ run }) => run.stones[0][2] < start.stones[0][2] - 1);
  await tab.until(() => tab.page.evaluate(`speakers.state === "running" && loudest > 0.01`));
});

test("it is drawn with WebGPU where there is one", async (t) => {
  const other = await launch(WEBGPU);
  t.after(other.close);
  const tab = await (await other.tab()).open("?level=crowd");
  assert.match((await tab.state()).graphics, /webgpu/);
  await tab.playing();
  await tab.picture("webgpu");
  assert.deepEqual(tab.warnings.filter((warning) => /invalid|error/i.test(warning)), []);
  assert.match((await (await tab.open("?graphics=webgl")).state()).graphics, /\(gl\)/);
});

test("each mouse button sends its group", async () => {
  const tab = await (await browser.tab()).open("?level=crowd");
  const { run: start } = await tab.playing();
  await tab.page.mouse.click(200, 200);
  await tab.shows(({ run }) => gone(start, run, 0) > 1);
  await tab.page.mouse.click(440, 200, { button: "right" });
  await tab.shows(({ run }) => gone(start, run, 1) > 1);
});

test("a pad's left stick, pushed up, sends the first group away from the camera", async () => {
  const tab = await browser.tab();
  await tab.page.addInitScript(`
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    globalThis.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];`);
  await tab.open("?level=crowd");
  const { run: start } = await tab.playing();
  await tab.page.evaluate("pad.axes = [0, -1, 0, 0]");
  await tab.shows(({ run }) => run.people[0].feet[2] < start.people[0].feet[2] - 1);
  await tab.page.evaluate("pad.buttons[9] = { pressed: true, touched: true, value: 1 }");
  await tab.standsStill();
});

test("two thumbs win a level on a phone", async () => {
  const tab = await (await browser.tab(PHONE)).open();
  await tab.picture("phone-title");
  await tab.drop(["yard.toml", YARD]);
  await tab.playing();
  const session = await tab.page.context().newCDPSession(tab.page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => Promise<void>} */
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await tab.frames(2);
  };
  await tab.page.touchscreen.tap(422, 2);
  await tab.frames(3);
  await touch("touchStart", [72, 318], [772, 318]);
  // Gently, since frames are long here and the stone must not overshoot.
  await touch("touchMove", [72, 300], [772, 300]);
  await tab.shows(({ run }) => run.stones[0][2] < 2);
  await tab.picture("phone-play");
  await tab.shows(({ run }) => run.stones[0][2] < -1.4);
  await touch("touchEnd");
  await tab.ticks(60);
  await tab.page.touchscreen.tap(804, 154);
  await tab.shows(({ run }) => run.won);
  await tab.ticks(420);
  await tab.picture("phone-won");
});

test("on an upright phone, taps open the menu and leave it", async () => {
  const tab = await (await browser.tab({ ...PHONE, viewport: { width: 390, height: 760 } })).open("?level=crowd");
  await tab.page.touchscreen.tap(195, 380);
  await tab.playing();
  await tab.frames(3);
  await tab.picture("upright-play");
  await tab.page.touchscreen.tap(354, 28);
  await tab.standsStill();
  await tab.picture("upright-menu");
  await tab.page.touchscreen.tap(100, 345);
  await tab.ticks(10);
});

test("the canvas follows the window and the pixel ratio", async (t) => {
  // A ratio that is only emulated does not change the size that a canvas is told.
  const other = await launch(["--force-device-scale-factor=2"]);
  t.after(other.close);
  const tab = await (await other.tab({ ...SMALL, deviceScaleFactor: 2 })).open("?level=crowd");
  const is = (/** @type {string} */ size) => async () =>
    size === (await tab.page.locator("canvas").evaluate((/** @type {any} */ { width, height }) => `${width}x${height}`));
  await tab.until(is("1280x720"));
  await tab.page.setViewportSize({ width: 300, height: 400 });
  await tab.until(is("600x800"));
});

test("a hidden tab pauses, and falls silent", async () => {
  const tab = await browser.tab();
  await tab.page.addInitScript(LISTEN);
  await tab.open("?level=crowd");
  await tab.playing();
  await tab.press("z");
  await tab.until(() => tab.page.evaluate(`globalThis.speakers?.state === "running"`));
  // A headless tab is never hidden, so the page is only told that it is.
  await tab.page.evaluate(`
    Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
    document.dispatchEvent(new Event("visibilitychange"));`);
  await tab.standsStill();
  await tab.until(() => tab.page.evaluate(`speakers.state === "closed"`));
});
