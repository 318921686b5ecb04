// All that the player asks of the place where it runs. To run it somewhere else, replace this file and no other.
//
// A promise is kept once what was sent is stored. It fails with Refused, whose text the participant reads, if the answer is no.
// After any other failure the same call is made again, so a call that comes twice must do no more than one.
import { call, download } from "./request.js";

/**
 * A part is a run of trials under one set of instructions. One that follows a break has its rest.
 * @typedef {{instructions: string, rest?: {text: string, seconds: number},
 *   runs: (import("./stage.js").Script & {trials: number})[]}} Part
 */

/**
 * Where a participant stands. The debrief and the redirect are empty until every trial is done.
 * @typedef {{done: number, debrief: string, redirect: string}} Position
 */

/**
 * A position with the whole plan, and with the piles of a sort that is under way.
 * @typedef {Position & {parts: Part[], piles?: number[]}} Session
 */

/**
 * Someone who has consented. Their page makes the token. carry_on takes over the session that was begun under the id.
 * @typedef {{token: string, id: string, group: string, carry_on: boolean, answers: Record<string, string>,
 *   screen: {width: number, height: number, pixels_per_mm: number}}} Arrival
 */

/** @type {() => Promise<import("./stage.js").Task>} */
export const describe = () => call("task");

/** @type {() => [name: string, value: string][]} */
export const linkParameters = () => [...new URLSearchParams(location.search)];

/**
 * Says what has been done under an id, or refuses the link. It comes before consent, and stores nothing.
 * @type {(id: string, group: string) => Promise<"unused" | "begun" | "finished">}
 */
export const standing = (id, group) => call("standing", { id, group });

/** @type {(arrival: Arrival) => Promise<Session>} */
export const start = (arrival) => call("start", arrival);

/**
 * Refuses a token that is not known.
 * @type {(token: string) => Promise<Session>}
 */
export const resume = (token) => call("resume", { token });

/**
 * Gives a picture of the present trial or the next, by its place in the trial.
 * @type {(token: string, trial: number, place: number) => Promise<Blob>}
 */
export const picture = (token, trial, place) => download(`picture/${token}/${trial}/${place}`);

/** @type {(token: string, trial: number, piles: number[]) => Promise<void>} */
export const savePiles = (token, trial, piles) => call("draft", { token, draft: { trial, piles } });

/** @type {(token: string, response: import("./stage.js").Response) => Promise<Position>} */
export const respond = (token, response) => call("respond", { token, response });

/** @type {(redirect: string) => void} */
export const leave = (redirect) => location.assign(redirect);
