// The lines that are appended to a run's result. The Go package's results.go reads them.
import { jatos, now, stored } from "./library.js";

/** @param {string} unit of UTF-16 */
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One session's lines. */
export class Results {
  #startIsStored = false;

  /**
   * @param {string} design
   * @param {string} token
   * @param {{time: number, start: object}} start
   */
  constructor(design, token, start) {
    this.head = { faceband: 1, design, token };
    this.start = start;
  }

  /**
   * A line is all ASCII, which no database or editor alters.
   * @param {object} content
   */
  #line(content) {
    return `${JSON.stringify({ ...this.head, ...content }).replace(/[^ -~]/g, escaped)}\n`;
  }

  /**
   * JATOS begins another result whenever the page is loaded. The first text of each says whose it is.
   * @param {...object} responses
   */
  async append(...responses) {
    const lines = responses.map((response) => this.#line({ time: now(), response }));
    if (!this.#startIsStored) lines.unshift(this.#line(this.start));
    await stored(jatos.appendResultData(lines.join("")));
    this.#startIsStored = true;
  }
}
