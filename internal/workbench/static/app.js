// Shows the view that the address names.
import { chooser } from "./chooser.js";
import { editor } from "./editor.js";
import { explorer } from "./explorer.js";
import { photos } from "./photos.js";
import { runner } from "./run.js";
import { complain, find, folder, guard, refresh, showCommand } from "./shell.js";

/** @type {Record<string, import("./shell.js").View>} */
const views = { folder: chooser, photos, editor, explorer, run: runner };
let leaving = new AbortController(), shown = "";

async function route() {
  if (location.hash === shown && shown) return;
  if (guard.unsaved() && !confirm("Leave without saving the points?")) {
    history.replaceState(null, "", shown);
    return;
  }
  shown = location.hash;
  const [wanted, argument = ""] = shown.slice(1).split("/");
  const name = !folder.open && wanted !== "explorer" ? "folder" : Object.hasOwn(views, wanted) ? wanted : "photos";
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  guard.unsaved = () => false;
  complain("");
  showCommand("");
  document.querySelectorAll("nav a").forEach((link) => (link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null));
  const nodes = await views[name](signal, decodeURIComponent(argument));
  if (!signal.aborted) find("main").replaceChildren(...nodes);
}

addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => guard.unsaved() && event.preventDefault());
find("#notice").onclick = () => complain("");
await refresh();
route();
