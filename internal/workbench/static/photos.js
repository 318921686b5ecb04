// The view Photos: a folder's photos, the doubtful ones first.
import { counted } from "./chooser.js";
import { button, element } from "./dom.js";
import { Grid } from "./grid.js";
import { ask, doubtfulFirst, folder, onResize, refresh, showCommand } from "./shell.js";
import { follow, found, pictureLink, recall, remember, search, toggleFor } from "./tiles.js";

/** @typedef {import("./shell.js").Tile} Tile */

/** @type {Record<string, string>} */
const marks = { flagged: "Check: ", skipped: "Skipped: " };
const filters = [["All photos", ""], ["To check", "flagged"], ["Skipped", "skipped"], ["Excluded", "excluded"]];

/** @param {Tile} tile */
function caption(tile) {
  if (tile.status === "excluded") return "Excluded";
  if (tile.status in marks) return marks[tile.status] + tile.note;
  return tile.name.startsWith(`${tile.person}/`) ? "" : tile.person;
}

/**
 * A name that breaks at the end of a line where its words part.
 * @param {string} name
 */
const breakable = (name) => name.split(/(?<=[/_])/).flatMap((word) => [word, element("wbr")]);

/** A file that is no picture leaves its frame empty. */
function thumbnail() {
  const picture = element("img", { alt: "", onerror: () => picture.removeAttribute("src") });
  return picture;
}

/** @type {(tile: Tile, node: HTMLElement | undefined) => HTMLElement} */
function renderTile(tile, node) {
  node ??= element("div", { role: "listitem" },
    element("a", { href: `#editor/${encodeURIComponent(tile.name)}` },
      thumbnail(), element("b", {}, ...breakable(tile.name)), element("span")),
    button("", () => {}));
  const shown = JSON.stringify(tile);
  if (node.dataset.shown === shown) return node;
  node.dataset.shown = shown;
  node.className = `tile ${tile.status}`;
  const [link, toggle] = node.children, [picture, , note] = link.children, { label, exclude } = toggleFor(tile);
  picture.setAttribute("src", pictureLink("small", { name: tile.name, stamp: String(tile.stamp) }));
  note.replaceChildren(...breakable(caption(tile)));
  async function onclick() {
    toggle.textContent = "Saving…";
    if (await ask("edit", { name: tile.name, exclude }, "Not saved: ")) await refresh();
    if (node?.dataset.shown === shown) toggle.textContent = label;
  }
  Object.assign(toggle, { textContent: label, ariaLabel: `${label}: ${tile.name}`, onclick });
  return node;
}

/** Says which commands the edited points count for, where the folder's layout is not the space's, and offers the other. */
function layoutChoice() {
  const text = element("span", { className: "quiet fill" });
  const other = button("", async () => {
    if (await ask("layout", { forSpace: !folder.forSpace })) refresh();
  });
  const node = element("div", { className: "row" }, text, other);
  function update() {
    const [edited, ofSpace] = folder.layouts;
    node.hidden = edited === ofSpace && !folder.forSpace;
    other.textContent = folder.forSpace ? "Edit the folder's own layout" : `Edit ${ofSpace} instead`;
    text.textContent = folder.forSpace
      ? `You are editing ${ofSpace}, the layout of Face space and Study.`
      : `You are editing ${edited}. Face space and Study use ${ofSpace}, so the points that you move do not count there.`;
  }
  return { node, update };
}

/** @param {string} status */
const count = (status) => folder.tiles.filter((tile) => tile.status === status).length;

/** @type {import("./shell.js").View} */
export async function photos(signal) {
  const grid = new Grid(renderTile);
  const summary = element("span", { role: "status" }), progress = element("progress", { ariaLabel: "Placing landmarks" });
  const problem = element("p", { className: "doubt", role: "alert" }), notes = element("p", { className: "quiet" });
  const nothing = element("p", { className: "quiet" }, "No photo matches the search.");
  const kept = search.read(), placeKey = `grid ${folder.path}`;
  const words = element("input", { type: "text", placeholder: "Find a name", ariaLabel: "Find a name", value: kept.words });
  const status = element("select", { ariaLabel: "Which photos to show" },
    ...filters.map(([label, value]) => new Option(label, value, false, value === kept.status)));
  const sort = button("Put doubtful photos first", startAgain), layout = layoutChoice();

  // Photos must not move under the hand. So once the user has worked in the grid, they are sorted only on request.
  let worked = false, lastMoved = -Infinity;
  grid.node.addEventListener("pointerdown", () => (worked = true));
  grid.node.addEventListener("focusin", () => (worked = true));
  grid.node.onpointermove = (event) => {
    if (event.movementX || event.movementY) lastMoved = performance.now();
  };

  function arrange() {
    const sorted = doubtfulFirst(folder.tiles), held = worked || grid.node.scrollTop > 0;
    const inOrder = sorted.every((tile, k) => tile === folder.tiles[k]);
    sort.hidden = inOrder || !held;
    if (inOrder || held || performance.now() - lastMoved < 1000) return false;
    folder.tiles = sorted;
    return true;
  }

  function update() {
    arrange();
    const all = folder.tiles.length, waiting = count("waiting"), tiles = found();
    const counts = `${count("flagged")} to check, ${count("skipped")} skipped, ${count("excluded")} excluded.`;
    const matches = tiles.length < all ? ` ${tiles.length.toLocaleString("en")} shown.` : "";
    summary.textContent = `${counted(all, "photo")}: ${counts}${matches}${waiting ? " Placing landmarks…" : ""}`;
    Object.assign(progress, { max: all, value: all - waiting, hidden: !waiting });
    Object.assign(problem, { textContent: `This list is out of date: ${folder.problem}`, hidden: !folder.problem });
    Object.assign(notes, { textContent: folder.notes?.join(" "), hidden: !folder.notes?.length });
    layout.update();
    nothing.hidden = tiles.length > 0;
    showCommand(folder.command);
    grid.show(tiles);
  }

  function startAgain() {
    worked = false;
    grid.node.scrollTop = 0;
    folder.tiles = doubtfulFirst(folder.tiles);
    update();
  }

  words.oninput = status.onchange = () => {
    search.write({ words: words.value, status: status.value });
    startAgain();
  };

  await refresh();
  if (signal.aborted) return [];
  folder.tiles = doubtfulFirst(folder.tiles);
  /** @type {{scrolled: number, current: string} | undefined} */
  let left = recall(placeKey, { scrolled: 0, current: "" });
  onResize(grid.node, signal, () => {
    update();
    if (!left) return;
    grid.current = left.current;
    grid.node.scrollTop = left.scrolled;
    left = undefined;
  });
  const sorting = setInterval(() => arrange() && update(), 1000);
  signal.addEventListener("abort", () => {
    clearInterval(sorting);
    remember(placeKey, { scrolled: grid.node.scrollTop, current: grid.current });
  });
  follow(signal, update);
  const bar = element("div", { className: "row" }, summary, progress, element("span", { className: "fill" }), sort, status, words);
  return [element("div", { className: "column photos" }, bar, problem, layout.node, notes, nothing, grid.node)];
}
