// What the participant's screens share.
import { Refused, button, element, pause } from "./dom.js";

/**
 * The settings of task.toml that are declared for the page, and the key under which a session is kept.
 * @typedef {{key: string, title: string, consent: string, id_parameter: string, groups: string[], background: string,
 *   height_pixels: number, height_degrees: number, distance_cm: number}} Task
 */

/**
 * These mirror the types of the same names in the Go package task, which explains them.
 * @typedef {{screens: Screen[], reply: Reply}} Script
 * @typedef {{cross?: boolean, pictures?: number[], timed?: boolean, ms: number}} Screen
 * @typedef {{by: "watching" | "choice" | "number" | "text" | "piles", question?: string, choices?: Choice[],
 *   lowest: number, highest: number}} Reply
 * @typedef {{label: string, key: string, ask?: string}} Choice
 * @typedef {{choice?: number, number?: number, typed?: string, piles?: number[]}} Answer
 * @typedef {{rt_ms?: number, shown_ms?: number, height_px?: number, dropped_frames?: number, lost_focus?: boolean}} Timing
 * @typedef {Answer & Timing & {trial: number, repeated: boolean}} Response
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));

/**
 * Shows a screen. Its name lets tests and styles know which one it is.
 * @param {string} name
 * @param {...Node} nodes
 */
export function show(name, ...nodes) {
  rename(name);
  main.replaceChildren(...nodes);
}

/** @param {string} name of the screen that is being shown */
export function rename(name) {
  main.dataset.screen = name;
}

/**
 * Shows text, and returns the number of the choice that is taken.
 * @param {string} name
 * @param {string} title
 * @param {string} text
 * @param {string[]} choices
 * @param {...Node} more
 * @returns {Promise<number>}
 */
export function page(name, title, text, choices, ...more) {
  return new Promise((resolve) => {
    const buttons = choices.map((label, k) => button(label, () => resolve(k), k === 0 && name !== "group" ? "main" : ""));
    const paragraphs = text.trim().split(/\n\s*\n/).map((paragraph) => element("p", {}, paragraph));
    show(name, element("h1", {}, title), ...paragraphs, ...more, element("div", { className: "row" }, ...buttons));
  });
}

/**
 * Tries until it works, or the server refuses.
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function persist(attempt) {
  for (let wait = 250; ; wait = Math.min(2 * wait, 3000)) {
    try {
      const result = await attempt();
      notice.hidden = true;
      return result;
    } catch (error) {
      if (error instanceof Refused) throw error;
      notice.textContent = "The connection was lost. Trying again; nothing that you did is lost.";
      notice.hidden = wait < 1000;
      await pause(wait);
    }
  }
}

/**
 * Returns a picture that is decoded, and so can be shown in the very next frame.
 * @param {string} address
 */
export function load(address) {
  return persist(async () => {
    const reply = await fetch(address);
    if (!reply.ok) throw new (reply.status < 500 ? Refused : Error)((await reply.json()).error);
    const picture = element("img", { src: URL.createObjectURL(await reply.blob()), alt: "", draggable: false });
    await picture.decode();
    URL.revokeObjectURL(picture.src);
    return picture;
  });
}

/**
 * A screen in the task's colour, with writing that stands out from it.
 * @param {Task} task
 * @param {...Node} nodes
 */
export function stage(task, ...nodes) {
  const made = element("div", { className: "stage" }, ...nodes);
  made.style.setProperty("--stage", task.background);
  made.style.setProperty("--stage-ink", parseInt(task.background.slice(3, 5), 16) > 150 ? "#000" : "#fff");
  return made;
}
