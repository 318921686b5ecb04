// Runs a command from its form, and shows what comes of it.
import { button, element, pause } from "./dom.js";
import { fields } from "./form.js";
import { ask, complain, latest, showCommand } from "./shell.js";

/**
 * @typedef {object} Run
 * @property {number} number
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {boolean} running
 * @property {boolean} failed
 * @property {string[]} messages
 * @property {string} open
 */

/** @type {Record<string, Record<string, string>>} what was typed, by command, kept while other views are shown */
const typed = {};

/** @param {string} text */
const remark = (text) => element("p", { className: "quiet" }, text);

/** @param {Run} run */
function outcome(run) {
  const messages = element("pre", { className: "messages" }, run.messages.join("\n").trim());
  if (run.failed) {
    messages.classList.add("doubt");
    return [messages];
  }
  const address = `result/${run.number}/${run.open}`;
  const link = element("a", { href: address, target: "_blank" }, "Open in a tab of its own");
  if (run.open.endsWith(".html")) {
    return [link, element("iframe", { src: address, title: "The report", className: "result fill" })];
  }
  if (run.open.endsWith(".png")) {
    return [messages, link, element("img", { src: address, alt: "The contact sheet", className: "result fill" })];
  }
  return [messages, element("a", { href: address, download: run.open }, `Save a copy of ${run.open}`)];
}

/**
 * @param {import("./form.js").Form[]} forms
 * @param {import("./form.js").Form} chosen
 */
function chooser(forms, chosen) {
  const choices = forms.map((form) => new Option(form.name, form.name, false, form === chosen));
  const select = element("select", { ariaLabel: "Command" }, ...choices);
  select.onchange = () => (location.hash = `run/${encodeURIComponent(select.value)}`);
  return select;
}

/** @type {import("./shell.js").View} */
export async function runner(signal, argument) {
  /** @type {import("./form.js").Form[]} */
  const forms = (await ask("forms")) ?? [];
  const form = forms.find((other) => other.name === argument) ?? forms[0];
  const values = (typed[form.name] ??= {});
  const order = { command: form.name, values };
  const describe = latest(async () => showCommand((await ask("line", order)) ?? ""));

  const results = element("div", { className: "column" }, remark("Results appear here."));
  const start = button("Run", () => launch(false), "main");
  const preview = button("Preview", () => launch(true));
  preview.hidden = !form.previews;

  /** @param {boolean} previewing */
  async function follow(previewing) {
    const bar = element("progress");
    const stage = element("span", { role: "status" });
    const cancel = button("Cancel", () => ask("progress", { cancel: true }));
    const waiting = element("div", { className: "row" }, bar, stage, cancel);
    while (!signal.aborted) {
      /** @type {Run | null} */
      const run = await ask("progress");
      if (!run) return;
      start.disabled = run.running;
      preview.disabled = run.running;
      if (!run.running) {
        results.replaceChildren(...outcome(run));
        if (previewing) results.prepend(remark("A preview on a few photos. Any average is of those alone."));
        return;
      }
      bar.max = run.total || 1;
      bar.value = run.done;
      stage.textContent = run.stage;
      if (!waiting.isConnected) results.replaceChildren(waiting);
      await pause(200);
    }
  }

  /** @param {boolean} previewing */
  async function launch(previewing) {
    complain("");
    if (await ask("run", { ...order, preview: previewing })) follow(previewing);
  }

  describe();
  follow(false);
  const top = element("div", { className: "row" }, chooser(forms, form), element("span", { className: "fill" }), preview, start);
  const side = element("div", { className: "column side form" }, top, element("p", {}, `${form.short}.`), fields(form, values, describe));
  return [side, results];
}
