// The control that fits each kind of option. A control holds one text.
import { pickPath } from "./chooser.js";
import { button, element } from "./dom.js";
import { pickFace } from "./faces.js";
import { project, shortPath } from "./project.js";

/** @typedef {import("./project.js").Field} Field */
/** @typedef {{columns: {name: string, values: string[] | null}[] | null, photos: string[] | null, key: string}} Contents */

/**
 * What the form's photos or table hold. It sends "change" when that is learnt anew. results are earlier runs' folders.
 * @typedef {EventTarget & {contents: Contents, results: HTMLDataListElement}} Source
 */

/** @typedef {(field: Field, text: string, set: (text: string) => void, source: Source) => HTMLElement} Control */

/** @param {...(Node | string)} children */
const joined = (...children) => element("div", { className: "joined" }, ...children);

/** @type {(field: Field, text: string, set: (text: string) => void) => HTMLInputElement} */
function textBox(field, text, set) {
  const pattern = /^[A-Z][^a-wyz]{2,}$/.test(field.unit) && !field.role ? field.unit : "";
  const input = element("input", { type: "text", name: field.name, value: text, ariaLabel: field.label, spellcheck: false });
  input.autocomplete = "off";
  input.placeholder = field.default || pattern;
  input.oninput = () => set(input.value);
  return input;
}

/** @type {(input: HTMLInputElement, text: string) => void} */
function enter(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

/** These units only say what kind of word or number a value is. */
const notShown = /^(n|numbers?|names?|texts?|words?|way|what|layout|model|columns?|codes|responses?|view|colour|size|power|epsilon|k)$/i;

/** @type {Control} */
function amount(field, text, set) {
  const input = textBox(field, text, set);
  const unit = field.unit === "percent" ? "%" : field.unit;
  const shown = unit && !notShown.test(unit) && !/^[A-Z].{2}/.test(unit);
  return joined(input, ...(shown ? [element("span", { className: "unit" }, unit)] : []));
}

/** @type {Control} */
function choice(field, text, set) {
  const usual = new Option(field.default || (field.required ? "Choose…" : "Default"), "");
  const others = (field.choices ?? []).filter((name) => name !== field.default).map((name) => new Option(name, name, false, name === text));
  const select = element("select", { name: field.name, ariaLabel: field.label }, usual, ...others);
  select.oninput = () => set(select.value);
  return select;
}

/** Several choices are sent in the order in which they were ticked. @type {Control} */
function ticks(field, text, set) {
  const ticked = new Set((text || field.default).split(",").filter(Boolean));
  const boxes = (field.choices ?? []).map((name) => {
    const box = element("input", { type: "checkbox", name: field.name, value: name, checked: ticked.has(name) });
    box.oninput = () => {
      if (box.checked) ticked.add(name);
      else ticked.delete(name);
      if (!ticked.size) { // nothing means the default, so that must show
        field.default.split(",").filter(Boolean).forEach((usual) => ticked.add(usual));
        boxes.forEach((other) => (other.checked = ticked.has(other.value)));
      }
      const chosen = [...ticked].join(",");
      set(chosen === field.default ? "" : chosen);
    };
    return box;
  });
  const labels = boxes.map((box) => element("label", {}, box, box.value));
  return element("div", { className: "ticks", role: "group", ariaLabel: field.label }, ...labels);
}

/** @type {Control} */
function path(field, text, set, source) {
  const input = textBox(field, text, set);
  if (field.role === "photos") input.setAttribute("list", source.results.id);
  const browse = button("Browse…", async () => {
    const picked = await pickPath({ title: field.help, kind: "either", start: input.value, base: project.base });
    if (picked) enter(input, shortPath(picked));
  });
  browse.ariaLabel = `Browse for ${field.label}`;
  return joined(input, browse);
}

/** @type {Control} */
function face(field, text, set, source) {
  const input = textBox(field, text, set);
  const choose = button("Choose…", async () => {
    const picked = await pickFace(field.label, source.contents);
    if (picked) enter(input, picked);
  });
  choose.ariaLabel = `Choose a face for ${field.label}`;
  return joined(input, choose);
}

/** @type {(source: Source, show: () => void) => void} */
function nowAndOnChange(source, show) {
  source.addEventListener("change", show);
  show();
}

/** The name can also be typed, since some options name a column that is yet to be made. @type {Control} */
function column(field, text, set, source) {
  const input = textBox(field, text, set);
  const menu = element("select", { ariaLabel: `Columns for ${field.label}`, className: "menu" });
  nowAndOnChange(source, () => {
    const columns = source.contents.columns ?? [];
    menu.replaceChildren(new Option("Columns", ""), ...columns.map(({ name }) => new Option(name, name)));
    menu.disabled = !columns.length;
  });
  menu.onchange = () => {
    const name = menu.value;
    const item = /[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
    enter(input, field.list ? [input.value.trim(), item].filter(Boolean).join(",") : name);
    menu.value = "";
  };
  return joined(input, menu);
}

const relations = { "=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥" };
let lists = 0;

/**
 * A column, a relation and a value. A value without a column is sent too, so that it is refused and not ignored.
 * @type {Control}
 */
function condition(field, text, set, source) {
  const [, name = "", relation = "=", value = ""] = /^(.*?)(!=|<=|>=|=|<|>)(.*)$/.exec(text) ?? [];
  const columns = element("select", { name: field.name, ariaLabel: `${field.label}: column` }, new Option(name, name));
  const signs = Object.entries(relations).map(([sign, label]) => new Option(label, sign, false, sign === relation));
  const sign = element("select", { ariaLabel: `${field.label}: relation`, className: "sign" }, ...signs);
  const levels = element("datalist", { id: `levels${++lists}` });
  const level = element("input", { type: "text", value, ariaLabel: `${field.label}: value`, placeholder: "value", autocomplete: "off" });
  level.setAttribute("list", levels.id);

  function offerLevels() {
    const chosen = source.contents.columns?.find((other) => other.name === columns.value);
    levels.replaceChildren(...(chosen?.values ?? []).map((text) => new Option(text, text)));
  }

  nowAndOnChange(source, () => {
    const chosen = columns.value;
    const names = new Set(["", ...(source.contents.columns ?? []).map((other) => other.name), chosen]);
    columns.replaceChildren(...[...names].map((other) => new Option(other || "Column…", other, false, other === chosen)));
    offerLevels();
  });
  const changed = () => set((columns.value || level.value) && columns.value + sign.value + level.value);
  columns.oninput = () => {
    offerLevels();
    changed();
  };
  sign.oninput = changed;
  level.oninput = changed;
  return joined(columns, sign, level, levels);
}

/** @type {Record<string, Control>} */
const byRole = { photos: path, file: path, folder: path, output: path, face, column };

/**
 * @param {Field} field
 * @returns {Control}
 */
export function controlFor(field) {
  if (field.choices) return field.list ? ticks : choice;
  const ofAnotherTable = field.name.endsWith("-where");
  if (field.unit === "COLUMN=VALUE" && !ofAnotherTable) return condition;
  return byRole[field.role] ?? amount;
}
