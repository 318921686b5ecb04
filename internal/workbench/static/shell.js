// What the workbench's views share.
import { post, reason } from "./dom.js";

/** @typedef {{name: string, person: string, status: string, note: string, stamp: number, unlisted?: true, unscored?: true}} Tile */
/** @typedef {(signal: AbortSignal, argument: string) => Node[] | Promise<Node[]>} View */

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** This tab's folder, with its photos in the order of the grid. It sends "change" when it learns more. */
export const folder = Object.assign(new EventTarget(), {
  open: false,
  path: sessionStorage.getItem("folder") ?? "",
  version: 0,
  command: "",
  problem: "",
  layouts: ["", ""],
  forSpace: false,
  notes: /** @type {string[] | null} */ (null),
  tiles: /** @type {Tile[]} */ ([]),
});

/** unsaved is set by a view that holds work which leaving it would lose. */
export const guard = { unsaved: () => false };

/** @param {string} text */
export function complain(text) {
  Object.assign(find("#notice"), { textContent: text, hidden: !text });
}

/**
 * Asks the program about this tab's folder. A failure is thrown.
 * @type {(name: string, body?: object) => Promise<any>}
 */
export const request = (name, body) => post(`api/${name}?folder=${encodeURIComponent(folder.path)}`, body);

/**
 * Asks the program. On a failure it says so, and returns undefined.
 * @type {(name: string, body?: object, failure?: string) => Promise<any>}
 */
export async function ask(name, body, failure = "") {
  try {
    return await request(name, body);
  } catch (error) {
    complain(failure + (error instanceof TypeError ? "faceband is no longer running." : reason(error)));
  }
}

/** @param {string} line */
export function showCommand(line) {
  find("#command").textContent = line;
}

/** @type {Record<string, number>} */
const ranks = { flagged: 0, skipped: 1, ok: 2, waiting: 2, excluded: 3 };

/** @param {Tile[]} tiles */
export const doubtfulFirst = (tiles) => [...tiles].sort((a, b) => ranks[a.status] - ranks[b.status] || (a.name < b.name ? -1 : 1));

/** Asks for news of the folder. Its photos keep their places, and new ones come last. */
export async function refresh() {
  const { path, version } = folder, news = await ask("photos", { version });
  if (!news?.tiles || folder.path !== path || news.version < folder.version) return;
  const places = new Map(folder.version ? folder.tiles.map((tile, k) => [tile.name, k]) : []);
  /** @param {Tile} tile */
  const place = (tile) => places.get(tile.name) ?? places.size;
  Object.assign(folder, news, { tiles: doubtfulFirst(news.tiles).sort((a, b) => place(a) - place(b)) });
  sessionStorage.setItem("folder", folder.path);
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
