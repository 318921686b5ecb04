// A command's form, made from the declaration of its options.
import { element } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} help
 * @property {string} default
 * @property {string[] | null} choices
 * @property {boolean} switch
 * @property {boolean} lines each line is a value
 * @property {boolean} main
 */
/** @typedef {{name: string, short: string, fields: Field[], previews: boolean}} Form */

/**
 * @param {Field} field
 * @param {string} text what was typed before
 */
function control(field, text) {
  if (field.switch) {
    return element("input", { type: "checkbox", checked: (text || field.default) === "true" });
  }
  if (field.choices) {
    const usual = new Option(field.default, "");
    const others = field.choices.filter((choice) => choice !== field.default);
    return element("select", {}, usual, ...others.map((choice) => new Option(choice, choice, false, choice === text)));
  }
  if (field.lines) {
    return element("textarea", { rows: 2, placeholder: "one on each line", value: text });
  }
  return element("input", { type: "text", placeholder: field.default, value: text });
}

/**
 * @param {Field} field
 * @param {Record<string, string>} values which the control keeps up
 * @param {() => void} changed
 */
function labelled(field, values, changed) {
  const input = control(field, values[field.name] ?? "");
  input.name = field.name;
  input.oninput = () => {
    const isSwitch = input instanceof HTMLInputElement && field.switch;
    values[field.name] = isSwitch ? String(input.checked) : input.value;
    changed();
  };
  const name = element("b", {}, field.name);
  const help = element("small", {}, field.help);
  if (field.switch) {
    return element("label", { className: "field switch" }, input, name, help);
  }
  return element("label", { className: "field" }, name, input, help);
}

/**
 * Shows the main fields, with the output last among them, and folds the others away.
 * @param {Form} form
 * @param {Record<string, string>} values
 * @param {() => void} changed
 */
export function fields(form, values, changed) {
  /** @param {(field: Field) => boolean} wanted */
  const some = (wanted) => form.fields.filter(wanted).map((field) => labelled(field, values, changed));
  const main = some((field) => field.main && field.name !== "output");
  const output = some((field) => field.name === "output");
  const more = element("details", {}, element("summary", {}, "More options"), ...some((field) => !field.main));
  return element("div", {}, ...main, ...output, more);
}
