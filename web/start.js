// Downloads the game and starts it.

import * as files from "./files.js";
import * as page from "./page.js";

/**
 * The game is unpacked here, so that any static host serves it small, and its length measures the progress.
 * @returns {Promise<Response>}
 */
async function download() {
  const response = await fetch("sarsen.wasm.gzip");
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status} for ${response.url}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const count = new TransformStream({
    transform(chunk, onward) {
      page.progress((received += chunk.length), total);
      onward.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  page.progress(0, 0);
  // @ts-ignore: scripts/web makes this file.
  const [game, wasm] = await Promise.all([import("./sarsen.js"), download(), files.open()]);
  await game.default({ module_or_path: wasm });
  const sarsen = {
    state: () => JSON.parse(game.state()),
    solve: game.solve,
    verify: (/** @type {Uint8Array} */ bytes) => JSON.parse(game.verify(bytes)),
  };
  Object.assign(globalThis, { sarsen });
}

const TOO_OLD = "This browser is too old for Sarsen, or has WebAssembly turned off. Update it, or try another.";
if ("WebAssembly" in globalThis && "DecompressionStream" in globalThis) {
  start().catch((error) => {
    const unfit = "Sarsen could not be downloaded. Check your connection, and reload the page.";
    page.stop(error instanceof WebAssembly.CompileError ? TOO_OLD : unfit, String(error));
  });
} else {
  page.stop(TOO_OLD, "");
}
