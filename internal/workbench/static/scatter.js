// The photos on any two components.
import { element } from "./dom.js";
import { ask, freshContext, latest, onResize } from "./shell.js";
import { recall, remember } from "./tiles.js";

/**
 * @param {AbortSignal} signal
 * @param {number[]} counts of shape and of texture components
 * @param {string} chosen the photo that is shown
 */
export function scatter(signal, counts, chosen) {
  const canvas = element("canvas", { className: "scatter", role: "img", ariaLabel: "The photos on two components" });
  const axes = [0, 1].map((k) => element("select", { ariaLabel: ["Across", "Up"][k], onchange: () => load() },
    ...counts.flatMap((count, part) => Array.from({ length: count }, (_, c) =>
      new Option(`${["Shape", "Texture"][part]} ${c + 1}`, `${part},${c}`, false, part === k && c === 0)))));
  /** @type {{name: string, person: string, at: number[]}[]} */
  let dots = [];
  const reach = 4; // standard deviations
  /** @param {number[]} at */
  const toCanvas = (at) => at.map((z, k) => canvas.clientWidth * (0.5 + (Math.max(-reach, Math.min(reach, k ? -z : z)) / reach) * 0.48));

  function draw() {
    const context = freshContext(canvas), side = canvas.clientWidth, person = dots.find((dot) => dot.name === chosen)?.person;
    context.fillStyle = "#dde1e5";
    context.fillRect(0, side / 2, side, 1);
    context.fillRect(side / 2, 0, 1, side);
    context.fillStyle = "#59626b";
    for (const z of [-2, 2]) {
      context.fillText(`${z} SD`, toCanvas([z, 0])[0] - 10, side / 2 + 12);
      context.fillText(`${z} SD`, side / 2 + 4, toCanvas([0, z])[1]);
    }
    for (const marked of [false, true]) {
      for (const dot of dots.filter((other) => (other.name === chosen || (Boolean(person) && other.person === person)) === marked)) {
        const [x, y] = toCanvas(dot.at), half = dot.name === chosen ? 6 : 3.5;
        context.fillStyle = marked ? "#d55e00" : "#0072b280";
        context.beginPath();
        if (marked) context.rect(x - half, y - half, 2 * half, 2 * half);
        else context.arc(x, y, dots.length > 1000 ? 1.5 : 3, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }

  const load = latest(async () => {
    remember("axes", axes.map((select) => select.value));
    dots = (await ask("scatter", { axes: axes.map((select) => select.value.split(",").map(Number)) })) ?? [];
    draw();
  });

  /** @param {MouseEvent} event */
  function nearest(event) {
    let best, least = 14;
    for (const dot of dots) {
      const [x, y] = toCanvas(dot.at), distance = Math.hypot(x - event.offsetX, y - event.offsetY);
      if (distance < least) [best, least] = [dot, distance];
    }
    return best;
  }

  canvas.onmousemove = (event) => (canvas.title = nearest(event)?.name ?? "");
  canvas.onclick = (event) => {
    const dot = nearest(event);
    if (dot) location.hash = `explorer/${encodeURIComponent(dot.name)}`;
  };
  onResize(canvas, signal, draw);
  recall("axes", /** @type {string[]} */ ([])).forEach((value, k) => (axes[k].value = value));
  load();
  const choices = axes.map((select) => element("label", {}, element("span", { className: "quiet" }, select.ariaLabel ?? ""), select));
  const hint = element("p", { className: "quiet" }, "Click a dot to show that photo. Squares are its person's.");
  return { nodes: [canvas, element("div", { className: "axes" }, ...choices), hint], load };
}
