// What the participant's screens share.
import { button, element } from "./dom.js";
import { textDirection } from "./phrases.js";

/**
 * The settings of task.toml that are declared for the page, the key under which a session is kept, and all other texts.
 * @typedef {{key: string, title: string, consent: string, id_parameter: string, groups: string[], background: string,
 *   height_pixels: number, height_degrees: number, distance_cm: number, face_size: string, opening_questions: Question[],
 *   phrases: Record<string, string>}} Task
 */

/**
 * These mirror the types of the same names in the Go package task, which explains them.
 * @typedef {{name: string, text: string, choices?: string[], range?: number[]}} Question
 * @typedef {{screens: Screen[], reply: Reply, deadline_ms?: number, right?: number, mm_per_pixel?: number[]}} Script
 * @typedef {{cross?: boolean, pictures?: number[], mask?: boolean, text?: string, timed?: boolean, ms: number}} Screen
 * @typedef {{by: "watching" | "choice" | "number" | "text" | "piles", question?: string, choices?: Choice[],
 *   lowest: number, highest: number, ends?: string[]}} Reply
 * @typedef {{label: string, key: string, ask?: string, picture?: number}} Choice
 * @typedef {{choice?: number, number?: number, typed?: string, piles?: number[]}} Answer
 * @typedef {{rt_ms?: number, shown_ms?: number, height_px?: number, dropped_frames?: number, lost_focus?: boolean,
 *   timed_out?: boolean, size_share?: number}} Timing
 * @typedef {Answer & Timing & {trial: number, repeated: boolean}} Response
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Node | undefined} what a finger or the mouse last went down on */
let pressed;

addEventListener("pointerdown", (event) => {
  pressed = /** @type {Node} */ (event.target);
}, { capture: true });

// A finger that lifts clicks whatever has come to lie under it, and a key that is held repeats. Neither is meant for a later screen.
addEventListener("click", (event) => {
  if (event.detail === 0 || pressed?.isConnected !== false) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener("keydown", (event) => {
  const presses = event.key === "Enter" || event.key === " ";
  if (event.repeat && presses && event.target instanceof HTMLButtonElement) event.preventDefault();
}, { capture: true });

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
    const heading = element("h1", { dir: textDirection(), tabIndex: -1 }, title);
    const paragraphs = text.trim().split(/\n\s*\n/).map((paragraph) => element("p", { dir: textDirection() }, paragraph));
    show(name, heading, ...paragraphs, ...more, element("div", { className: "row" }, ...buttons));
    heading.focus(); // so that Tab leads to the first control, and a stray Enter skips nothing
    scrollTo(0, 0);
  });
}

/**
 * Black or white, whichever has the greater contrast by WCAG's formula. That is at least 4.58 to 1.
 * @param {string} background such as #808080
 */
function inkOn(background) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const value = parseInt(background.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const withBlack = (luminance + 0.05) / 0.05;
  const withWhite = 1.05 / (luminance + 0.05);
  return withBlack > withWhite ? "#000" : "#fff";
}

/**
 * A screen in the task's colour, with writing that stands out from it.
 * @param {Task} task
 * @param {...Node} nodes
 */
export function stage(task, ...nodes) {
  const made = element("div", { className: "stage" }, ...nodes);
  made.style.setProperty("--stage", task.background);
  made.style.setProperty("--stage-ink", inkOn(task.background));
  made.oncontextmenu = (event) => event.target instanceof HTMLInputElement; // a long press would open the menu
  return made;
}

/**
 * A picture can stand in only one place, and cannot be loaded twice.
 * @param {HTMLImageElement} picture
 */
export function copyOf(picture) {
  const copy = element("canvas", { width: picture.naturalWidth, height: picture.naturalHeight });
  copy.getContext("2d")?.drawImage(picture, 0, 0);
  return copy;
}
