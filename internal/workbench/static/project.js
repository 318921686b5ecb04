// Where this tab's results lie, the commands' forms, and what the tab remembers of them.
import { ask, folder } from "./shell.js";

/**
 * Field and Form mirror the Go types of those names.
 * @typedef {{name: string, label: string, help: string, unit: string, role: string, default: string, initial: string,
 *   choices: string[] | null, switch: boolean, list: boolean, repeated: boolean, pair: boolean, argument: boolean,
 *   required: boolean, main: boolean, onlyIf: string, onlyFor: string[] | null}} Field
 * @typedef {{name: string, short: string, long: string, group: string, fields: Field[], previews: boolean}} Form
 * @typedef {Record<string, string[]>} Values
 */

/** Relative paths start at base. */
export const project = { base: "", recent: /** @type {string[]} */ ([]), forms: /** @type {Form[]} */ ([]) };

/** @type {string | undefined} the folder for which the project is known */
let learnt;

export async function learnProject() {
  const path = folder.path;
  if (learnt === path) return;
  const [home, forms] = await Promise.all([ask("home"), ask("forms")]);
  if (!home || !forms) return;
  Object.assign(project, home, { forms });
  learnt = path;
}

/** @param {string} name */
export const formNamed = (name) => project.forms.find((form) => form.name === name);

/** @param {string} path */
export function shortPath(path) {
  const rest = path.slice(project.base.length);
  const inside = path.startsWith(project.base) && /^[/\\][^~]/.test(rest);
  return inside ? rest.slice(1) : path;
}

/** @param {string} path */
export const lastName = (path) => path.split(/[/\\]/).filter(Boolean).at(-1) ?? path;

/** @type {(view: string, argument?: string) => string} */
export const address = (view, argument) => (argument ? `#${view}/${encodeURIComponent(argument)}` : `#${view}`);

/**
 * What the tab keeps under a key belongs to the open folder, and outlasts a reload.
 * @type {(key: string) => any}
 */
export const recall = (key) => JSON.parse(sessionStorage.getItem(`${folder.path}\n${key}`) ?? "null");

/** @type {(key: string, value: unknown) => void} */
export const keep = (key, value) => sessionStorage.setItem(`${folder.path}\n${key}`, JSON.stringify(value));

/**
 * Shows a command's form with some values filled in, and without an earlier result.
 * @type {(name: string, values: Values) => void}
 */
export function openForm(name, values) {
  keep(name, { values });
  location.hash = address("run", name);
}
