// The face space: a slider for each component, a band to remove or keep, and the photos as a scatter.
import { button, element } from "./dom.js";
import { scatter } from "./scatter.js";
import { ask, folder, freshContext, latest, onResize, showCommand } from "./shell.js";

const parts = ["shape", "texture"];

/** @type {import("./shell.js").View} */
export async function explorer(signal, name) {
  /** @type {{description: string, shares: number[][], scores: number[][]} | undefined} */
  const space = await ask("space", { name });
  if (!space) return [];
  const { shares, scores } = space, count = Math.max(...shares.map((list) => list.length));
  const drawn = element("img", { className: "drawn", alt: "The face" }), saving = element("a", { download: "face.png" });
  const mode = element("select", { ariaLabel: "What to do with the band" }, new Option("No band", ""), new Option("Remove", "remove"), new Option("Keep only", "keep"));
  const ends = ["First", "Last"].map((end, k) => element("input", { type: "number", min: "1", max: String(count), value: String(Math.min(count, 1 + 3 * k)), ariaLabel: `${end} of the band` }));
  const strip = element("canvas", { className: "strip", role: "img", ariaLabel: "Each component's share of the variance, and the band" });
  /** @type {Map<string, string>} */
  const set = new Map();
  const band = () => ends.map((input) => Math.max(1, Math.min(count, Math.round(Number(input.value))))).sort((a, b) => a - b);
  /** @param {number} k */
  const zeroed = (k) => mode.value !== "" && (k + 1 >= band()[0] && k < band()[1]) === (mode.value === "remove");

  const redraw = latest(async () => {
    const reply = await ask("draw", { name, set: [...set].map((pair) => pair.join("=")), ...(mode.value && { [mode.value]: band().join("-") }) });
    if (!reply || signal.aborted) return;
    drawn.src = saving.href = reply.picture;
    showCommand(reply.command);
  });

  const sliders = scores.map((own, part) => own.map((score, k) => {
    const input = element("input", { type: "range", min: "-4", max: "4", step: "0.1", value: String(score), ariaLabel: `${parts[part]} ${k + 1}` });
    const value = element("span", {}, score.toFixed(1));
    input.oninput = () => {
      set.set(`${parts[part]}${k + 1}`, (value.textContent = Number(input.value).toFixed(1)));
      redraw();
    };
    return element("label", { title: `${(100 * shares[part][k]).toFixed(2)}% of the variance` }, String(k + 1), input, value);
  }));

  // The early components matter most, so they get the most room.
  /** @param {number} k */
  const edge = (k) => (strip.clientWidth * Math.log1p(k / 12)) / Math.log1p(count / 12);
  function showBand() {
    const context = freshContext(strip), tallest = Math.sqrt(shares[1][0]);
    for (let k = 0; k < count; k++) {
      const height = 4 + (44 * Math.sqrt(shares[1][k] ?? 0)) / tallest;
      context.fillStyle = zeroed(k) ? "#dde1e5" : "#0072b2";
      context.fillRect(edge(k), 50 - height, Math.max(1, edge(k + 1) - edge(k) - 1), height);
      context.fillStyle = "#59626b";
      if ([1, 4, 8, 12, 16, 25, 50, 75].includes(k + 1)) context.fillText(String(k + 1), edge(k), 62);
      sliders.forEach((list) => list[k]?.classList.toggle("zeroed", zeroed(k)));
    }
    redraw();
  }
  strip.onpointerdown = (down) => {
    /** @param {PointerEvent} event */
    const component = (event) => String(Math.max(1, Math.min(count, Math.ceil(12 * Math.expm1((event.offsetX / strip.clientWidth) * Math.log1p(count / 12))))));
    mode.value ||= "remove";
    ends[0].value = component(down);
    strip.setPointerCapture(down.pointerId);
    /** @param {PointerEvent} event */
    const extend = (event) => {
      ends[1].value = component(event);
      showBand();
    };
    extend(down);
    strip.onpointermove = extend;
    strip.onpointerup = () => (strip.onpointermove = null);
  };
  mode.onchange = ends[0].oninput = ends[1].oninput = showBand;
  onResize(strip, signal, showBand);

  function reset() {
    set.clear();
    mode.value = "";
    sliders.forEach((list, part) => list.forEach((label, k) => {
      Object.assign(label.children[0], { value: String(scores[part][k]) });
      label.children[1].textContent = scores[part][k].toFixed(1);
    }));
    showBand();
  }
  const usable = folder.tiles.filter((tile) => ["ok", "flagged"].includes(tile.status)).map((tile) => tile.name).sort();
  const start = element("select", { ariaLabel: "The face to start from" }, new Option("The mean face", ""), ...usable.map((other) => new Option(other, other, false, other === name)));
  start.onchange = () => (location.hash = `explorer/${encodeURIComponent(start.value)}`);
  return [
    element("div", { className: "column side sliders" }, ...sliders.map((list, part) => element("div", {}, element("h2", {}, ["Shape", "Texture"][part]), ...list))),
    element("div", { className: "column" }, drawn, element("p", { className: "quiet" }, "Drag across the components to choose a band."), strip,
      element("div", { className: "row" }, mode, ends[0], "to", ends[1], element("span", { className: "fill" }), button("Reset", reset), button("Save picture", () => saving.click(), "main"))),
    element("div", { className: "column side" }, start, ...scatter(signal, shares.map((list) => list.length), name), element("p", { className: "quiet" }, space.description)),
  ];
}
