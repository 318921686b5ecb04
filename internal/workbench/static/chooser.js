// Finding a folder or a file on this machine: as the view Folder, and as a dialog for the forms.
import { button, element, post, reason } from "./dom.js";
import { folder, refresh, showCommand } from "./shell.js";

/** @typedef {{name: string, path: string}} Item */
/** @typedef {{path: string, parent: string, file: string, folders: Item[], files: Item[], photos: number, atLeast: boolean}} Listing */

const mostShown = 3000;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Listing} found */
function describe(found) {
  const where = found.folders.length ? " here and in the folders below" : " here";
  if (!found.photos) return found.atLeast ? "" : `No photos${where}.`;
  return `${found.atLeast ? "At least " : ""}${counted(found.photos, "photo")}${where}.`;
}

/**
 * Moves the focus among the buttons of a grid by the arrow keys, so that Tab passes the grid in one step.
 * @param {HTMLElement} list
 * @param {KeyboardEvent} event
 */
function moveInList(list, event) {
  const buttons = [...list.querySelectorAll("button")];
  const columns = buttons.filter((other) => other.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons[buttons.findIndex((other) => other === event.target) + step]?.focus();
}

/**
 * A path that can be typed, above the contents of its folder.
 * @param {(name: string) => boolean} offersFile
 * @param {(path: string) => void} onFile
 */
function makeBrowser(offersFile, onFile) {
  const path = element("input", { type: "text", className: "fill", ariaLabel: "Path", spellcheck: false });
  const list = element("div", { className: "places", role: "group", ariaLabel: "In this folder" });
  const status = element("p", { className: "quiet", role: "status" });
  const up = button("Up", () => go(shown?.parent ?? ""));
  /** @type {Listing | undefined} */
  let shown;

  /** @param {unknown} error */
  const fail = (error) => Object.assign(status, { className: "doubt", textContent: reason(error) });

  /** @type {(item: Item, kind: string, act: (path: string) => void) => HTMLButtonElement} */
  const entry = (item, kind, act) => Object.assign(button(item.name, () => act(item.path), kind), { title: item.name, tabIndex: -1 });

  /** @param {Listing} found */
  function show(found) {
    const hadFocus = list.contains(document.activeElement);
    const files = found.files.filter((file) => offersFile(file.name));
    const entries = [
      ...found.folders.slice(0, mostShown).map((item) => entry(item, "folder", go)),
      ...files.slice(0, mostShown).map((item) => entry(item, "file", onFile)),
    ];
    const hidden = found.folders.length + files.length - entries.length;
    shown = found;
    path.value = found.file || found.path;
    up.disabled = found.parent === found.path;
    status.className = "quiet";
    status.textContent = describe(found) + (hidden ? ` ${counted(hidden, "more name")} can only be typed.` : "");
    list.replaceChildren(...entries);
    if (entries.length) entries[0].tabIndex = 0;
    if (hadFocus) (entries[0] ?? path).focus();
  }

  /**
   * @param {string} where
   * @returns {Promise<Listing | undefined>}
   */
  async function go(where, base = shown?.path) {
    try {
      show(await post("api/browse", { path: where, base }));
      return shown;
    } catch (error) {
      fail(error);
    }
  }

  path.onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    const found = await go(path.value);
    if (found?.file) onFile(found.file);
  };
  list.onkeydown = (event) => moveInList(list, event);
  return { path, up, list, status, go, fail };
}

/** @param {string} name */
const isTable = (name) => /\.(csv|tsv|xlsx)$/i.test(name);

/**
 * Makes a folder or a table of photos this tab's own, and shows its photos. It throws if the folder cannot be opened.
 * @param {string} path
 */
export async function openFolder(path) {
  Object.assign(folder, await post("api/open", { path }), { version: 0 });
  await refresh();
  location.hash = "photos";
}

/** @type {import("./shell.js").View} */
export async function chooser() {
  /** @param {string} path */
  const open = (path) => openFolder(path).catch(browser.fail);
  const browser = makeBrowser(isTable, open);
  const use = button("Use this folder", async () => {
    const found = await browser.go(browser.path.value);
    if (found) open(found.file || found.path);
  }, "main");
  if (!(await browser.go(folder.path))) await browser.go("~");
  showCommand("faceband open PHOTOS");
  return [element("div", { className: "column chooser" },
    element("h2", {}, "Choose a folder of photos"),
    element("p", {}, "It should hold a folder for each person, or a photos.csv that names them. You can also choose a table of photos."),
    element("div", { className: "row" }, browser.up, browser.path, use),
    browser.status,
    browser.list)];
}

/**
 * Asks for a file or a folder in a dialog. It returns the whole path, or undefined if the user cancels.
 * @param {object} wanted
 * @param {string} wanted.title
 * @param {"file" | "folder" | "either"} wanted.kind
 * @param {string[]} [wanted.extensions] of the files to list, such as ".csv"; by default all
 * @param {string} [wanted.start] a path as it was typed
 * @param {string} [wanted.base] where a relative start begins, and what is shown without a start
 * @returns {Promise<string | undefined>}
 */
export async function pickPath({ title, kind, extensions, start = "", base = folder.path }) {
  /** @param {string} name */
  const offersFile = (name) => kind !== "folder" && (extensions?.some((end) => name.toLowerCase().endsWith(end)) ?? true);
  const dialog = element("dialog", { className: "picker", ariaLabel: title });
  const browser = makeBrowser(offersFile, (path) => {
    if (kind === "folder") browser.fail("Choose a folder, not a file.");
    else dialog.close(path);
  });
  const use = button(kind === "file" ? "Use this file" : "Use this folder", async () => {
    const found = await browser.go(browser.path.value);
    if (!found) return;
    if (kind === "file" && !found.file) browser.fail("Choose a file.");
    else dialog.close((kind !== "folder" && found.file) || found.path);
  }, "main");
  dialog.append(
    element("h2", {}, title),
    element("div", { className: "row" }, browser.up, browser.path),
    browser.list,
    element("div", { className: "row" },
      element("div", { className: "fill" }, browser.status), button("Cancel", () => dialog.close()), use));
  for (const where of [start, "", "~"]) {
    if (await browser.go(where, base)) break;
  }
  document.body.append(dialog);
  dialog.showModal();
  browser.path.focus();
  await new Promise((closed) => (dialog.onclose = closed));
  dialog.remove();
  return dialog.returnValue || undefined;
}
