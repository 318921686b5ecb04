// Keys, by the names that task.toml gives them.
import { say } from "./phrases.js";

/** @type {Record<string, string>} what a US keyboard has at the places that are no letter or digit */
const punctuation = {
  Backquote: "`", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/",
};

/** @type {Record<string, string>} */
const arrows = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓" };

/** @param {string} key */
export function keyName(key) {
  if (key === "space") return say("space_bar");
  return arrows[key] ?? key.toUpperCase();
}

/**
 * Finds the key by what it types, or else by its place on a US keyboard, so that a Russian, Greek or Hebrew one works too.
 * @param {string[]} keys some may be empty
 * @param {KeyboardEvent} event
 * @returns {number} its place in the list, or -1
 */
export function keyAmong(keys, event) {
  const typed = event.key === " " ? "space" : event.key.toLowerCase();
  if (typed && keys.includes(typed)) return keys.indexOf(typed);
  const placed = punctuation[event.code] ?? /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1].toLowerCase();
  return keys.indexOf(placed);
}

/**
 * Like keyAmong, but leaves the browser's shortcuts alone.
 * @type {(keys: string[], event: KeyboardEvent) => number}
 */
export function pressedAmong(keys, event) {
  return event.ctrlKey || event.metaKey || event.altKey ? -1 : keyAmong(keys, event);
}
