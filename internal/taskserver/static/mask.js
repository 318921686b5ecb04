// Masks: grey noise in the places of the pictures that went before.
import { element } from "./dom.js";

/** A mask has so many squares across. */
const squares = 24;

/** @param {HTMLImageElement} picture */
function noiseFor(picture) {
  const height = Math.max(1, Math.round((squares * picture.naturalHeight) / picture.naturalWidth));
  const noise = new ImageData(squares, height);
  for (let at = 0; at < noise.data.length; at += 4) {
    noise.data.fill(256 * Math.random(), at, at + 3);
    noise.data[at + 3] = 255;
  }
  const canvas = element("canvas", { width: squares, height });
  canvas.getContext("2d")?.putImageData(noise, 0, 0);
  return canvas;
}

/** @param {HTMLImageElement[]} pictures those that it will cover */
export function maskLayer(pictures) {
  return element("div", { className: "centre mask unseen" }, ...pictures.map(noiseFor));
}

/**
 * Puts each mask over its picture, once those have been laid out.
 * @param {HTMLElement[]} layers a trial's, in order
 */
export function placeMasks(layers) {
  /** @type {Element[]} */
  let covered = [];
  for (const layer of layers) {
    if (layer.matches(".pictures, .picking")) covered = [...layer.querySelectorAll("img, canvas")];
    if (!layer.matches(".mask")) continue;
    const origin = layer.getBoundingClientRect();
    for (const [k, mask] of [...layer.querySelectorAll("canvas")].entries()) {
      const { left, top, width, height } = covered[k].getBoundingClientRect();
      Object.assign(mask.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px` });
      Object.assign(mask.style, { width: `${width}px`, height: `${height}px` });
    }
  }
}
