// A screen whose pictures are themselves the buttons of a choice. Any other picture on it is the target, and stands above them.
import { element } from "./dom.js";
import { keyName } from "./keys.js";
import { respondOnPress } from "./reply.js";

/** @typedef {import("./stage.js").Screen} Screen */
/** @typedef {import("./stage.js").Reply} Reply */

/** In pixels, as in the style sheet: the space between buttons, and what a button adds to its picture's width and height. */
const gap = 8;
const frameWidth = 6;
const frameHeight = 28;

/** @type {(reply: Reply) => number[]} the places of the pictures that can be chosen */
const pickable = (reply) => (reply.choices ?? []).flatMap(({ picture }) => (picture ? [picture - 1] : []));

/** @type {(screen: Screen, reply: Reply) => boolean} */
export const hasPicks = (screen, reply) => Boolean(screen.timed) && pickable(reply).length > 0;

/**
 * Makes buttons of the pictures in a screen's layer. They stay when a short exposure ends, and can still be pressed.
 * @param {HTMLElement} layer with the screen's pictures in order
 * @param {Screen} screen
 * @param {Reply} reply
 * @param {import("./reply.js").Respond} respond
 */
export function makePicks(layer, screen, reply, respond) {
  const shown = [...layer.children];
  const buttons = (reply.choices ?? []).flatMap(({ picture, key }, k) => {
    if (!picture) return [];
    const own = shown[(screen.pictures ?? []).indexOf(picture - 1)];
    const made = element("button", { type: "button", className: "pick" }, own, keyName(key));
    return [respondOnPress(made, { choice: k + 1 }, respond)];
  });
  layer.classList.replace("pictures", "picking");
  layer.append(element("div", { className: "picks" }, ...buttons));
}

/**
 * Sets the number of columns in which the pictures are highest, with the fewest rows among equals, and returns that height.
 * shapes has each picture's width as a share of it.
 * @type {(area: HTMLElement, screen: Screen, reply: Reply, shapes: number[], wanted: number) => number}
 */
export function fitPicks(area, screen, reply, shapes, wanted) {
  const count = pickable(reply).length;
  const targetRows = (screen.pictures ?? []).length > count ? 1 : 0;
  const widest = Math.max(...shapes);
  let best = { height: 1, columns: count };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const across = ((area.clientWidth - gap) / columns - gap - frameWidth) / widest;
    const down = (area.clientHeight - gap - rows * frameHeight) / (rows + targetRows) - gap;
    const height = Math.min(wanted, Math.floor(Math.min(across, down)));
    if (height > best.height) best = { height, columns };
  }
  const width = Math.ceil(best.height * widest) + frameWidth;
  area.style.setProperty("--pick-width", `${width}px`);
  area.style.setProperty("--picks-width", `${best.columns * (width + gap)}px`);
  return best.height;
}
