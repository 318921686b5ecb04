// What a browser keeps of a session, so that a reload loses nothing that the host has not yet acknowledged.

/**
 * shown is the last trial whose pictures were on the screen. A pending response of format 1 may have yes for the first choice.
 * rest has the trial before which the last break began, and the time at which it did.
 * @typedef {{token?: string, pixelsPerMM?: number, shown?: number, piles?: number[], rest?: {trial: number, began: number},
 *   pending?: import("./stage.js").Response & {yes?: boolean}}} Kept
 */

/** Where storage is blocked or full, the tab's history stands in for it. That lasts through a reload, but not beyond the tab. */
export class Memory {
  /** @type {Kept} */
  kept;

  /** @param {string} key */
  constructor(key) {
    this.key = key;
    try {
      this.kept = history.state?.[key] ?? JSON.parse(localStorage.getItem(key) ?? "{}");
    } catch {
      this.kept = {};
    }
    if (this.kept.pending?.yes) this.kept.pending.choice = 1;
  }

  /** @param {Kept} changes */
  keep(changes) {
    this.replace({ ...this.kept, ...changes });
  }

  /** @param {Kept} kept */
  replace(kept) {
    this.kept = kept;
    try {
      localStorage.setItem(this.key, JSON.stringify(kept));
      if (history.state?.[this.key]) history.replaceState({ ...history.state, [this.key]: undefined }, "");
    } catch {
      this.#keepInTab();
    }
  }

  #keepInTab() {
    try {
      history.replaceState({ ...history.state, [this.key]: this.kept }, "");
    } catch {
      // Browsers limit how often a page may do that. The host still gets every response.
    }
  }
}
