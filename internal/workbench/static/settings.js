// The form for an experiment's texts and timing, made from the declarations of its settings.
import { element, reason } from "./dom.js";
import { callout, remark } from "./parts.js";
import { guard, request } from "./shell.js";

/** @typedef {{key: string, comment: string, type: string, text: string, changeable: boolean}} Setting */
/** @typedef {{path: string, kind: string, fields: Setting[], problem: string}} Experiment */

/** @type {Record<string, string>} by the last word of a key */
const units = { ms: "ms", seconds: "s", pixels: "pixels", degrees: "degrees", cm: "cm" };

/** @param {Setting} setting */
const isProse = ({ type, key, text }) => type === "text" && (text.includes("\n") || /instructions|consent|debrief/.test(key));

const sections = {
  texts: "What participants read",
  timing: "Timing",
  design: "Design and display",
  links: "Links and ids",
  rules: "Rules for the analysis",
};

/** @param {Setting} setting */
function sectionOf(setting) {
  const { key } = setting;
  if (isProse(setting) || /^title$|question|label|language/.test(key)) return sections.texts;
  if (/^(exclude_|intact$|high_means$)/.test(key)) return sections.rules;
  if (setting.changeable) return sections.links;
  return /_(ms|seconds)$/.test(key) ? sections.timing : sections.design;
}

/** @param {Setting} setting */
function inputFor(setting) {
  const { key: name, type, text } = setting;
  if (type === "switch") return element("input", { type: "checkbox", name, checked: text === "true" });
  if (type === "list") return element("textarea", { name, value: text, rows: 2, placeholder: "One on each line" });
  if (isProse(setting)) return element("textarea", { name, value: text, rows: 3, dir: "auto" });
  return element("input", { type: "text", name, value: text, dir: "auto", autocomplete: "off" });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} input */
const textOf = (input) => (input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value);

/** Rewrites the lists in a comment as they are typed here. @param {string} comment */
const asLines = (comment) => comment.replace(/\s*\["(.*?)"\]\.?\s*/g, (_, items) => `\n${items.split('", "').join("\n")}\n`).trim();

/** @type {(setting: Setting, input: HTMLElement) => HTMLElement} */
function labelled(setting, input) {
  const words = setting.key.split("_");
  const unit = words.length > 1 && Object.hasOwn(units, words[words.length - 1]) ? units[words.pop() ?? ""] : "";
  const name = element("b", {}, words.join(" ").replace(/^./, (first) => first.toUpperCase()));
  const help = element("small", {}, setting.type === "list" ? asLines(setting.comment) : setting.comment);
  if (setting.type === "switch") return element("label", { className: "field switch" }, input, name, help);
  const control = element("div", { className: "joined" }, input, ...(unit ? [element("span", { className: "unit" }, unit)] : []));
  const isWide = input instanceof HTMLTextAreaElement || /^(title|question|redirect)$/.test(setting.key);
  return element("label", { className: isWide ? "field wide" : "field" }, name, control, help);
}

/**
 * @param {Experiment} experiment
 * @param {boolean} answered whether it has responses, which fix its design
 * @param {(unsaved: boolean) => void} onEdit
 */
export function settingsForm({ path, fields, problem }, answered, onEdit) {
  const rows = fields.map((setting) => {
    const input = inputFor(setting);
    input.disabled = answered && !setting.changeable;
    return { setting, input, saved: textOf(input) };
  });
  const status = element("p", { role: "status", className: "fill" });
  const save = element("button", { type: "submit", className: "main", disabled: true }, "Save");
  const edited = () => rows.filter(({ input, saved }) => textOf(input) !== saved);

  /** @param {string} whenSaved */
  function update(whenSaved) {
    const unsaved = edited().length > 0;
    save.disabled = !unsaved;
    status.classList.remove("doubt");
    status.textContent = unsaved ? "Not saved yet." : whenSaved;
    onEdit(unsaved);
  }

  const body = element("div", { className: "sheet" });
  if (problem) body.append(callout("bad", element("p", {}, problem)));
  if (answered) body.append(remark("Participants have answered, so the settings of the design can no longer change."));
  for (const section of Object.values(sections)) {
    const own = rows.filter((row) => sectionOf(row.setting) === section).map(({ setting, input }) => labelled(setting, input));
    if (own.length) body.append(element("section", {}, element("h2", {}, section), element("div", { className: "settings" }, ...own)));
  }
  const form = element("form", { className: "form whole" },
    element("div", { className: "scroller" }, body),
    element("div", { className: "row actions" }, save, status));
  form.oninput = () => update("");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const sent = edited().map((row) => ({ row, text: textOf(row.input) }));
    const changes = Object.fromEntries(sent.map(({ row, text }) => [row.setting.key, text]));
    try {
      await request("set", { path, changes });
    } catch (error) {
      status.textContent = `Not saved: ${reason(error)}`;
      status.classList.add("doubt");
      return;
    }
    sent.forEach(({ row, text }) => (row.saved = text));
    update("Saved in task.toml.");
  };
  guard.unsaved = () => edited().length > 0;
  return form;
}
