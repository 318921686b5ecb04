// The ways to respond beside the pictures: a choice, a number on a scale, or text.
import { button, element } from "./dom.js";
import { keyName, pressedAmong } from "./keys.js";
import { say, textDirection } from "./phrases.js";
import { show, stage } from "./stage.js";

/** @typedef {import("./stage.js").Reply} Reply */
/** @typedef {import("./stage.js").Answer} Answer */
/** @typedef {(answer: Answer, event: Event) => void} Respond */
/** @typedef {{label: string, key: string, answer: Answer}} Option a button and its key; either may be empty */

/**
 * The end of the instructions, which names the keys of a choice.
 * @param {Reply} reply
 */
export function keysHint(reply) {
  const keyed = (reply.choices ?? []).filter(({ key, picture }) => key && !picture);
  const keys = keyed.map(({ key, label }) => say("key_for", { key: keyName(key), label }));
  const last = keys.pop();
  if (!last) return "";
  const all = keys.length ? say("and", { first: keys.join(say("comma")), last }) : last;
  return `\n\n${say("press_keys", { keys: all })}`;
}

/** @type {(reply: Reply) => Option[]} */
function choiceOptions(reply) {
  return (reply.choices ?? []).map(({ label, key }, k) => ({
    label: label && key && label !== keyName(key) ? `${label} (${keyName(key)})` : label,
    key,
    answer: { choice: k + 1 },
  }));
}

/**
 * Digits are keys only where every number of the scale is one.
 * @type {(reply: Reply) => Option[]}
 */
function scaleOptions({ lowest, highest }) {
  const keyed = lowest >= 0 && highest <= 9;
  const numbers = Array.from({ length: highest - lowest + 1 }, (_, k) => lowest + k);
  return numbers.map((number) => ({ label: String(number), key: keyed ? String(number) : "", answer: { number } }));
}

/**
 * Makes an element respond at the moment that it is pressed. The click that comes when the finger lifts is no second response.
 * @type {<Made extends HTMLElement>(made: Made, answer: Answer, respond: Respond) => Made}
 */
export function respondOnPress(made, answer, respond) {
  made.onpointerdown = (event) => {
    if (event.button === 0) respond(answer, event);
  };
  made.onclick = (event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard) respond(answer, event);
  };
  return made;
}

/** @type {(options: Option[], respond: Respond, signal: AbortSignal) => HTMLElement[]} */
function buttonsAndKeys(options, respond, signal) {
  const keys = options.map(({ key }) => key);
  addEventListener("keydown", (event) => {
    const option = options[pressedAmong(keys, event)];
    if (!option) return;
    event.preventDefault();
    if (!event.repeat) respond(option.answer, event);
  }, { signal });
  const labelled = options.filter(({ label }) => label);
  return labelled.map(({ label, answer }) => respondOnPress(element("button", { type: "button", dir: "auto" }, label), answer, respond));
}

/** @type {(reply: Reply, respond: Respond, signal: AbortSignal) => HTMLElement} one line of numbers, above the words for its ends */
function scale(reply, respond, signal) {
  const numbers = element("div", {}, ...buttonsAndKeys(scaleOptions(reply), respond, signal));
  const ends = (reply.ends ?? []).map((words) => element("span", { dir: "auto" }, words));
  return element("div", { className: "scale", dir: "ltr" }, numbers, element("div", { className: "ends" }, ...ends));
}

/**
 * Safari ends a composition before it sends the Enter that confirmed it, which then has only its key code to show for it.
 * @param {KeyboardEvent} event
 */
function belongsToInputMethod(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @type {(question: string, onTyped: (text: string, event: Event) => void) => HTMLElement[]} */
function textField(question, onTyped) {
  const input = element("input", { type: "text", id: "name", dir: "auto", maxLength: 400, autocomplete: "off", spellcheck: false });
  input.setAttribute("autocorrect", "off");
  input.onkeydown = (event) => {
    const heldFromBefore = event.repeat && (event.key === "Enter" || !input.value);
    if (heldFromBefore) event.preventDefault();
    else if (event.key === "Enter" && !belongsToInputMethod(event)) onTyped(input.value, event);
  };
  const label = element("label", { htmlFor: input.id }, question);
  return [label, input, button(say("continue"), (event) => onTyped(input.value, event))];
}

/**
 * The row under the pictures. Its keys work until the signal is given.
 * @param {Reply} reply
 * @param {Respond} respond
 * @param {AbortSignal} signal
 */
export function controls(reply, respond, signal) {
  const row = element("div", { className: "row choices", dir: "ltr" }); // a button lies on the side of its key in any language
  const question = reply.question ?? "";
  switch (reply.by) {
    case "choice":
      if (question) row.append(element("p", { className: "question", dir: textDirection() }, question));
      row.append(...buttonsAndKeys(choiceOptions(reply), respond, signal));
      break;
    case "number":
      row.append(element("p", { className: "question", dir: textDirection() }, question), scale(reply, respond, signal));
      break;
    case "text":
      row.append(...textField(question, (typed, event) => respond({ typed }, event)));
      break;
    default:
      row.classList.add("idle");
  }
  return row;
}

/** A key that comes again so soon, in milliseconds, was struck twice, and is not the first letter of an answer. */
const doubleStrikeMS = 350;

/**
 * Asks the question that follows a choice, on a screen of its own.
 * @param {import("./stage.js").Task} task
 * @param {string} question
 * @param {string} key that of the choice
 * @returns {Promise<string>}
 */
export async function askText(task, question, key) {
  const opened = performance.now();
  const asking = new AbortController();
  const form = element("div", { className: "centre asking" });
  /** @type {Promise<string>} */
  const typed = new Promise((resolve) => form.append(...textField(question, resolve)));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  input.addEventListener("keydown", (event) => {
    const soon = event.timeStamp - opened < doubleStrikeMS;
    if (soon && !input.value && !event.shiftKey && pressedAmong([key], event) === 0) event.preventDefault();
  });
  // The press that made the choice ends on this screen. It must not take the focus, and only its end may open a phone's keyboard.
  form.onmousedown = (event) => event.target === input;
  addEventListener("click", () => input.focus(), { capture: true, signal: asking.signal });
  show("name", stage(task, form));
  input.focus();
  return typed.finally(() => asking.abort());
}
