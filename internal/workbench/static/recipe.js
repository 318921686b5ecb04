// Recipes: saving the steps that made a result, and opening, editing and running them.
import { counted, pickPath } from "./chooser.js";
import { button, element } from "./dom.js";
import { blank, callout, gap, heading, remark } from "./parts.js";
import { address, keep, lastName, project, recall } from "./project.js";
import { Outcome, revealButton } from "./result.js";
import { launch } from "./run.js";
import { ask, complain, guard, showCommand } from "./shell.js";

/** @typedef {{path: string, text: string, steps: {command: string, output: string}[] | null, mistakes: string[] | null}} Recipe */

/** Saves the recipe of a result under a new name in the project, and shows it. @param {string} result */
export async function saveRecipe(result) {
  const saved = await ask("keeprecipe", { path: result }, "No recipe was saved: ");
  if (!saved) return;
  keep(saved.path, { notes: saved.notes });
  location.hash = address("recipe", saved.path);
}

export async function openRecipe() {
  const path = await pickPath({ title: "Choose a recipe", kind: "file", extensions: [".toml"], base: project.base });
  if (path) location.hash = address("recipe", path);
}

/** @param {Recipe} recipe */
function overview({ steps, mistakes }) {
  if (mistakes) return [callout("bad", element("b", {}, "It cannot run as it is"), ...mistakes.map((text) => element("p", {}, text)))];
  const items = (steps ?? []).map((step) => element("li", {}, element("b", {}, step.command), element("span", {}, step.output)));
  return [element("h2", {}, counted(items.length, "step")), element("ol", { className: "steps" }, ...items)];
}

/** @type {import("./shell.js").View} */
export async function recipe(signal, wanted) {
  /** @type {Recipe | undefined} */
  const opened = await ask("recipe", { path: wanted });
  if (!opened) return [blank("The recipe could not be opened", button("Open a recipe…", openRecipe))];
  const { path } = opened;
  /** @type {{notes?: string[], run?: string}} */
  const memory = recall(path) ?? {};
  const order = { command: "run", values: { recipe: [path] } };
  const text = element("textarea", { className: "source", value: opened.text, ariaLabel: "The recipe", spellcheck: false });
  const steps = element("section", {}, ...overview(opened));
  let onFile = opened.text;
  let saved = text.value;
  const unsaved = () => text.value !== saved;

  /** It reports whether the recipe can run. */
  async function store() {
    complain("");
    const sent = text.value;
    /** @type {Recipe | undefined} */
    const stored = await ask("editrecipe", { path, before: onFile, text: unsaved() ? sent : onFile }, "Not saved: ");
    if (!stored) return false;
    onFile = stored.text;
    saved = sent;
    save.disabled = !unsaved();
    steps.replaceChildren(...overview(stored));
    if (!run.disabled) outcome.show(); // that was of the text before
    return !stored.mistakes;
  }

  const save = Object.assign(button("Save", store), { disabled: true });
  const run = button("Run the recipe", async () => {
    const started = (await store()) && (await launch(order));
    if (!started) return;
    keep(path, { ...memory, run: started.id });
    outcome.follow(started.id);
  }, "main");
  const outcome = new Outcome(signal, (result) => (run.disabled = result.running));
  if (memory.run) outcome.follow(memory.run, () => outcome.show());
  text.oninput = () => (save.disabled = !unsaved());
  guard.unsaved = unsaved;
  ask("line", order).then((intent) => signal.aborted || showCommand(intent?.line ?? ""));

  const trail = element("span", {}, element("a", { href: "#results" }, "Results"), " › Recipe");
  const notes = (memory.notes ?? []).map((note) => callout("info", element("p", {}, note)));
  const advice = remark("Steps whose inputs and options are unchanged are skipped. Paths start from the recipe's folder.");
  return [
    element("div", { className: "form wide" },
      element("div", { className: "scroller" }, heading(trail, lastName(path)), element("p", { className: "quiet place" }, path), text),
      element("div", { className: "row actions" }, revealButton(path), gap(), save, run)),
    element("div", { className: "column" }, ...notes, steps, advice, outcome.element),
  ];
}
