// What the views of a folder's photos share: following the disk, the search, and what a tab remembers.
import { button, pause } from "./dom.js";
import { folder, refresh } from "./shell.js";

/** @typedef {import("./shell.js").Tile} Tile */

/**
 * Keeps the folder up to date while a view is in sight, and calls back after each change.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export async function follow(signal, onChange) {
  folder.addEventListener("change", onChange, { signal });
  while (!signal.aborted) {
    if (!document.hidden) await refresh();
    await pause(700);
  }
}

/**
 * Returns what this tab has kept under a key, which outlasts a reload.
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? otherwise;
}

/** @type {(key: string, value: unknown) => void} */
export const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

/** The open folder's search: some words, and a status or none. */
export const search = {
  read: () => recall(`search ${folder.path}`, { words: "", status: "" }),
  /** @param {{words: string, status: string}} wanted */
  write: (wanted) => remember(`search ${folder.path}`, wanted),
};

/**
 * Takes away case, accents and what parts the words of a file's name.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");

/** The photos that the search finds, in the order of the grid. */
export function found() {
  const { words, status } = search.read();
  const wanted = plain(words).split(" ").filter(Boolean);
  return folder.tiles.filter((tile) => {
    if (status && tile.status !== status) return false;
    const text = wanted.length ? plain(`${tile.name} ${tile.person}`) : "";
    return wanted.every((word) => text.includes(word));
  });
}

/**
 * The name so many steps from another in a list, which goes round.
 * @type {(names: string[], name: string, step: number) => string}
 */
export const neighbour = (names, name, step) => names.at((names.indexOf(name) + step) % names.length) ?? name;

/**
 * The buttons for the previous and the next photo.
 * @param {(step: number, label: string) => void} go
 */
export function stepButtons(go) {
  const steps = [{ step: -1, sign: "‹", label: "Previous photo" }, { step: 1, sign: "›", label: "Next photo" }];
  return steps.map(({ step, sign, label }) => Object.assign(button(sign, () => go(step, label)), { title: label, ariaLabel: label }));
}

/** @type {(size: "small" | "large", query: Record<string, string>) => string} */
export const pictureLink = (size, query) => `picture/${size}?${new URLSearchParams({ folder: folder.path, ...query })}`;

/**
 * The button that puts a photo into use or out of it: its label, and the edit that it makes.
 * @param {Tile} tile
 */
export function toggleFor(tile) {
  if (tile.unlisted) return { label: "Add to the table", exclude: false };
  return tile.status === "excluded" ? { label: "Include", exclude: false } : { label: "Exclude", exclude: true };
}

/** @param {string} note */
export const asSentence = (note) => note && `${note[0].toUpperCase()}${note.slice(1)}.`.replace(/\.\.$/, ".");
