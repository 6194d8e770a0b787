// Each thing that can go wrong gets a plain message, and the game goes on where it can.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { YARD, launch } from "./tab.js";

const browser = await launch();
after(browser.close);

/** @type {(tab: import("./tab.js").Tab, words: RegExp) => Promise<void>} */
async function stops(tab, words) {
  await tab.page.goto("/");
  await tab.page.getByRole("button", { name: "Reload" }).waitFor();
  assert.match(await tab.page.getByRole("status").innerText(), words);
}

test("a browser with no WebAssembly is told so", async () => {
  const tab = await browser.tab();
  await tab.page.addInitScript("delete globalThis.WebAssembly");
  await stops(tab, /too old/);
});

test("a browser with no graphics is told so", async (t) => {
  const other = await launch(["--disable-3d-apis"]);
  t.after(other.close);
  const tab = await other.tab();
  await stops(tab, /needs WebGPU or WebGL 2/);
  await tab.picture("no-graphics");
});

test("graphics that are taken away are told of", async () => {
  const tab = await (await browser.tab()).open();
  await tab.page.evaluate(
    `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`,
  );
  await tab.page.getByText("taken the graphics away").waitFor();
});

test("a download that fails is told of", async () => {
  const tab = await browser.tab();
  await tab.page.route("**/*.gzip", (route) => route.fulfill({ status: 404 }));
  await stops(tab, /could not be downloaded/);
});

test("a slow download shows its progress", async () => {
  const tab = await browser.tab();
  const session = await tab.page.context().newCDPSession(tab.page);
  const slow = { offline: false, latency: 0, downloadThroughput: 500_000, uploadThroughput: -1 };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", slow);
  await tab.page.goto("/");
  await tab.page.waitForFunction(`(({ value }) => value > 0.2 && value < 1)(document.querySelector("progress"))`);
  await tab.picture("loading");
});

test("with storage blocked, the game says so and plays", async () => {
  const tab = await browser.tab();
  await tab.page.addInitScript(`indexedDB.open = () => { throw new DOMException("denied", "SecurityError") }`);
  await tab.open("?level=crowd");
  await tab.warns(/storage is blocked/);
  await tab.playing();
});

test("with storage full, the game says so, plays on, and makes up for it once there is room", async () => {
  const tab = await browser.tab();
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: browser.origin, quotaSize: 1 });
  await tab.open("?level=crowd");
  await tab.warns(/storage is full/);
  await tab.frames(3);
  await tab.picture("storage-full");
  await session.send("Storage.overrideQuotaForOrigin", { origin: browser.origin });
  await tab.playing();
  await tab.ticks(150);
  await tab.open();
  const [verdict] = await tab.verdicts();
  assert(verdict.matches && verdict.ticks > 100);
});

test("bad files and a bad link are named, and the game goes on", async () => {
  const tab = await (await browser.tab()).open("?level=<b>atlantis");
  await tab.warns(/"<b>atlantis", that this game does not have/);
  await tab.drop(["holiday.pdf", "%PDF"], ["run.sarsen", "not one"], ["bad.toml", YARD.replace("[crew]", "[crow]")]);
  await tab.warns(/holiday.pdf: this is not a recording or a level/);
  await tab.warns(/run.sarsen: this is not a Sarsen recording/);
  await tab.warns(/bad.toml:6/);
  await tab.frames(3);
  await tab.picture("bad-files");
  assert.equal((await tab.state()).title, "Sarsen");
});
