// The first screen: photos or the demo to begin with, and the common jobs by name.
import { openFolder } from "./chooser.js";
import { button, element, reason } from "./dom.js";
import { card, remark, row, sheet, shelf } from "./parts.js";
import { address, formNamed, lastName, project } from "./project.js";
import { openRecipe } from "./recipe.js";
import { launch } from "./run.js";
import { complain, folder } from "./shell.js";

/** @type {(jobs: [title: string, command: string][]) => HTMLElement[]} */
const cards = (jobs) => jobs.map(([title, name]) => card(title, formNamed(name)?.short ?? "", address("run", name)));

async function runDemo() {
  const started = await launch({ command: "demo", values: {} });
  if (started) location.hash = address("results", started.id);
}

/** @type {import("./shell.js").View} */
export function start() {
  const label = folder.open ? "Choose other photos" : "Choose a folder of photos";
  const choose = element("a", { href: "#folder", className: "button main" }, label);
  const words = element("div", {},
    element("h1", {}, "From photos to a published result"),
    element("p", {}, "Make stimuli, run experiments and analyse them. It all runs on this computer, offline."),
    row(choose, button("Try the demo", runDemo)),
    remark("The demo draws 20 fictional people, and finds what tells them apart."));
  const faces = element("img", { src: "faces.jpg", alt: "Three fictional people", width: 720, height: 300 });
  const recent = project.recent.map((path) => card(lastName(path), path, () => openFolder(path).catch((error) => complain(reason(error)))));
  return [sheet(
    element("div", { className: "hero" }, words, faces),
    shelf("Recent photos", recent),
    shelf("Make stimuli", cards([
      ["Average", "make average"],
      ["Morph", "make morph"],
      ["Transform", "make transform"],
      ["Caricature", "make caricature"],
      ["Align", "make align"],
      ["Mask", "make mask"],
      ["Equate luminance", "make equate"],
      ["Fictional people", "make people"],
    ])),
    shelf("Test and analyse", [
      card("Experiment", "Ratings, matching, sorting, memory and more", "#experiments"),
      ...cards([["Study photos", "study"], ["ANOVA", "stats anova"], ["Reliability", "stats reliability"], ["Sample size", "stats power"]]),
      card("Open a recipe", "Run a saved chain of steps again", openRecipe),
      card("Earlier results", "See what made what", "#results"),
      card("All commands", "Everything that faceband can do", "#run"),
    ]))];
}
