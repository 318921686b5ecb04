// The opening questions, on one page. Any may be left open.
import { element } from "./dom.js";
import { say, textDirection } from "./phrases.js";
import { page } from "./stage.js";

/** @typedef {import("./stage.js").Question} Question */

/**
 * read gives the answer, or undefined if it must be mended first.
 * @typedef {{node: HTMLElement, read: () => string | undefined}} Field
 */

/** @type {(question: Question, choices: string[]) => Field} */
function choiceField({ name, text }, choices) {
  const inputs = [...choices, ""].map((value) => element("input", { type: "radio", name, value }));
  const labels = inputs.map((input) => element("label", {}, input, element("bdi", {}, input.value || say("no_answer"))));
  return {
    node: element("fieldset", { className: "opening" }, element("legend", { dir: textDirection() }, text), ...labels),
    read: () => inputs.find((input) => input.checked)?.value ?? "",
  };
}

/** @type {(text: string, input: HTMLInputElement, ...more: Node[]) => HTMLElement} */
function labelled(text, input, ...more) {
  return element("label", { className: "opening" }, element("span", { dir: textDirection() }, text), input, ...more);
}

/** @type {(question: Question, range: number[]) => Field} */
function numberField({ name, text }, [lowest, highest]) {
  const input = element("input", { type: "number", inputMode: "numeric", name, min: String(lowest), max: String(highest) });
  const advice = element("strong", { role: "alert" });
  input.oninput = () => advice.replaceChildren();
  const read = () => {
    const { valid } = input.validity;
    advice.textContent = valid ? "" : say("number_range", { lowest, highest });
    if (!valid) return undefined;
    return input.value && String(input.valueAsNumber);
  };
  return { node: labelled(text, input, advice), read };
}

/** @type {(question: Question) => Field} */
function fieldFor(question) {
  if (question.choices) return choiceField(question, question.choices);
  if (question.range) return numberField(question, question.range);
  const input = element("input", { type: "text", name: question.name, dir: "auto", maxLength: 400, autocomplete: "off" });
  return { node: labelled(question.text, input), read: () => input.value.trim() };
}

/**
 * @param {import("./stage.js").Task} task
 * @returns {Promise<Record<string, string>>} the answers by the questions' names
 */
export async function askQuestions({ title, opening_questions: questions }) {
  if (questions.length === 0) return {};
  const fields = questions.map(fieldFor);
  /** @type {(string | undefined)[]} */
  let answers = [];
  do {
    const asked = page("questions", title, say("questions"), [say("continue")], ...fields.map(({ node }) => node));
    if (answers.length) fields[answers.indexOf(undefined)].node.querySelector("input")?.focus();
    await asked;
    answers = fields.map(({ read }) => read());
  } while (answers.includes(undefined));
  return Object.fromEntries(questions.map(({ name }, k) => [name, answers[k] ?? ""]));
}
