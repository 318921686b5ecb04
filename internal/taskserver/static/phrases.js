// Every text that a participant reads comes with the task. The table is in task/phrases.go.

/** @type {Record<string, string>} */
let phrases = {};

/** @param {Record<string, string>} table */
export function learnPhrases(table) {
  phrases = table;
  document.documentElement.lang = table.language;
  document.documentElement.dir = table.direction;
}

/** A right-to-left language keeps its direction even where a sentence starts with a Latin letter. */
export const textDirection = () => (phrases.direction === "rtl" ? "rtl" : "auto");

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] for the words in braces
 */
export function say(key, values = {}) {
  return phrases[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
