// The ways to respond beside the pictures: a choice, a number on a scale, or text.
import { button, element } from "./dom.js";
import { show, stage } from "./stage.js";

/** @typedef {import("./stage.js").Reply} Reply */
/** @typedef {import("./stage.js").Answer} Answer */
/** @typedef {(answer: Answer, event: Event) => void} Respond */
/** @typedef {{label: string, key: string, answer: Answer}} Option a button, with a key that may be empty */

/**
 * The end of the instructions, which names the keys of a choice.
 * @param {Reply} reply
 */
export function keysHint(reply) {
  const keys = (reply.choices ?? []).filter(({ key }) => key).map(({ key, label }) => `${key.toUpperCase()} for "${label}"`);
  if (keys.length === 0) return "";
  const last = keys.pop();
  const all = keys.length ? `${keys.join(", ")} and ${last}` : last;
  return `\n\nPress ${all}, or use the buttons.`;
}

/** @type {(reply: Reply) => Option[]} */
function choiceOptions(reply) {
  return (reply.choices ?? []).map(({ label, key }, k) => ({
    label: key ? `${label} (${key.replace("arrow", "").toUpperCase()})` : label,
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

/** @type {(options: Option[], respond: Respond, signal: AbortSignal) => HTMLElement[]} */
function buttonsAndKeys(options, respond, signal) {
  addEventListener("keydown", (event) => {
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    const option = options.find((other) => other.key === key);
    if (!option || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) respond(option.answer, event);
  }, { signal });
  return options.map(({ label, answer }) => {
    const made = button(label, (event) => respond(answer, event));
    made.onpointerdown = (event) => respond(answer, event); // a click comes only when the finger lifts
    return made;
  });
}

/** @type {(question: string, onTyped: (text: string, event: Event) => void) => HTMLElement[]} */
function textField(question, onTyped) {
  const input = element("input", { type: "text", id: "name", maxLength: 400, autocomplete: "off", spellcheck: false });
  input.setAttribute("autocorrect", "off");
  input.onkeydown = (event) => {
    const heldFromBefore = event.repeat && (event.key === "Enter" || !input.value);
    if (heldFromBefore) event.preventDefault();
    else if (event.key === "Enter" && !event.isComposing) onTyped(input.value, event);
  };
  const label = element("label", { htmlFor: input.id }, question);
  return [label, input, button("Continue", (event) => onTyped(input.value, event))];
}

/**
 * The row under the pictures. Its keys work until the signal is given.
 * @param {Reply} reply
 * @param {Respond} respond
 * @param {AbortSignal} signal
 */
export function controls(reply, respond, signal) {
  const row = element("div", { className: "row choices" });
  const question = reply.question ?? "";
  switch (reply.by) {
    case "choice":
      row.append(...buttonsAndKeys(choiceOptions(reply), respond, signal));
      break;
    case "number":
      row.classList.add("scale");
      row.append(question, ...buttonsAndKeys(scaleOptions(reply), respond, signal));
      break;
    case "text":
      row.append(...textField(question, (typed, event) => respond({ typed }, event)));
      break;
    default:
      row.hidden = true;
  }
  return row;
}

/**
 * Asks the question that follows a choice, on a screen of its own.
 * @param {import("./stage.js").Task} task
 * @param {string} question
 * @returns {Promise<string>}
 */
export function askText(task, question) {
  return new Promise((resolve) => {
    const form = element("div", { className: "centre" }, ...textField(question, resolve));
    show("name", stage(task, form));
    form.querySelector("input")?.focus();
  });
}
