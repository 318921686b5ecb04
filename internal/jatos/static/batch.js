// Balancing the lists through the batch session, which all participants' browsers share and can read.
//
// JATOS applies a write only if nothing else was written since the browser's copy was current. So a choice that is made and
// written in one step is never made on old news. If the write fails, the caller tries again, and the choice is made anew.
import { pause } from "./dom.js";
import { jatos, now, stored } from "./library.js";

/**
 * A participant's entry. id is a hash or empty, group is a place among the groups, and seen is a time.
 * @typedef {{id: string, group: number, list: number, round: number, seen: number, finished: boolean}} Entry
 */

/** Someone who has been silent for so long no longer holds a place on a list. */
const abandonedMS = 30 * 60_000;
/** Every write goes to every browser, so signs of life are rare. */
const signOfLifeMS = 5 * 60_000;

/**
 * FNV-1a, since pages without HTTPS have no hash of their own. It keeps ids from other participants' eyes.
 * @param {string} text
 */
function hashed(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** @param {string} id */
const hashedID = (id) => id && hashed(id.toLowerCase());

/** The entries of one design. */
export class Batch {
  /** @param {{key: string, lists: number, groups: string[]}} task */
  constructor({ key, lists, groups }) {
    this.prefix = `${key}-`;
    this.lists = lists;
    this.groups = groups;
  }

  /** @returns {Entry[]} */
  #entries() {
    const all = Object.entries(jatos.batchSession.getAll());
    return all.filter(([name]) => name.startsWith(this.prefix)).map(([, entry]) => entry);
  }

  /** @type {(token: string) => Entry | undefined} */
  withToken = (token) => jatos.batchSession.getAll()[this.prefix + hashed(token)];

  /** @param {string} id */
  withID(id) {
    const wanted = hashedID(id);
    return id ? this.#entries().find((entry) => entry.id === wanted) : undefined;
  }

  /** @type {(token: string, entry: Entry) => Promise<void>} */
  #write = (token, entry) => stored(jatos.batchSession.set(this.prefix + hashed(token), entry));

  /**
   * That list has the fewest who have finished or are active, and then the fewest who ever began.
   * @param {number} group
   */
  #emptiestList(group) {
    const loads = Array.from({ length: this.lists }, (_, list) => ({ list, holding: 0, ever: 0 }));
    for (const entry of this.#entries().filter((other) => other.group === group)) {
      loads[entry.list].ever++;
      if (entry.finished || now() - entry.seen < abandonedMS) loads[entry.list].holding++;
    }
    return loads.sort((a, b) => a.holding - b.holding || a.ever - b.ever)[0];
  }

  /**
   * Makes one attempt to give a newcomer a place.
   * @param {{token: string, id: string, group: string}} arrival
   * @returns {Promise<Entry>}
   */
  async enter(arrival) {
    const group = this.groups.indexOf(arrival.group);
    const { list, ever } = this.#emptiestList(group);
    const entry = { id: hashedID(arrival.id), group, list, round: ever, seen: now(), finished: false };
    try {
      await this.#write(arrival.token, entry);
    } catch (error) {
      await pause(Math.random() * 500); // so that those who collided do not come back together
      throw error;
    }
    return entry;
  }

  /** @type {(token: string, entry: Entry) => void} */
  showLife(token, entry) {
    const current = this.withToken(token);
    if (!current || current.finished || now() - current.seen < signOfLifeMS) return;
    this.#write(token, { ...entry, seen: now() }).catch(() => {}); // the next response tries again
  }

  /** @type {(token: string, entry: Entry) => Promise<void>} */
  async finish(token, entry) {
    if (!this.withToken(token)?.finished) await this.#write(token, { ...entry, seen: now(), finished: true });
  }
}
