// The parts of which the views of commands, results and experiments are built.
import { button, element } from "./dom.js";

/** @param {string} text */
export const remark = (text) => element("p", { className: "quiet" }, text);

/** @param {...(Node | string)} children */
export const row = (...children) => element("div", { className: "row" }, ...children);

export const gap = () => element("span", { className: "fill" });

/** @type {(tone: "bad" | "info", ...children: (Node | string)[]) => HTMLElement} */
export const callout = (tone, ...children) => element("div", { className: `callout ${tone}`, role: "alert" }, ...children);

/** @type {(title: string, ...children: (Node | string)[]) => HTMLElement} */
export const blank = (title, ...children) => element("div", { className: "blank" }, element("h3", {}, title), ...children);

/** @type {(overline: Node | string, title: string) => HTMLElement} */
export const heading = (overline, title) =>
  element("hgroup", {}, element("p", { className: "overline" }, overline), element("h1", {}, title));

/** A view that is read from top to bottom. @param {...(Node | string)} children */
export const sheet = (...children) => element("div", { className: "column" }, element("div", { className: "sheet" }, ...children));

/**
 * @param {string} title
 * @param {string} text
 * @param {string | (() => void)} goal an address, or what to do
 */
export function card(title, text, goal) {
  const content = [element("b", {}, title), element("span", {}, text)];
  if (typeof goal === "string") return element("a", { className: "card", href: goal }, ...content);
  return element("button", { type: "button", className: "card", onclick: goal }, ...content);
}

/** @type {(title: string, cards: HTMLElement[]) => HTMLElement} */
export const shelf = (title, cards) =>
  element("section", { hidden: !cards.length }, element("h2", {}, title), element("div", { className: "cards" }, ...cards));

/** @param {string} time */
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * Shows one of several panes. Each is built when it is first chosen, and then kept. The arrow keys move among the tabs.
 * @param {[label: string, build: () => Node[]][]} panes
 * @param {string} [first] the label of the one to begin with
 * @param {(label: string, pane: HTMLElement) => void} [onChosen]
 */
export function tabs(panes, first, onChosen) {
  const bodies = panes.map(([label]) => element("div", { className: "pane", role: "tabpanel", ariaLabel: label }));
  const heads = panes.map(([label], k) => Object.assign(button(label, () => choose(k)), { role: "tab" }));
  const list = element("div", { className: "tabs", role: "tablist" }, ...heads);

  /** @param {number} chosen */
  function choose(chosen) {
    heads.forEach((head, k) => {
      head.ariaSelected = String(k === chosen);
      head.tabIndex = k === chosen ? 0 : -1;
      bodies[k].hidden = k !== chosen;
    });
    const [label, build] = panes[chosen];
    if (!bodies[chosen].hasChildNodes()) bodies[chosen].append(...build());
    onChosen?.(label, bodies[chosen]);
  }

  list.onkeydown = (event) => {
    const step = { ArrowLeft: heads.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (heads.findIndex((head) => head === event.target) + step) % heads.length;
    choose(next);
    heads[next].focus();
  };
  choose(Math.max(0, panes.findIndex(([label]) => label === first)));
  return [list, ...bodies];
}

/**
 * Shows a dialog until it is closed, and returns the value that it was closed with.
 * @param {HTMLDialogElement} dialog
 */
export async function showDialog(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  dialog.remove();
  return dialog.returnValue;
}

/**
 * The end of a long list. It adds more whenever it comes into sight.
 * @param {() => boolean | Promise<boolean>} addMore which says whether any are left
 */
export function listEnd(addMore) {
  const end = element("div", { className: "end" });
  const observer = new IntersectionObserver(async (changes) => {
    if (!changes.at(-1)?.isIntersecting) return;
    observer.unobserve(end);
    if (await addMore()) observer.observe(end);
  });
  observer.observe(end);
  return end;
}

/**
 * Fills a list with items as the user scrolls, and returns it with its end.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T, place: number) => Node} make
 */
export function growing(list, items, make) {
  const step = 60;
  function addMore() {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + step).map((item, k) => make(item, shown + k)));
    return list.childElementCount < items.length;
  }
  addMore();
  return [list, listEnd(addMore)];
}

/**
 * Reports whether a text has every word of a search, whatever parts the words.
 * @type {(text: string, search: string) => boolean}
 */
export const matches = (text, search) => search.toLowerCase().split(/[\s_]+/).every((word) => text.toLowerCase().includes(word));
