// The dialog that picks a face: one of the photos, the average of some, or a file.
import { pickPath } from "./chooser.js";
import { button, element } from "./dom.js";
import { gap, growing, matches, remark, row, showDialog } from "./parts.js";
import { project, shortPath } from "./project.js";

/**
 * @param {import("./controls.js").Contents} contents
 * @param {(text: string) => void} choose
 */
function averages(contents, choose) {
  const groups = (contents.columns ?? []).filter(({ name }) => name !== "photo").map(({ name, values }) =>
    element("optgroup", { label: name }, ...(values ?? []).map((value) => new Option(value, `${name}=${value}`))));
  const menu = element("select", { ariaLabel: "The average of" }, new Option("The average of…", ""), ...groups);
  const use = button("Use the average", () => choose(menu.value));
  use.disabled = true;
  menu.oninput = () => (use.disabled = !menu.value);
  return [menu, use];
}

/**
 * It returns the value for an option, or nothing if the user cancels.
 * @param {string} label the option's
 * @param {import("./controls.js").Contents} contents
 */
export function pickFace(label, contents) {
  const dialog = element("dialog", { className: "modal", ariaLabel: label });
  const search = element("input", { type: "text", placeholder: "Find a name", ariaLabel: "Find a name", autofocus: true });
  const scroller = element("div", { className: "scroller" });

  /** @param {string} name */
  function tile(name) {
    const picture = element("img", { src: `face/${contents.key}?name=${encodeURIComponent(name)}`, alt: "", loading: "lazy" });
    return element("button", { type: "button", className: "thumb", onclick: () => dialog.close(name) }, picture, element("b", {}, name));
  }

  function show() {
    const names = (contents.photos ?? []).filter((name) => matches(name, search.value));
    const none = remark(contents.photos ? "No photo has that name." : "Give the form its photos first, or choose a file.");
    scroller.replaceChildren(...(names.length ? growing(element("div", { className: "thumbs small" }), names, tile) : [none]));
  }

  const file = button("Another file…", async () => {
    const picked = await pickPath({ title: `A picture for “${label}”`, kind: "file", base: project.base });
    if (picked) dialog.close(shortPath(picked));
  });
  search.oninput = show;
  show();
  dialog.append(
    row(element("h2", {}, `A face for “${label}”`), gap(), search),
    scroller,
    row(...averages(contents, (text) => dialog.close(text)), gap(), file, button("Cancel", () => dialog.close())));
  return showDialog(dialog);
}
