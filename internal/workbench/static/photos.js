// The grid of a folder's photos. Only the tiles in sight exist.
import { button, element } from "./dom.js";
import { ask, folder, onResize, refresh, showCommand } from "./shell.js";

const tileWidth = 172, tileHeight = 208;
const marks = /** @type {Record<string, string>} */ ({ flagged: "Check: ", skipped: "Skipped: ", excluded: "Excluded", waiting: "Waiting" });
let scrolled = 0;

/** @param {import("./shell.js").Tile} tile */
function makeTile(tile) {
  const excluded = tile.status === "excluded", note = (marks[tile.status] ?? tile.person) + (excluded ? "" : tile.note);
  const picture = element("img", { src: `picture/small?folder=${encodeURIComponent(folder.path)}&name=${encodeURIComponent(tile.name)}&${tile.stamp}`, alt: "" });
  const link = element("a", { href: `#editor/${encodeURIComponent(tile.name)}`, title: `${tile.name}\n${note}` }, picture, element("b", {}, tile.name), element("span", {}, note));
  const toggle = button(excluded ? "Include" : "Exclude", async () => {
    if (await ask("edit", { name: tile.name, exclude: !excluded }, "Not saved: ")) refresh(true);
  });
  return element("div", { className: `tile ${tile.status}` }, link, toggle);
}

/** @type {import("./shell.js").View} */
export async function photos(signal) {
  const grid = element("div", { className: "grid fill" }), spacer = element("div"), summary = element("span", { role: "status" }), progress = element("progress");
  const search = element("input", { type: "text", placeholder: "Find a name", ariaLabel: "Find a name" });
  /** @type {Map<string, HTMLElement>} */
  let inSight = new Map(), tiles = folder.tiles;

  function draw() {
    const columns = Math.max(1, Math.floor(grid.clientWidth / tileWidth)), before = inSight;
    spacer.style.height = `${Math.ceil(tiles.length / columns) * tileHeight}px`;
    const first = Math.max(0, Math.floor(grid.scrollTop / tileHeight) - 1) * columns, count = (Math.ceil(grid.clientHeight / tileHeight) + 3) * columns;
    inSight = new Map(tiles.slice(first, first + count).map((tile, k) => {
      const key = JSON.stringify(tile), node = before.get(key) ?? makeTile(tile);
      node.style.translate = `${(k % columns) * tileWidth}px ${Math.floor((first + k) / columns) * tileHeight}px`;
      return [key, node];
    }));
    before.forEach((node, key) => inSight.has(key) || node.remove());
    // Tiles stay in the order in which they show, for the keyboard.
    /** @type {Element} */
    let previous = spacer;
    for (const node of inSight.values()) {
      if (previous.nextSibling !== node) previous.after(node);
      previous = node;
    }
  }

  function update() {
    /** @param {string} status */
    const count = (status) => folder.tiles.filter((tile) => tile.status === status).length, all = folder.tiles.length;
    tiles = folder.tiles.filter((tile) => `${tile.name} ${tile.person}`.toLowerCase().includes(search.value.toLowerCase()));
    summary.textContent = `${all.toLocaleString("en")} photos: ${count("flagged")} to check, ${count("skipped")} skipped, ${count("excluded")} excluded.${count("waiting") ? " Placing landmarks…" : ""}`;
    Object.assign(progress, { max: all, value: all - count("waiting"), hidden: !count("waiting") });
    showCommand(folder.command);
    draw();
  }

  await refresh();
  const polling = setInterval(() => refresh(grid.scrollTop > 0 || grid.querySelector(".tile:hover, :focus") !== null), 1000);
  signal.addEventListener("abort", () => {
    clearInterval(polling);
    scrolled = grid.scrollTop;
  });
  folder.addEventListener("change", update, { signal });
  search.oninput = update;
  grid.onscroll = draw;
  grid.append(spacer);
  onResize(grid, signal, () => {
    update();
    grid.scrollTop ||= scrolled;
    scrolled = 0;
  });
  return [element("div", { className: "column" }, element("div", { className: "row" }, summary, progress, element("span", { className: "fill" }), search), grid)];
}
