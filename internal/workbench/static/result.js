// A run as it goes, and all that it leaves: what it is, where it lies, and what can be done with it.
import { activity, watchActivity } from "./activity.js";
import { nextStepAddress } from "./catalogue.js";
import { counted, openFolder } from "./chooser.js";
import { button, element, reason } from "./dom.js";
import { fileList, gallery, viewer } from "./files.js";
import { callout, heading, remark, row, tabs, when } from "./parts.js";
import { address, formNamed, lastName, openForm } from "./project.js";
import { saveRecipe } from "./recipe.js";
import { ask, complain, request } from "./shell.js";

/** @typedef {import("./activity.js").Run} Run */
/** @typedef {{name: string, condition: string, note: string}} Picture */
/** @typedef {{field: string, path: string}} Offer */
/** @typedef {Run & {gone: boolean, pictures: Picture[] | null, files: string[] | null, offer: Offer | null}} Result */

/** @type {(label: string, href: string, className?: string) => HTMLAnchorElement} */
const linkButton = (label, href, className = "") => element("a", { href, className: `button ${className}` }, label);

/** @param {string} path */
export const revealButton = (path) => button("Show in folder", () => ask("reveal", { path }, "The folder could not be shown: "));

/** @param {Run} run */
function title(run) {
  const from = run.inputs?.length ? ` of ${run.inputs.slice(0, 3).map(lastName).join(", ")}` : "";
  const name = run.output && !run.preview ? lastName(run.output) : formNamed(run.command)?.short ?? run.command;
  return heading(`${run.command}${from} · ${when(run.time)}`, run.preview ? "Preview" : name);
}

/** @type {(summary: string, lines: string[] | null, className: string) => Node[]} */
function folded(summary, lines, className) {
  if (!lines?.length) return [];
  const few = lines.length <= 3;
  const list = element("ul", { className: "messages" }, ...lines.map((line) => element("li", {}, line)));
  return [element("details", { className, open: few }, element("summary", {}, counted(lines.length, summary)), list)];
}

/** @param {Result} result */
function findings(result) {
  /** @param {string} text */
  const paragraph = (text) => element(/\n.* {2}/.test(text) ? "pre" : "p", {}, text);
  const found = result.findings?.length ? [element("div", { className: "findings" }, ...result.findings.map(paragraph))] : [];
  return [...found, ...folded("note", result.notes, "notes")];
}

/** @param {Result} result */
function actions(result) {
  const { offer, output, values } = result;
  const all = [];
  if (offer?.field === "task") all.push(linkButton("Open the experiment", address("experiment", offer.path), "main"));
  else if (offer) all.push(linkButton("Use as input…", nextStepAddress(offer.field, offer.path), "main"));
  if (offer?.field === "photos") {
    all.push(button("Open as photos", () => openFolder(offer.path).catch((error) => complain(reason(error)))));
  }
  const isRecipe = result.command === "recipe";
  if (isRecipe) all.push(linkButton("Open the recipe", address("recipe", output), "main"));
  if (output) all.push(revealButton(output));
  if (output && !isRecipe) all.push(button("Save as recipe", () => saveRecipe(output)));
  if (values && location.hash.startsWith("#results")) {
    const inheritsSeed = formNamed(result.command)?.fields.some((field) => field.role === "seed" && field.default);
    const again = { seed: inheritsSeed ? ["0"] : [], ...values, output: [] };
    all.push(button("Change and run again", () => openForm(result.command, again)));
  }
  return row(...all);
}

/** @param {Result} result */
function panes(result) {
  const { id, pictures, files } = result;
  const first = files?.find((name) => name === (result.open || "report.html"));
  /** @type {[string, () => Node[]][]} */
  const all = [];
  if (pictures) all.push([`Pictures (${pictures.length.toLocaleString("en")})`, () => gallery(id, pictures)]);
  if (first && /\.(html|png|csv)$/.test(first)) all.push([first.endsWith(".html") ? "Report" : first, () => viewer(result, first)]);
  if (result.findings || result.notes) all.push(["Summary", () => findings(result)]);
  if (files && !result.preview) all.push(["Files", () => fileList(result)]);
  return all.length > 1 || files ? tabs(all) : findings(result);
}

/** @param {Result} result */
function finished(result) {
  if (result.failure) return [title(result), callout("bad", element("p", {}, result.failure))];
  if (result.gone) return [title(result), remark(`${result.output} has since been moved, removed or replaced.`)];
  const warnings = folded("warning", result.warnings, "warnings");
  if (result.preview) {
    const text = `Made of ${result.basis}, and not saved. Run uses them all, so an average or the canvas may then differ.`;
    return [title(result), callout("info", element("p", {}, text)), ...warnings, ...panes(result)];
  }
  const place = result.output ? [element("p", { className: "quiet place" }, `Saved in ${result.output}`)] : [];
  const isTask = result.offer?.field === "task";
  const size = isTask && result.findings ? [element("p", {}, result.findings[0])] : [];
  return [title(result), ...place, ...size, actions(result), ...warnings, ...panes(result)];
}

/** @param {Run} run */
function serving(run) {
  const links = (run.links ?? []).map(({ Key, Label, URL }) => {
    const link = element("a", { href: URL, target: "_blank", rel: "noreferrer", className: Key }, URL.split("#")[0]);
    return element("p", {}, element("b", {}, Label.replace(/:$/, "")), link);
  });
  const stop = button("Stop", () => ask("stop", { id: run.id }));
  const state = element("span", { className: "chip live" }, `Running since ${when(run.time)}`);
  return [element("div", { className: "serving" }, row(state, stop), ...links, remark("It runs until you stop it, or end faceband."))];
}

/** The place in which one run at a time is shown. */
export class Outcome {
  element = element("div", { className: "outcome" });
  /** It is true while something that a command made is shown. */
  hasResult = false;
  #following = new AbortController();

  /**
   * @param {AbortSignal} signal
   * @param {(result: Result) => void} [onShown] which hears of the run when it is first shown, and when it has ended
   */
  constructor(signal, onShown) {
    this.onShown = onShown;
    signal.addEventListener("abort", () => this.#following.abort());
  }

  /** @param {...Node} nodes */
  show(...nodes) {
    this.#following.abort();
    this.hasResult = false;
    this.element.replaceChildren(...nodes);
  }

  /**
   * @param {string} id
   * @param {() => void} [onMissing] in place of saying so
   */
  async follow(id, onMissing) {
    this.#following.abort();
    const { signal } = (this.#following = new AbortController());
    /** @type {Result} */
    let result;
    try {
      result = await request("result", { id });
    } catch (error) {
      if (signal.aborted) return;
      if (onMissing) onMissing();
      else this.show(callout("bad", element("p", {}, reason(error))));
      return;
    }
    if (signal.aborted) return;
    this.hasResult = !result.running && !result.failure;
    if (result.running) this.#watch(result, signal);
    else this.element.replaceChildren(...finished(result));
    this.onShown?.(result);
  }

  /** @type {(first: Run, signal: AbortSignal) => void} */
  #watch(first, signal) {
    const bar = element("progress");
    const stage = element("span", { role: "status", className: "quiet" });
    const warnings = element("div");
    const waiting = row(bar, button("Cancel", () => ask("stop", { id: first.id })), stage);
    this.element.replaceChildren(title(first), ...(first.links ? serving(first) : [waiting]), warnings);
    activity.addEventListener("change", () => {
      const run = activity.runs.find((other) => other.id === first.id);
      if (!run || Boolean(run.links) !== Boolean(first.links)) {
        this.follow(first.id);
        return;
      }
      if (run.total) Object.assign(bar, { max: run.total, value: run.done });
      stage.textContent = run.stage;
      const unseen = (run.warnings ?? []).slice(warnings.childElementCount);
      warnings.append(...unseen.map((text) => callout("bad", element("p", {}, text))));
    }, { signal });
    watchActivity();
  }
}
