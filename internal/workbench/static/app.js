// Shows the view that the address names.
import { activity, learnActivity, watchActivity } from "./activity.js";
import { nextStep } from "./catalogue.js";
import { chooser } from "./chooser.js";
import { editor } from "./editor.js";
import { experiment, experiments } from "./experiments.js";
import { explorer } from "./explorer.js";
import { results } from "./history.js";
import { photos } from "./photos.js";
import { learnProject } from "./project.js";
import { recipe } from "./recipe.js";
import { runner } from "./run.js";
import { complain, find, folder, guard, refresh, showCommand } from "./shell.js";
import { start } from "./start.js";

/** @type {Record<string, import("./shell.js").View>} */
const views = { start, folder: chooser, photos, editor, explorer, run: runner, next: nextStep, results, experiments, experiment, recipe };

/** @type {Record<string, string>} the views that stand under another's name in the menu */
const under = { next: "run", experiment: "experiments", recipe: "results" };

let leaving = new AbortController();
let shown = "";

/** @param {string} wanted */
function viewFor(wanted) {
  if (!Object.hasOwn(views, wanted)) return folder.open ? "photos" : "start";
  const needsPhotos = wanted === "photos" || wanted === "editor";
  return needsPhotos && !folder.open ? "folder" : wanted;
}

async function route() {
  if (location.hash === shown && shown) return;
  if (guard.unsaved() && !confirm("Leave without saving your changes?")) {
    history.replaceState(null, "", shown);
    return;
  }
  shown = location.hash;
  const [wanted, argument = ""] = shown.slice(1).split("/");
  const name = viewFor(wanted);
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  guard.unsaved = () => false;
  complain("");
  showCommand("");
  for (const link of document.querySelectorAll("header a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${under[name] ?? name}` ? "page" : null;
  }
  await Promise.all([learnProject(), learnActivity()]); // another tab may have started something
  if (activity.runs.length) watchActivity();
  if (signal.aborted) return;
  const nodes = await views[name](signal, decodeURIComponent(argument));
  if (signal.aborted) return;
  find("main").replaceChildren(...nodes);
  if (document.activeElement === document.body) find("main").focus(); // what had the focus is gone
}

addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => guard.unsaved() && event.preventDefault());
find("#notice").onclick = () => complain("");
await refresh();
route();
