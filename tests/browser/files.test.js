// Dropping, downloading, and what survives a reload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";

import { OUT, Tab, YARD, launch, native } from "./tab.js";

const browser = await launch();
after(browser.close);
const DESKTOP = { viewport: { width: 1280, height: 720 } };

/** Clicks a button that downloads, and returns where the file is. @type {(tab: Tab, x: number, y: number) => Promise<string>} */
async function download(tab, x, y) {
  await tab.frames(3);
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.page.mouse.click(x, y)]);
  await file.saveAs(join(OUT, file.suggestedFilename()));
  return join(OUT, file.suggestedFilename());
}

test("a dropped recording opens in the viewer, is kept once, and downloads as it came", async () => {
  const [level] = native("levels").split("\n");
  native("solve", level, "-o", join(OUT, "solved.sarsen"));
  const bytes = readFileSync(join(OUT, "solved.sarsen"));
  const tab = await (await browser.tab(DESKTOP)).open();
  await tab.picture("title");
  await tab.drop(["première.sarsen", bytes]);
  await tab.shows(({ title }) => title.startsWith("Replay"));
  await tab.drop(["première.sarsen", bytes]);
  await tab.frames(10);
  await tab.picture("viewer");
  assert.deepEqual(await tab.paths(), ["/recordings/première.sarsen"]);
  assert.deepEqual(readFileSync(await download(tab, 1180, 26)), bytes);
});

test("a run that is played with keys can be downloaded, and verifies natively", async () => {
  const [level] = native("levels").split("\n");
  const tab = await (await browser.tab(DESKTOP)).open(`?level=${level}`);
  await tab.press("Enter");
  for (const key of ["w", "ArrowUp", "Space"]) await tab.page.keyboard.down(key);
  await tab.shows(({ run }) => run.tick > 180);
  await tab.picture("play");
  for (const key of ["w", "ArrowUp", "Space"]) await tab.page.keyboard.up(key);
  await tab.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.shows(({ title }) => title.startsWith("Replay"));
  const [verdict] = JSON.parse(native("verify", "--json", await download(tab, 1180, 26)));
  assert(verdict.matches && verdict.ticks > 180);
});

test("a win, its run and a setting survive a reload, and reach a second tab", async () => {
  const tab = await (await browser.tab()).open("?level=crowd");
  const second = await new Tab(await tab.page.context().newPage()).open();
  await second.page.evaluate("requestAnimationFrame = () => 0");
  await tab.page.bringToFront();
  await tab.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter", "ArrowLeft");
  await tab.open("?level=crowd");
  assert.match(await tab.file("/settings.toml"), /music = 70/);
  // The target is at -9. The last of the way goes in nudges, since frames are long here.
  while (!(await tab.state()).run.won) {
    for (const key of ["w", "ArrowUp"]) await tab.page.keyboard.down(key);
    await tab.ticks(20);
    await tab.shows(({ run }) => run.stones[0][2] < -6.5);
    for (const key of ["w", "ArrowUp"]) await tab.page.keyboard.up(key);
    await tab.ticks(40);
    await tab.press("Enter");
    assert((await tab.state()).run.stones[0][2] > -11, "the stone has overshot");
  }
  await tab.press("Escape");
  await second.until(async () => /crowd/.test(await second.file("/progress.toml")));
  await second.page.close();
  await tab.open();
  assert.match(await tab.file("/progress.toml"), /\[levels.crowd\]\nstars = [123]/);
  assert((await tab.verdicts()).some((verdict) => verdict.matches && verdict.won));
});

test("a dropped level is played with the model that came with it", async () => {
  const tab = await (await browser.tab()).open();
  const model = readFileSync(new URL("../../assets/barrel.glb", import.meta.url));
  await tab.drop(["yard.toml", YARD.replace('"crate"', '"models/tub.glb"')], ["tub.glb", model]);
  await tab.shows(({ title }) => title.startsWith("Yard"));
  await tab.playing();
});

test("the editor saves a level, which survives a reload, and downloads it", async () => {
  const tab = await (await browser.tab(DESKTOP)).open();
  await tab.press(...Array(6).fill("ArrowDown"), "Enter");
  await tab.shows(({ title }) => title.includes("Editor"));
  await tab.press("Control+s", "Enter");
  await tab.picture("editor");
  const level = await download(tab, 380, 24);
  native("check", level);
  await tab.open();
  assert.equal(await tab.file(`/levels/${basename(level)}`), readFileSync(level, "utf8"));
});
