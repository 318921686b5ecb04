// The project's results, listed as what made what, beside the one that is chosen.
import { button, element } from "./dom.js";
import { blank, gap, remark, row, when } from "./parts.js";
import { address, formNamed, lastName, project } from "./project.js";
import { openRecipe } from "./recipe.js";
import { Outcome } from "./result.js";
import { ask, showCommand } from "./shell.js";

/**
 * @typedef {{id: string, command: string, time: string, values: import("./project.js").Values | null,
 *   inputs: string[] | null, output: string, parent: string}} Deed
 */

/** The options that tell one run of a command from another. @param {Deed} deed */
function optionsOf(deed) {
  const fields = formNamed(deed.command)?.fields ?? [];
  const given = fields.filter((field) => deed.values?.[field.name] && !(field.role === "seed" && deed.values[field.name][0] === "0"));
  const told = given.filter((field) => field.role !== "output" && !(field.argument && field.role));
  return told.map(({ name, switch: isSwitch }) => {
    const text = deed.values?.[name].join(", ");
    return isSwitch && text === "true" ? name : `${name} ${text}`;
  });
}

/**
 * Nests each result under the one that it was made from. What was worked on last comes first.
 * @param {Deed[]} deeds the oldest first
 * @param {(deed: Deed) => HTMLElement} entry
 */
function tree(deeds, entry) {
  const sources = element("div");
  /** @type {Map<string, HTMLElement>} */
  const branches = new Map();
  for (const deed of deeds) {
    const source = deed.inputs?.[0] ?? "";
    const key = deed.parent || `from ${source}`;
    if (!branches.has(key)) {
      branches.set(key, element("ul"));
      const title = element("h3", { title: source }, source ? `From ${lastName(source)}` : "From scratch");
      sources.append(element("section", {}, title, branches.get(key) ?? ""));
    }
    const own = element("ul");
    branches.set(deed.id, own);
    branches.get(key)?.append(element("li", {}, entry(deed), own));
    sources.prepend(own.closest("section") ?? "");
  }
  return sources;
}

/** @type {import("./shell.js").View} */
export async function results(signal, wanted) {
  const list = element("nav", { className: "scroller tree", ariaLabel: "What made what" });
  /** @type {Deed[]} */
  let deeds = (await ask("history")) ?? [];
  let chosen = wanted || deeds.at(-1)?.id;

  const outcome = new Outcome(signal, async (result) => {
    if (result.running || result.failure) return;
    if (!deeds.some((deed) => deed.id === result.id)) { // it has just ended
      deeds = (await ask("history")) ?? deeds;
      showList();
    }
    const values = { ...result.values, output: [result.output] };
    const order = { command: result.command, values, past: true };
    const intent = result.values && !result.preview ? await ask("line", order) : undefined;
    if (!signal.aborted) showCommand(intent?.line ?? "");
  });

  /** @param {Deed} deed */
  function entry(deed) {
    const name = element("b", {}, deed.output ? lastName(deed.output) : deed.command);
    const how = [deed.output ? deed.command : when(deed.time), ...optionsOf(deed)].join(" · ");
    const link = element("a", { href: address("results", deed.id), title: `${how}\n${when(deed.time)}` }, name, element("span", {}, how));
    link.ariaCurrent = deed.id === chosen ? "true" : null;
    link.onclick = (event) => { // the list stays where it is
      event.preventDefault();
      history.replaceState(null, "", link.href);
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      link.ariaCurrent = "true";
      chosen = deed.id;
      outcome.follow(chosen);
    };
    return link;
  }

  const showList = () => list.replaceChildren(deeds.length ? tree(deeds, entry) : remark("None yet."));
  showList();
  if (chosen) outcome.follow(chosen);
  else {
    const advice = element("p", {}, "Whatever you make with the ", element("a", { href: "#run" }, "commands"), " is listed here.");
    outcome.show(blank("No results yet", advice, remark(`They are saved in ${project.base}`)));
  }
  const top = row(element("h2", {}, "Results"), gap(), button("Open a recipe…", openRecipe));
  return [element("div", { className: "history" }, top, list), element("div", { className: "column" }, outcome.element)];
}
