// What the workbench's views share.
import { post, reason } from "./dom.js";

/** @typedef {{name: string, person: string, status: string, note: string, stamp: number}} Tile */
/** @typedef {(signal: AbortSignal, argument: string) => Node[] | Promise<Node[]>} View */

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** The open folder's photos, the doubtful ones first. It sends "change" when it learns more. */
export const folder = Object.assign(new EventTarget(), { open: false, path: "", version: 0, command: "", tiles: /** @type {Tile[]} */ ([]) });

/** unsaved is set by a view that holds work which leaving it would lose. */
export const guard = { unsaved: () => false };

/** @param {string} text */
export function complain(text) {
  Object.assign(find("#notice"), { textContent: text, hidden: !text });
}

/**
 * Asks the program. On a failure it says so, and returns undefined.
 * @type {(name: string, body?: object, failure?: string) => Promise<any>}
 */
export async function ask(name, body, failure = "") {
  try {
    return await post(`api/${name}?folder=${encodeURIComponent(folder.path)}`, body);
  } catch (error) {
    complain(failure + (error instanceof TypeError ? "faceband is no longer running." : reason(error)));
  }
}

/** @param {string} line */
export function showCommand(line) {
  find("#command").textContent = line;
}

const order = ["flagged", "skipped", "ok", "waiting", "excluded"];

/** @param {boolean} [keepOrder] so that photos do not move under the hand */
export async function refresh(keepOrder = false) {
  const news = await ask("photos", { version: folder.version });
  if (!news?.tiles) return;
  const places = new Map(keepOrder && news.path === folder.path ? folder.tiles.map((tile, k) => [tile.name, k]) : []);
  /** @param {Tile} tile */
  const rank = (tile) => places.get(tile.name) ?? order.indexOf(tile.status);
  news.tiles.sort((/** @type {Tile} */ a, /** @type {Tile} */ b) => rank(a) - rank(b));
  Object.assign(folder, news, places.size ? { version: 0 } : {});
  find("#folder").textContent = folder.path;
  folder.dispatchEvent(new Event("change"));
}

/**
 * Makes a slow job keep up with quick changes: while it runs, only one more call is remembered.
 * @param {() => Promise<void>} job
 */
export function latest(job) {
  let running = false, again = false;
  return async () => {
    again = true;
    if (running) return;
    for (running = true; again; ) {
      again = false;
      await job();
    }
    running = false;
  };
}

/**
 * Gives a canvas the pixels of its place on the screen, and returns a blank context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @type {(element: Element, signal: AbortSignal, redraw: () => void) => void} */
export function onResize(element, signal, redraw) {
  const observer = new ResizeObserver(redraw);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
