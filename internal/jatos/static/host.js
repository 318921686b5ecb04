// The player's host under JATOS. It takes the place of the server's host.js, which explains each function.
//
// JATOS gives no results back to a page. So the browser keeps how far a session has come, and no other can carry it on.
import { Batch } from "./batch.js";
import { Refused, pause } from "./dom.js";
import { jatos, load, loadJSON, now, stored } from "./library.js";
import { Memory } from "./memory.js";
import { learnPhrases, say } from "./phrases.js";
import { Results } from "./results.js";
import { persist } from "./waiting.js";

/** @typedef {typeof import("../../taskserver/static/host.js")} Host */
/** @typedef {import("../../taskserver/static/host.js").Arrival} Arrival */
/** @typedef {import("../../taskserver/static/host.js").Part} Part */
/** @typedef {import("../../taskserver/static/host.js").Position} Position */
/** @typedef {import("./batch.js").Entry} Entry */

/**
 * What the browser keeps of a session. done counts the responses that JATOS has acknowledged.
 * @typedef {{arrival: Arrival, time: number, entry?: Entry, done: number}} Kept
 */

/** @type {import("./stage.js").Task & {lists: number, seats: number, needs_id: boolean}} */
let task;
/** @type {Batch} */
let batch;
/** @type {{id: string, entry: Entry, pictures: string[][], results: Results}} the session that this page has opened */
let opened;

/** Once every response is stored, the participant waits no longer than this for JATOS's bookkeeping. */
const bookkeepingMS = 5000;

/**
 * It is read anew each time, since another tab may have gone on.
 * @type {(token: string) => {kept: Partial<Kept>, keep: (changes: Partial<Kept>) => void}}
 */
const memoryOf = (token) => /** @type {any} */ (new Memory(`faceband jatos ${token}`));

/** @type {Host["describe"]} */
export async function describe() {
  task = await loadJSON("task.json");
  learnPhrases(task.phrases);
  await new Promise((resolve) => jatos.onLoad(() => resolve(undefined)));
  if (!jatos.urlQueryParameters) throw new Refused(say("run_refused")); // jatos.js has given up on the run's data
  batch = new Batch(task);
  return { ...task, key: `${task.key} ${jatos.batchId}` };
}

/** @type {Host["linkParameters"]} */
export const linkParameters = () => Object.entries(jatos.urlQueryParameters ?? {});

/**
 * The rules are those of the Go package task, which checks ids again when it imports them.
 * @type {(id: string, group: string) => void}
 */
function checkLink(id, group) {
  if (!id && task.needs_id) throw new Refused(say("id_missing"));
  if (new Blob([id]).size > 200 || /^#|[{}%\p{Cc}]/u.test(id)) throw new Refused(say("id_invalid"));
  if (group && !task.groups.includes(group)) throw new Refused(say("group_unknown"));
  const other = batch.withID(id);
  if (other) throw new Refused(say(other.finished ? "id_finished" : "begun_elsewhere"));
}

/** @type {Host["standing"]} */
export async function standing(id, group) {
  checkLink(id.normalize(), group);
  return "unused";
}

/** @type {Host["start"]} */
export async function start(arrival) {
  const memory = memoryOf(arrival.token);
  if (!memory.kept.arrival) memory.keep({ arrival: { ...arrival, id: arrival.id.normalize() }, time: now(), done: 0 });
  const session = await resume(arrival.token);
  await opened.results.append();
  return session;
}

/**
 * An earlier attempt may have been written although its receipt was lost.
 * @param {Arrival} arrival
 */
async function entryOf(arrival) {
  const written = batch.withToken(arrival.token);
  if (written) return written;
  checkLink(arrival.id, arrival.group);
  return batch.enter(arrival);
}

/** @type {Host["resume"]} */
export async function resume(token) {
  const memory = memoryOf(token);
  const { arrival, time = 0, done = 0 } = memory.kept;
  if (!arrival) throw new Refused(say("session_unknown"));
  const entry = memory.kept.entry ?? (await entryOf(arrival));
  memory.keep({ entry });

  const seat = (entry.round * task.lists + entry.list) % task.seats;
  /** @type {{plan: string, parts: Part[], pictures: string[][]}} */
  const { plan, parts, pictures } = await loadJSON(`seats/${seat}.json`);
  const results = new Results(task.key, token, { time, start: { arrival: { ...arrival, token: undefined }, seat, plan } });
  opened = { id: arrival.id, entry, pictures, results };
  return { ...(await positionAt(token, done)), parts };
}

/** @type {(token: string, done: number) => Promise<Position>} */
async function positionAt(token, done) {
  const { id, entry, pictures } = opened;
  if (done < pictures.length) return { done, debrief: "", redirect: "" };
  const memory = memoryOf(token);
  const { arrival } = memory.kept;
  if (arrival) memory.keep({ arrival: { ...arrival, answers: {} } }); // JATOS has them, and the computer may be shared
  const ending = await loadJSON("ending.json");
  await Promise.race([persist(() => batch.finish(token, entry)), pause(bookkeepingMS)]);
  return { done, debrief: ending.debrief, redirect: ending.around_id.join(encodeURIComponent(id)) };
}

/** @type {Host["picture"]} */
export async function picture(_token, trial, place) {
  const reply = await load(`pictures/${opened.pictures[trial][place]}`, "default");
  return reply.blob();
}

/**
 * The piles stay in the player's own memory until the sort is finished.
 * @type {Host["savePiles"]}
 */
export async function savePiles(token) {
  batch.showLife(token, opened.entry);
}

/** @type {(token: string) => number} */
const doneBy = (token) => memoryOf(token).kept.done ?? 0;

/**
 * A run that has ended cannot be loaded again. So where there is a redirect, it ends only as the participant leaves,
 * and a reload of the debrief still gives the link.
 * @type {Host["respond"]}
 */
export async function respond(token, response) {
  if (response.trial >= doneBy(token)) {
    await opened.results.append(response);
    memoryOf(token).keep({ done: Math.max(response.trial + 1, doneBy(token)) });
  }
  const position = await positionAt(token, Math.max(response.trial + 1, doneBy(token)));
  if (position.done < opened.pictures.length) batch.showLife(token, opened.entry);
  else if (!position.redirect) await endRun();
  return position;
}

/** If this fails, JATOS lists the run as unfinished, but has all of its responses. */
function endRun() {
  return Promise.race([stored(jatos.endStudyAjax(true)).catch(() => {}), pause(bookkeepingMS)]);
}

/** @type {Host["leave"]} */
export function leave(redirect) {
  endRun().then(() => location.assign(redirect));
}
