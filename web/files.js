// The player's files. They are held in memory, written behind to IndexedDB, and told to the game's other tabs.
// src/store/browser.rs calls this.

/**
 * A file is kept in pieces, so that a recording that grows is not written whole each time.
 * @typedef {{ path: string, at: number, bytes: Uint8Array<ArrayBuffer>, modified: number }} Piece
 */

/** Games at other addresses of one host keep apart. */
const NAME = `sarsen ${new URL(".", import.meta.url).pathname}`;
const TABLE = "pieces";
const UNKEPT = "so progress and runs last only until this tab closes";

/** @type {Map<string, Piece[]>} */
const files = new Map();
/** The files whose last write failed. Their next is of the whole file. @type {Set<string>} */
const unkept = new Set();
/** This tab's locks, each with what lets it go. @type {Map<string, () => void>} */
const locks = new Map();
/** @type {Set<string | undefined>} */
let othersLocks = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {string | undefined} */
let trouble;
const tabs = new BroadcastChannel(NAME);
const id = crypto.getRandomValues(new Uint32Array(1))[0];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Reads everything that is kept. The game runs without it if it must. */
export async function open() {
  try {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: ["path", "at"] });
    const opened = await answer(request);
    (await answer(opened.transaction(TABLE).objectStore(TABLE).getAll())).forEach(add);
    // Only now, so that nothing is written over files that could not be read.
    database = opened;
    await lookAtLocks();
  } catch {
    trouble = `This browser's storage is blocked, ${UNKEPT}. Allow this site to keep data, and reload.`;
  }
}

/** A piece at 0 starts its file afresh. One that would leave a gap follows a failed write, and is left out. */
function add(/** @type {Piece} */ piece) {
  if (piece.at === 0) files.set(piece.path, [piece]);
  else if (piece.at === size(piece.path)) files.get(piece.path)?.push(piece);
}

tabs.onmessage = (/** @type {{ data: any }} */ { data }) => (data.bytes ? add(data) : files.delete(data.path));

/** Stores a piece, or with none removes the file. One transaction, so the file is the old one or the new one. */
function keep(/** @type {string} */ path, /** @type {Piece | undefined} */ piece) {
  if (!database) return;
  const fail = (/** @type {any} */ error) => {
    const state = error?.name === "QuotaExceededError" ? "is full" : "cannot be written to";
    if (!unkept.size) trouble = `This browser's storage ${state}, ${UNKEPT}. Download the runs that you want.`;
    unkept.add(path);
  };
  try {
    const transaction = database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    if (!piece?.at) {
      table.delete(IDBKeyRange.bound([path, 0], [path, Infinity]));
      transaction.oncomplete = () => unkept.delete(path);
    }
    if (piece) table.put(piece);
    transaction.onabort = () => fail(transaction.error);
    // At once, since the tab may be closing.
    transaction.commit();
  } catch (error) {
    fail(error);
  }
}

export const paths = () => [...files.keys()];

/** @type {(path: string) => number | undefined} */
export function size(path) {
  const last = files.get(path)?.at(-1);
  return last && last.at + last.bytes.length;
}

/** @type {(path: string) => number} */
export const modified = (path) => files.get(path)?.at(-1)?.modified ?? 0;

/** @type {(path: string) => Uint8Array<ArrayBuffer>} */
export function read(path) {
  const whole = new Uint8Array(size(path) ?? 0);
  files.get(path)?.forEach((piece) => whole.set(piece.bytes, piece.at));
  return whole;
}

/** @type {(path: string, at: number, bytes: Uint8Array) => void} */
export function write(path, at, bytes) {
  // A copy, since `bytes` is a view of the game's memory.
  const piece = { path, at, bytes: bytes.slice(), modified: Date.now() };
  add(piece);
  tabs.postMessage(piece);
  keep(path, unkept.has(path) ? { ...piece, at: 0, bytes: read(path) } : piece);
}

/** @type {(path: string) => void} */
export function remove(path) {
  files.delete(path);
  tabs.postMessage({ path });
  keep(path, undefined);
}

export function takeTrouble() {
  const taken = trouble;
  trouble = undefined;
  return taken;
}

export const tabId = () => id;

/** Another tab takes a lock only while it is in front, so a look on each return is enough. Plain HTTP has no locks. */
async function lookAtLocks() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  othersLocks = new Set(held.map((lock) => lock.name).filter((name) => !locks.has(name ?? "")));
}
addEventListener("focus", () => database && lookAtLocks());

/** Returns whether it was free. @type {(path: string) => boolean} */
export function lock(path) {
  if (locks.has(NAME + path) || othersLocks.has(NAME + path)) return false;
  const released = new Promise((resolve) => locks.set(NAME + path, () => resolve(undefined)));
  if (database) navigator.locks?.request(NAME + path, () => released);
  return true;
}

/** @type {(path: string) => void} */
export function unlock(path) {
  locks.get(NAME + path)?.();
  locks.delete(NAME + path);
}

/** @type {(name: string, bytes: Uint8Array) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
