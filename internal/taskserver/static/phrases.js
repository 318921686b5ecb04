// Every text that a participant reads comes with the task. The table is in task/phrases.go.

/** @type {Record<string, string>} */
let phrases = {};

/** @param {Record<string, string>} table */
export function learnPhrases(table) {
  phrases = table;
  document.documentElement.lang = table.language;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] for the words in braces
 */
export function say(key, values = {}) {
  return phrases[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
