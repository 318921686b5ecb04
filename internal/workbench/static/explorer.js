// The face space: a slider for each component, a band to remove or keep, and the photos as a scatter.
import { button, element } from "./dom.js";
import { scatter } from "./scatter.js";
import { ask, folder, freshContext, latest, onResize, showCommand } from "./shell.js";
import { asSentence, follow, neighbour, recall, remember, stepButtons } from "./tiles.js";

const parts = ["shape", "texture"];

/** The label of the control that chose the photo, which gets the focus back in that photo's view. */
let chosenWith = "";

/**
 * The choice of the face to start from. Its list follows the folder.
 * @param {string} name
 */
function photoChoice(name) {
  const select = element("select", { className: "fill", ariaLabel: "The face to start from" });
  /** @type {string[]} */
  let names = [];
  /** @type {(other: string, control: string) => void} */
  function go(other, control) {
    chosenWith = control;
    location.hash = `explorer/${encodeURIComponent(other)}`;
  }
  function update() {
    const now = [...new Set(["", name, ...folder.tiles.filter((tile) => !tile.unscored).map((tile) => tile.name)])].sort();
    if (now.join("\n") === names.join("\n") && select.length) return;
    names = now;
    select.replaceChildren(...names.map((other) => new Option(other || "The mean face", other, false, other === name)));
  }
  const steps = stepButtons((step, label) => go(neighbour(names, name, step), label));
  select.onchange = () => go(select.value, select.ariaLabel ?? "");
  update();
  return { node: element("div", { className: "row choice" }, select, ...steps), update };
}

/**
 * The strip of components, with the controls of the band.
 * @param {number[][]} shares
 * @param {() => void} onChange
 */
function bandChoice(shares, onChange) {
  const count = Math.max(...shares.map((list) => list.length)), kept = recall("band", { mode: "", ends: [1, Math.min(count, 4)] });
  const mode = element("select", { ariaLabel: "What to do with the band" },
    new Option("No band", ""), new Option("Remove", "remove"), new Option("Keep only", "keep"));
  mode.value = kept.mode;
  const inputs = ["First", "Last"].map((end, k) =>
    element("input", { type: "number", min: "1", max: String(count), value: String(kept.ends[k]), ariaLabel: `${end} of the band` }));
  const strip = element("canvas", { className: "strip", role: "img", ariaLabel: "Each component's share of the variance, and the band" });

  /** @param {number} component */
  const clamped = (component) => Math.max(1, Math.min(count, component));
  const ends = () => inputs.map((input) => clamped(Math.round(Number(input.value)))).sort((a, b) => a - b);
  /** @param {number} k from 0 */
  const zeroes = (k) => mode.value !== "" && (k + 1 >= ends()[0] && k < ends()[1]) === (mode.value === "remove");
  // The early components matter most, so they get the most room.
  /** @param {number} k */
  const edge = (k) => (strip.clientWidth * Math.log1p(k / 12)) / Math.log1p(count / 12);
  /** @param {PointerEvent} event */
  const componentAt = (event) => clamped(Math.ceil(12 * Math.expm1((event.offsetX / strip.clientWidth) * Math.log1p(count / 12))));

  function show() {
    const context = freshContext(strip), tallest = Math.sqrt(shares[1][0]);
    for (let k = 0; k < count; k++) {
      const height = 4 + (44 * Math.sqrt(shares[1][k] ?? 0)) / tallest;
      context.fillStyle = zeroes(k) ? "#dde1e5" : "#0072b2";
      context.fillRect(edge(k), 50 - height, Math.max(1, edge(k + 1) - edge(k) - 1), height);
      context.fillStyle = "#59626b";
      if ([1, 4, 8, 12, 16, 25, 50, 75].includes(k + 1)) context.fillText(String(k + 1), edge(k), 62);
    }
    remember("band", { mode: mode.value, ends: ends() });
    onChange();
  }

  strip.onpointerdown = (down) => {
    mode.value ||= "remove";
    inputs[0].value = String(componentAt(down));
    strip.setPointerCapture(down.pointerId);
    /** @param {PointerEvent} event */
    const extend = (event) => {
      inputs[1].value = String(componentAt(event));
      show();
    };
    extend(down);
    strip.onpointermove = extend;
    strip.onpointerup = strip.onpointercancel = () => (strip.onpointermove = null);
  };
  mode.onchange = inputs[0].oninput = inputs[1].oninput = show;
  const option = () => (mode.value ? { [mode.value]: ends().join("-") } : {});
  return { strip, mode, controls: [mode, inputs[0], "to", inputs[1]], zeroes, option, show };
}

/** @type {import("./shell.js").View} */
export async function explorer(signal, wanted) {
  /** @type {{description: string, shares: number[][], scores: number[][], problem?: string} | undefined} */
  const space = await ask("space", { name: wanted });
  if (!space || signal.aborted) return [];
  const { shares } = space, name = space.problem ? "" : wanted;
  let { scores } = space;
  const drawn = element("img", { className: "drawn", alt: "The face" }), saving = element("a", { download: "face.png" });
  const caption = element("p", { className: "quiet", role: "status" });
  /** @type {Record<string, string>} the scores that were set, which stay so for every photo */
  let set = recall("scores", {});

  const redraw = latest(async () => {
    const reply = await ask("draw", { name, set: Object.entries(set).map((pair) => pair.join("=")), ...band.option() });
    if (!reply || signal.aborted) return;
    drawn.src = saving.href = reply.picture;
    showCommand(reply.command);
  });

  const sliders = shares.map((list, part) => list.map((share, k) => {
    const input = element("input", { type: "range", min: "-4", max: "4", step: "0.1", ariaLabel: `${parts[part]} ${k + 1}` });
    const value = element("span"), key = `${parts[part]}${k + 1}`;
    input.oninput = () => {
      set[key] = Number(input.value).toFixed(1);
      update();
    };
    const label = element("label", { title: `${(100 * share).toFixed(2)}% of the variance` }, String(k + 1), input, value);
    function show() {
      input.value = value.textContent = set[key] ?? scores[part][k].toFixed(1).replace("-0.0", "0.0");
      label.classList.toggle("set", key in set);
      label.classList.toggle("zeroed", band.zeroes(k));
    }
    return { label, show };
  }));

  function update() {
    remember("scores", set);
    sliders.flat().forEach((slider) => slider.show());
    const changed = Object.keys(set).map((key) => key.replace(/\d/, " $&"));
    caption.textContent = (name || "The mean face") + (changed.length ? `, with ${changed.join(", ")} set by hand` : "");
    redraw();
  }

  function reset() {
    set = {};
    band.mode.value = "";
    band.show();
  }

  const band = bandChoice(shares, update), choice = photoChoice(name), plot = scatter(signal, shares.map((list) => list.length), name);
  const stampNow = () => folder.tiles.find((tile) => tile.name === name)?.stamp;
  let stamp = stampNow();
  follow(signal, async () => {
    choice.update();
    plot.load();
    if (stamp === stampNow()) return;
    stamp = stampNow();
    scores = (await ask("space", { name }))?.scores ?? scores;
    update();
  });
  onResize(band.strip, signal, () => {
    band.show();
    /** @type {HTMLElement | null} */ (choice.node.querySelector(`[aria-label="${chosenWith}"]`))?.focus();
    chosenWith = "";
  });

  const problem = element("p", { className: "doubt", hidden: !space.problem }, asSentence(`this is the mean face. ${space.problem}`));
  const lists = sliders.map((list, part) =>
    element("div", {},
      element("h2", {}, ["Shape", "Texture"][part], element("small", {}, " in SD")),
      ...list.map((slider) => slider.label)));
  return [
    element("div", { className: "column side among" },
      choice.node, problem, ...plot.nodes, element("p", { className: "quiet" }, space.description)),
    element("div", { className: "column stage" }, drawn, caption, band.strip,
      element("p", { className: "quiet" }, "Drag across to choose a band."),
      element("div", { className: "row" },
        element("div", { className: "row" }, ...band.controls),
        element("div", { className: "row" }, button("Reset", reset), button("Save picture", () => saving.click(), "main")))),
    element("div", { className: "column side sliders" }, ...lists),
  ];
}
