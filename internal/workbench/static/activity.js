// Follows the runs that are under way, and names them at the foot of every view.
import { element, pause } from "./dom.js";
import { address, lastName } from "./project.js";
import { ask, find } from "./shell.js";

/**
 * This mirrors the Go type run.
 * @typedef {{id: string, command: string, time: string, values: import("./project.js").Values | null, inputs: string[] | null,
 *   output: string, open: string, findings: string[] | null, warnings: string[] | null, notes: string[] | null,
 *   running: boolean, stage: string, done: number, total: number, links: {Key: string, Label: string, URL: string}[] | null,
 *   preview: boolean, basis: string, failure: string, blamed: string[] | null}} Run
 */

/** It sends "change" whenever it has asked. */
export const activity = Object.assign(new EventTarget(), { runs: /** @type {Run[]} */ ([]) });

/** @param {Run} run */
function chip(run) {
  const label = run.links ? `${run.command} ${lastName(run.inputs?.[0] ?? "")}` : `Running ${run.command}`;
  return element("a", { className: run.links ? "chip live" : "chip", href: address("results", run.id) }, label);
}

let listed = "";

export async function learnActivity() {
  activity.runs = (await ask("activity")) ?? [];
  const shape = JSON.stringify(activity.runs.map((run) => [run.id, !run.links]));
  if (shape !== listed) find("#activity").replaceChildren(...activity.runs.map(chip));
  listed = shape;
  activity.dispatchEvent(new Event("change"));
}

let watching = false;
let asked = 0;

/** Asks until nothing is under way. Call it when a run has been started. */
export async function watchActivity() {
  asked++;
  if (watching) return;
  watching = true;
  for (let answered = 0; answered < asked || activity.runs.length; ) {
    answered = asked;
    await learnActivity();
    await pause(activity.runs.length && activity.runs.every((run) => run.links) ? 400 : 120);
  }
  watching = false;
}
