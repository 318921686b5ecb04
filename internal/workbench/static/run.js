// Runs a command from its form, and shows what comes of it.
import { activity, watchActivity } from "./activity.js";
import { catalogue } from "./catalogue.js";
import { button, element } from "./dom.js";
import { Fields } from "./form.js";
import { blank, callout, gap, heading, remark, row } from "./parts.js";
import { formNamed, keep, project, recall, shortPath } from "./project.js";
import { Outcome } from "./result.js";
import { ask, complain, latest, showCommand } from "./shell.js";

/** @typedef {import("./project.js").Values} Values */
/** @typedef {{command: string, values: Values, preview?: boolean, replace?: boolean}} Order */

/**
 * Starts a command, and returns its run's id. That is empty where the output is occupied by earlier results.
 * @param {Order} order
 * @returns {Promise<{id: string, occupied: string} | undefined>}
 */
export async function launch(order) {
  complain("");
  const started = await ask("run", order);
  watchActivity();
  return started;
}

/** A command's form beside its outcome. Both are remembered for each folder and command. */
export class Panel {
  /**
   * @param {AbortSignal} signal
   * @param {import("./project.js").Form} form
   * @param {object} [how]
   * @param {Values} [how.fixed] values that the user is not asked for
   * @param {Node[]} [how.top] what stands above the fields
   * @param {string} [how.verb] the label of the button that runs it
   * @param {Order} [how.then] what to run when it has gone well
   */
  constructor(signal, form, { fixed = {}, top = [], verb = "Run", then } = {}) {
    this.signal = signal;
    this.form = form;
    this.then = then;
    this.key = [form.name, ...Object.values(fixed).flat()].join("\n");
    const initial = Object.fromEntries(form.fields.filter((field) => field.initial).map((field) => [field.name, [field.initial]]));
    /** @type {{values: Values, run?: string, sent?: string}} */
    this.memory = recall(this.key) ?? { values: {} };
    this.memory.values = { ...initial, ...this.memory.values, ...fixed };
    this.fields = new Fields(form, this.memory.values, Object.keys(fixed), () => this.#changed());

    this.start = element("button", { type: "submit", className: "main" }, verb);
    this.preview = button("Preview", () => this.#launch({ preview: true }));
    this.preview.hidden = !form.previews;
    const body = element("div", { className: "scroller" }, ...top, this.fields.element);
    this.side = element("form", { className: "form" }, body, element("div", { className: "row actions" }, gap(), this.preview, this.start));
    this.side.onsubmit = (event) => {
      event.preventDefault();
      this.#launch({});
    };

    this.stale = element("p", { className: "stale", hidden: true }, "The form has changed since this was made.");
    this.outcome = new Outcome(signal, (result) => this.#heard(result));
    this.results = element("div", { className: "column" }, this.stale, this.outcome.element);
    const underWay = activity.runs.find((run) => run.command === form.name && fixed.task && run.inputs?.includes(fixed.task[0]));
    const last = underWay?.id ?? this.memory.run;
    if (last) this.outcome.follow(last, () => this.#invite());
    else this.#invite();
    this.#changed();
  }

  /** Shows the form's command at the foot of the page. */
  describe = latest(async () => {
    const intent = await ask("line", { command: this.form.name, values: this.fields.given() });
    if (!intent || this.signal.aborted || this.side.closest("[hidden]")) return;
    showCommand(intent.line);
    if (intent.output) this.fields.suggestOutput(shortPath(intent.output));
  });

  #invite() {
    const writes = this.form.fields.some((field) => field.role === "output");
    const advice = this.form.previews ? "Preview tries the settings on a few photos, and saves nothing." : "";
    const where = writes ? `Results are saved in ${project.base}` : "";
    this.outcome.element.replaceChildren(blank("Nothing has run yet", remark(advice), remark(where)));
  }

  #changed() {
    keep(this.key, this.memory);
    this.stale.hidden = !this.outcome.hasResult || !this.memory.sent || this.memory.sent === JSON.stringify(this.fields.given());
    this.describe();
  }

  /** @param {import("./result.js").Result} result */
  #heard(result) {
    this.start.disabled = result.running;
    this.preview.disabled = result.running;
    if (result.running) return;
    this.fields.blame(result.blamed ?? []);
    this.#changed();
    const goesOn = this.then && result.id === this.awaited && !result.failure;
    if (this.then && goesOn) launch(this.then).then((started) => started && this.#follow(started.id));
  }

  /** @param {{preview?: boolean, replace?: boolean}} how */
  async #launch(how) {
    const values = this.fields.given();
    const started = await launch({ command: this.form.name, values, ...how });
    if (!started) return;
    this.stale.hidden = true;
    if (started.occupied) {
      this.#askToReplace(started.occupied);
      return;
    }
    this.memory.sent = JSON.stringify(values);
    this.awaited = started.id;
    this.#follow(started.id);
  }

  /** @param {string} id */
  #follow(id) {
    this.memory.run = id;
    keep(this.key, this.memory);
    this.outcome.follow(id);
  }

  /** @param {string} path */
  #askToReplace(path) {
    const output = JSON.stringify(this.memory.values.output);
    const replace = button("Replace them", () => this.#launch({ replace: output === JSON.stringify(this.memory.values.output) }));
    const text = element("p", {}, `${path} holds earlier results. To keep them, give “Output” another name, or leave it empty.`);
    this.outcome.show(callout("bad", text, row(replace)));
    this.fields.blame(["output"]);
  }
}

/** @type {import("./shell.js").View} */
export function runner(signal, name) {
  const form = formNamed(name);
  if (!form) return catalogue();
  const trail = element("span", {}, element("a", { href: "#run" }, "Commands"), ` › ${form.name}`);
  const about = element("details", { hidden: !form.long }, element("summary", {}, "About this command"), remark(form.long));
  const panel = new Panel(signal, form, { top: [heading(trail, form.short), about] });
  return [panel.side, panel.results];
}
