// Recordings pass between the browser and the native game, bit for bit.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { OUT, launch, native } from "./tab.js";

const browser = await launch();
after(browser.close);
const { page } = await (await browser.tab({ viewport: { width: 320, height: 240 } })).open();
// Nothing here needs drawing, which is slow in software.
await page.evaluate("requestAnimationFrame = () => 0");

/** @type {(path: string) => Promise<any>} */
const verifyInBrowser = (path) =>
  page.evaluate(`sarsen.verify(Uint8Array.fromBase64("${readFileSync(path, "base64")}"))`);

const levels = native("levels", "--all").trim().split("\n");
assert(levels.length > 1);

for (const level of levels) {
  test(`${level} verifies both ways`, async () => {
    const [fromNative, fromBrowser] = ["native", "browser"].map((maker) => join(OUT, `${level}-${maker}.sarsen`));
    native("solve", level, "-o", fromNative);
    writeFileSync(fromBrowser, await page.evaluate(`sarsen.solve("${level}").toBase64()`), "base64");
    const inBrowser = await verifyInBrowser(fromNative);
    const [onDesktop] = JSON.parse(native("verify", "--json", fromBrowser));
    for (const verdict of [inBrowser, onDesktop]) assert(verdict.matches && verdict.won, JSON.stringify(verdict));
  });
}
