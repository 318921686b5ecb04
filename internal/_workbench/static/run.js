// Forms for the commands, made from their own flags.
import { button, element, pause } from "./dom.js";
import { ask, complain, latest, showCommand } from "./shell.js";

/** @typedef {{name: string, usage: string, default: string, switch: boolean, main: boolean}} Field */
/** @typedef {{number: number, stage: string, done: number, total: number, running: boolean, failed: boolean, messages: string[], open: string}} Run */

/** @type {Record<string, Record<string, string>>} what was typed, by command, kept while other views are shown */
const typed = {};

/** @param {Run} run */
function outcome(run) {
  const messages = element("pre", { className: `messages ${run.failed ? "doubt" : ""}` }, run.messages.join("\n").trim());
  const address = `result/${run.number}/${run.open}`;
  if (run.failed) return [messages];
  const link = element("a", { href: address, target: "_blank" }, "Open in a tab of its own");
  return run.open.endsWith(".html") ? [link, element("iframe", { src: address, title: "The report", className: "result fill" })] :
    [messages, link, element("img", { src: address, alt: "The contact sheet", className: "result fill" })];
}

/** @type {import("./shell.js").View} */
export async function runner(signal, argument) {
  /** @type {{name: string, short: string, flags: Field[]}[]} */
  const commands = (await ask("commands")) ?? [];
  const command = commands.find((other) => other.name === argument) ?? commands[0], values = (typed[command.name] ??= {});
  const choice = element("select", { ariaLabel: "Command" }, ...commands.map((other) => new Option(other.name, other.name, false, other === command)));
  choice.onchange = () => (location.hash = `run/${encodeURIComponent(choice.value)}`);
  const results = element("div", { className: "column" }, element("p", { className: "quiet" }, "Results appear here."));
  /** @param {string} mode */
  const order = (mode) => ask("run", { command: command.name, values, output: values.output ?? "", mode });
  const describe = latest(async () => showCommand((await order("line"))?.line ?? ""));

  /** @param {Field} flag */
  function field(flag) {
    const input = element("input", flag.switch ? { type: "checkbox", checked: Boolean(values[flag.name]) } : { type: "text", placeholder: flag.default, value: values[flag.name] ?? "" });
    input.name = flag.name;
    input.oninput = () => {
      values[flag.name] = flag.switch ? (input.checked ? "yes" : "") : input.value;
      describe();
    };
    const label = element("b", {}, flag.name);
    return element("label", { className: flag.switch ? "field switch" : "field" }, ...(flag.switch ? [input, label] : [label, input]), element("small", {}, flag.usage));
  }

  /** @param {boolean} previewing */
  async function follow(previewing) {
    const bar = element("progress"), stage = element("span", { role: "status" });
    const waiting = element("div", { className: "row" }, bar, stage, button("Cancel", () => ask("progress", { cancel: true })));
    for (/** @type {Run | null} */ let run; !signal.aborted && (run = await ask("progress")); await pause(200)) {
      start.disabled = preview.disabled = run.running;
      if (!run.running) {
        results.replaceChildren(...(previewing ? [element("p", { className: "quiet" }, "A preview on a few photos. Any average is of those alone.")] : []), ...outcome(run));
        return;
      }
      Object.assign(bar, { max: run.total || 1, value: run.done });
      stage.textContent = run.stage;
      if (!waiting.isConnected) results.replaceChildren(waiting);
    }
  }

  /** @param {string} mode */
  async function launch(mode) {
    complain("");
    if (await order(mode)) follow(mode === "preview");
  }
  const start = button("Run", () => launch("run"), "main"), preview = Object.assign(button("Preview", () => launch("preview")), { hidden: command.name === "study" });
  const output = { name: "output", usage: "the folder to write, beside the photos' folder unless you give a whole path", default: "", switch: false, main: true };
  describe();
  follow(false);
  return [element("div", { className: "column side form" }, element("div", { className: "row" }, choice, element("span", { className: "fill" }), preview, start), element("p", {}, `${command.short}.`),
    element("div", {}, ...[...command.flags.filter((flag) => flag.main), output].map(field),
      element("details", {}, element("summary", {}, "More options"), ...command.flags.filter((flag) => !flag.main).map(field)))), results];
}
