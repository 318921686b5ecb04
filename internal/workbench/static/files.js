// The files of a result: its pictures, its report and its tables, each of them whole.
import { nextStepAddress } from "./catalogue.js";
import { counted } from "./chooser.js";
import { button, element, table } from "./dom.js";
import { gap, growing, listEnd, remark, row, showDialog } from "./parts.js";
import { lastName } from "./project.js";
import { ask } from "./shell.js";

/** @typedef {import("./result.js").Picture} Picture */
/** @typedef {import("./result.js").Result} Result */

/** @type {(id: string, name: string) => string} */
const fileAddress = (id, name) => `result/${id}/${name.split("/").map(encodeURIComponent).join("/")}`;

/**
 * Shows one picture as large as it fits. The arrow keys go to the others.
 * @type {(id: string, pictures: Picture[], place: number) => void}
 */
function enlarge(id, pictures, place) {
  const dialog = element("dialog", { className: "modal large", ariaLabel: "A picture" });
  const name = element("h2");
  const facts = remark("");
  const image = element("img", { className: "enlarged" });

  /** @param {number} step */
  function move(step) {
    place = (place + step + pictures.length) % pictures.length;
    const picture = pictures[place];
    name.textContent = picture.name;
    facts.textContent = [`${place + 1} of ${pictures.length}`, picture.condition, picture.note].filter(Boolean).join(" · ");
    Object.assign(image, { src: fileAddress(id, picture.name), alt: picture.name });
  }

  dialog.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) move(step);
  };
  move(0);
  const buttons = [button("Previous", () => move(-1)), button("Next", () => move(1)), button("Close", () => dialog.close())];
  dialog.append(row(element("div", { className: "fill" }, name, facts), ...buttons), image);
  showDialog(dialog);
}

/** @type {(id: string, pictures: Picture[]) => Node[]} */
export function gallery(id, pictures) {
  const grid = element("div", { className: pictures.length <= 4 ? "thumbs few" : "thumbs" });
  return growing(grid, pictures, (picture, place) => {
    const image = element("img", { loading: "lazy", src: fileAddress(id, picture.name), alt: "" });
    const labels = [element("b", {}, picture.name), element("span", {}, picture.condition)];
    if (picture.note) labels.push(element("span", { className: "doubt" }, picture.note));
    return element("button", { type: "button", className: "thumb", onclick: () => enlarge(id, pictures, place) }, image, ...labels);
  });
}

/** @type {(id: string, name: string) => Node[]} */
function tableView(id, name) {
  const count = remark("");
  const scroller = element("div", { className: "scroller rows", tabIndex: 0 });
  let shown = 0;
  const end = listEnd(async () => {
    const page = await ask("rows", { id, name, first: shown });
    if (!page) return false;
    const more = table(page.columns, page.rows);
    if (shown) scroller.querySelector("tbody")?.append(...more.tBodies[0].rows);
    else end.before(more);
    shown += page.rows.length;
    count.textContent = counted(page.total, "row");
    return shown < page.total;
  });
  scroller.append(end);
  return [count, scroller];
}

/** @type {(result: Result, name: string) => Node[]} */
export function viewer({ id }, name) {
  const src = fileAddress(id, name);
  if (name.endsWith(".csv")) return tableView(id, name);
  if (!name.endsWith(".html")) return [element("img", { src, alt: name, className: "enlarged" })];
  const own = element("a", { href: src, target: "_blank", className: "apart" }, "Open in a tab of its own");
  return [own, element("iframe", { src, title: "The report" })];
}

/** @type {(result: Result, name: string) => void} */
function look(result, name) {
  const dialog = element("dialog", { className: "modal large", ariaLabel: name });
  dialog.append(row(element("h2", {}, name), gap(), button("Close", () => dialog.close())), ...viewer(result, name));
  showDialog(dialog);
}

/** @type {[RegExp, string][]} the option for which each kind of file can be used */
const uses = [[/^for_study\.csv$/, "photos"], [/\.csv$/, "table"], [/^axis\.npz$/, "along"]];

/** @param {Result} result */
export function fileList(result) {
  return growing(element("ul", { className: "listing" }), result.files ?? [], (name) => {
    const line = element("li", {}, element("span", { className: "fill" }, name));
    const field = uses.find(([kind]) => kind.test(name))?.[1];
    if (field) line.append(element("a", { href: nextStepAddress(field, `${result.output}/${name}`) }, "Use as input…"));
    if (/\.(csv|html|png|gif|jpg|svg)$/.test(name)) line.append(button("View", () => look(result, name), "plain"));
    line.append(element("a", { href: fileAddress(result.id, name), download: lastName(name) }, "Save a copy"));
    return line;
  });
}
