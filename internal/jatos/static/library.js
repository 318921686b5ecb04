// JATOS's own script, jatos.js, and the files of the study.
import { Refused } from "./dom.js";
import { say } from "./phrases.js";

/**
 * What is used of jatos.js. Its promises are jQuery's. A request that fails gives a text, and the status if there was one.
 * @typedef {{then: (stored: () => void, failed: (text: string, status?: number) => void) => void}} Receipt
 * @typedef {object} Library
 * @property {(loaded: () => void) => void} onLoad
 * @property {string} batchId
 * @property {Record<string, string>} [urlQueryParameters] of the link with which the run began
 * @property {{getAll: () => Record<string, any>, set: (name: string, value: object) => Receipt}} batchSession
 * @property {(text: string) => Receipt} appendResultData
 * @property {(successful: boolean) => Receipt} endStudyAjax ends the run, and stays on the page
 */

/** @type {Library} */
export const jatos = /** @type {any} */ (window).jatos;

/** With these, JATOS says that the run is over, or that its results are too large. Trying again does not help. */
const refusals = [400, 403, 413];

/** @type {(text: string, status?: number) => Error} */
const failure = (text, status = 0) => (refusals.includes(status) ? new Refused(say("run_refused")) : new Error(text));

/** @type {(receipt: Receipt) => Promise<void>} */
export const stored = (receipt) => new Promise((resolve, reject) => {
  receipt.then(() => resolve(), (text, status) => reject(failure(text, status)));
});

const patienceMS = 120_000;

/** How far the server's clock is ahead. Browsers compare each other's times, and their own clocks may be wrong. */
let clockError = 0;

/** Milliseconds since 1970, by the server's clock. */
export const now = () => Date.now() + clockError;

/** @type {(path: string, cache: RequestCache) => Promise<Response>} */
export async function load(path, cache) {
  const reply = await fetch(path, { cache, signal: AbortSignal.timeout(patienceMS) });
  if (!reply.ok) throw failure(reply.statusText, reply.status);
  return reply;
}

/** @type {(path: string) => Promise<any>} */
export async function loadJSON(path) {
  const reply = await load(path, "no-store");
  const error = Date.parse(reply.headers.get("Date") ?? "") - Date.now();
  const noticeableMS = 60_000; // the header has only whole seconds
  clockError = Math.abs(error) > noticeableMS ? error : 0;
  return reply.json();
}
