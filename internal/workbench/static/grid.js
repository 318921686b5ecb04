// A scrolling grid of thousands of tiles, of which only those in sight exist. A row is as tall as its longest text.
import { element } from "./dom.js";

const leastWidth = 168, usualHeight = 215;

/** @template {{name: string}} Item */
export class Grid {
  #cells = element("div", { className: "cells", role: "list" });
  #spacer = element("div", {}, this.#cells);
  node = element("div", { className: "grid fill", tabIndex: -1 }, this.#spacer);
  /** @type {Item[]} */ #items = [];
  /** @type {number[]} the heights of the rows that have been in sight */ #heights = [];
  /** @type {Map<string, HTMLElement>} */ #inSight = new Map();
  #columns = 1;
  /** The name of the one tile that Tab stops at. The arrow keys go to the others. */
  current = "";

  /** @param {(item: Item, tile: HTMLElement | undefined) => HTMLElement} render makes an item's tile, or brings it up to date */
  constructor(render) {
    this.render = render;
    this.node.onscroll = () => this.draw();
    this.node.onkeydown = (event) => this.#key(event);
    this.node.addEventListener("focusin", (event) => {
      for (const [name, tile] of this.#inSight) {
        if (tile.contains(/** @type {Node} */ (event.target))) this.current = name;
      }
      this.#setTabStop();
    });
  }

  /** @param {Item[]} items */
  show(items) {
    this.#items = items;
    this.draw();
  }

  /** @param {number} row */
  #top(row) {
    let top = 0;
    for (let k = 0; k < row; k++) top += this.#heights[k] ?? usualHeight;
    return top;
  }

  /** @param {number} y */
  #rowAt(y) {
    let row = 0;
    for (let top = 0; top + (this.#heights[row] ?? usualHeight) <= y; row++) top += this.#heights[row] ?? usualHeight;
    return row;
  }

  draw() {
    const columns = Math.max(1, Math.floor(this.node.clientWidth / leastWidth));
    if (columns !== this.#columns) this.#heights = [];
    this.#columns = columns;
    const rows = Math.ceil(this.#items.length / columns);
    this.#spacer.style.height = `${this.#top(rows)}px`;
    const first = Math.max(0, this.#rowAt(this.node.scrollTop) - 1);
    const end = Math.min(rows, first + Math.ceil(this.node.clientHeight / usualHeight) + 3);
    this.#cells.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    this.#cells.style.translate = `0 ${this.#top(first)}px`;
    const tiles = this.#place(this.#items.slice(first * columns, end * columns));
    for (let row = first; row < end; row++) this.#heights[row] = tiles[(row - first) * columns].offsetHeight || usualHeight;
    this.#spacer.style.height = `${this.#top(rows)}px`;
  }

  /**
   * Keeps the tiles that stay in sight, so that they keep their pictures and the focus.
   * @param {Item[]} items
   */
  #place(items) {
    const before = this.#inSight;
    this.#inSight = new Map(items.map((item) => [item.name, this.render(item, before.get(item.name))]));
    for (const [name, tile] of before) {
      if (!this.#inSight.has(name)) tile.remove();
    }
    const tiles = [...this.#inSight.values()];
    tiles.forEach((tile, k) => {
      if (this.#cells.children[k] !== tile) this.#cells.insertBefore(tile, this.#cells.children[k] ?? null);
    });
    this.#setTabStop();
    return tiles;
  }

  #setTabStop() {
    const stop = this.#inSight.get(this.current) ?? this.#cells.firstElementChild;
    for (const control of this.#cells.querySelectorAll("a, button")) {
      /** @type {HTMLElement} */ (control).tabIndex = stop?.contains(control) ? 0 : -1;
    }
  }

  /** @param {number} place in the items */
  focus(place) {
    const name = this.#items[place]?.name;
    if (name === undefined) return;
    if (!this.#inSight.has(name)) {
      this.node.scrollTop = this.#top(Math.floor(place / this.#columns));
      this.draw();
    }
    const tile = this.#inSight.get(name);
    tile?.querySelector("a")?.focus({ preventScroll: true });
    tile?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const columns = this.#columns, all = this.#items.length;
    const page = columns * Math.max(1, Math.floor(this.node.clientHeight / usualHeight));
    const arrows = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const steps = { ...arrows, PageUp: -page, PageDown: page, Home: -all, End: all };
    const step = /** @type {Record<string, number>} */ (steps)[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = this.#items.findIndex((item) => item.name === this.current);
    this.focus(Math.max(0, Math.min(all - 1, from + step)));
  }
}
