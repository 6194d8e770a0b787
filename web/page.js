// The page around the game: its cover, dropped files and the browser's own keys. src/app/browser/page.rs calls this.

/** @typedef {{ name: string, bytes: Uint8Array | undefined }} Dropped */

/** A larger file would not fit beside its copies in the game's 4 GB of memory. */
const LARGEST_FILE = 512 << 20;
/** In CSS pixels, the shorter side of a screen that is no phone's. */
const SMALL_SIDE = 600;

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const [cover, bar, chooser] = [find("#cover"), find("progress"), find("input")];

/** @type {"loading" | "running" | "stopped"} */
let stage = "loading";
let pressed = false;
/** @type {Dropped[][]} */
const drops = [];

/** @returns {HTMLCanvasElement} */
export const canvas = () => find("canvas");

/** @type {(name: string) => string | undefined} */
export const parameter = (name) => new URLSearchParams(location.search).get(name) || undefined;

export const allowsSound = () => pressed && !document.hidden && stage === "running";

export const isSmall = () => Math.min(screen.width, screen.height) < SMALL_SIDE;

export const takeDropped = () => drops.shift() ?? [];

/** Asks for files as if they were dropped, for a screen that nothing can be dropped on. */
export const chooseFiles = () => chooser.click();

/** @type {(received: number, total: number) => void} */
export function progress(received, total) {
  if (stage !== "loading") return;
  if (total) bar.value = received / total;
  find("#message").textContent = total && received >= total ? "Starting…" : "Loading…";
}

/** @param {string} title */
export function drawn(title) {
  if (document.title !== title) document.title = title;
  if (stage !== "loading") return;
  stage = "running";
  cover.hidden = true;
  canvas().focus();
}

/** @type {(message: string, detail: string) => void} */
export function stop(message, detail) {
  // The first cause is the real one.
  if (stage === "stopped") return;
  stage = "stopped";
  console.error(message, detail);
  if (document.fullscreenElement) document.exitFullscreen();
  find("#message").textContent = message;
  find("#detail").textContent = detail;
  [cover.hidden, bar.hidden, find("button").hidden] = [false, true, false];
  find("button").focus();
}

export const loseGraphics = () =>
  stop("The browser has taken the graphics away. Reload the page: your progress is kept.", "");

/** @param {Iterable<File>} files */
async function receive(files) {
  const read = async (/** @type {File} */ file) => {
    const buffer = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
    return { name: file.name, bytes: buffer && new Uint8Array(buffer) };
  };
  drops.push(await Promise.all(Array.from(files, read)));
  canvas().focus();
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  find("#drop").hidden = false;
});
addEventListener("dragleave", () => (find("#drop").hidden = true));
addEventListener("drop", (event) => {
  event.preventDefault();
  find("#drop").hidden = true;
  receive(event.dataTransfer?.files ?? []);
});
chooser.addEventListener("change", () => receive(chooser.files).then(() => (chooser.value = "")));
canvas().addEventListener("webglcontextlost", loseGraphics);
find("button").addEventListener("click", () => location.reload());

// Before the game hears of the same press. Escape, and a finger that is still down, do not let sound start.
for (const kind of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
  addEventListener(kind, () => (pressed ||= navigator.userActivation?.hasBeenActive ?? true), { capture: true });
}

// The game takes every key that reaches it, so the browser's own are kept from it.
addEventListener(
  "keydown",
  (event) => {
    const isChord = (event.ctrlKey || event.metaKey) && ["r", "l", "+", "=", "-", "0"].includes(event.key.toLowerCase());
    if (isChord || event.key === "F11" || event.key === "F12") event.stopPropagation();
  },
  { capture: true },
);
