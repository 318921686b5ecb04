// The list of typed answers, in which the experimenter decides the doubtful ones and may overrule any other.
import { button, element, reason, table } from "./dom.js";

/**
 * This mirrors the type of the same name in the Go package task.
 * @typedef {{person: string, text: string, aliases: string[] | null, times: number,
 *   verdict: string, automatic: string, decided: boolean}} Doubt
 */
/** @typedef {(doubt: Doubt, correct: boolean) => Promise<unknown>} Save */

const advice = 'A description is right if nobody else could be meant: "played Harry Potter", but not "an actor". ' +
  "Conditions are hidden. Each decision is saved at once, and can be changed.";

/** @param {Doubt} doubt */
const isOpen = ({ verdict }) => verdict !== "right" && verdict !== "wrong";

/** One answer. It is brought up to date in place. */
class Row {
  #person = element("td");
  #times = element("td");
  #state = element("span", { className: "quiet" });
  #failure = element("strong", { className: "failure", role: "alert" });
  #right = button("Right", () => this.#decide(true));
  #wrong = button("Wrong", () => this.#decide(false));

  /**
   * @param {Doubt} doubt
   * @param {Save} save
   * @param {() => void} onDecided
   */
  constructor(doubt, save, onDecided) {
    this.doubt = doubt;
    this.save = save;
    this.onDecided = onDecided;
    const decision = element("td", {}, element("div", { className: "row" }, this.#right, this.#wrong, this.#state), this.#failure);
    this.element = element("tr", {}, this.#person, element("td", { dir: "auto" }, doubt.text), this.#times, decision);
    this.update(doubt);
  }

  /** @param {Doubt} doubt */
  update(doubt) {
    this.doubt = doubt;
    this.#person.textContent = [doubt.person, ...(doubt.aliases ?? [])].join(", ");
    this.#times.textContent = `${doubt.times}×`;
    this.#right.ariaPressed = String(doubt.verdict === "right");
    this.#wrong.ariaPressed = String(doubt.verdict === "wrong");
    if (isOpen(doubt)) this.#state.textContent = "undecided";
    else this.#state.textContent = doubt.decided ? "by you" : "automatic";
  }

  /** @param {boolean} correct */
  async #decide(correct) {
    try {
      await this.save(this.doubt, correct);
      this.#failure.textContent = "";
      this.update({ ...this.doubt, verdict: correct ? "right" : "wrong", decided: true });
      this.onDecided();
    } catch (error) {
      this.#failure.textContent = `That decision was not saved: ${reason(error)}`;
    }
  }
}

function answersTable() {
  const made = table(["Person", "Typed", "Times", "Decision"], []);
  made.className = "answers";
  return made;
}

/** A row stays where it first appeared, and new ones come at the end, so that none moves under the reviewer's hand. */
export class Review {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #count = element("p", { role: "status", className: "count" });
  #doubtful = answersTable();
  #settled = answersTable();
  #summary = element("summary");
  element = element("section", { hidden: true });

  /** @param {Save} save */
  constructor(save) {
    this.save = save;
    const others = element("details", {}, this.#summary, this.#settled);
    this.element.append(element("h2", {}, "Answers to review"), this.#count, element("p", {}, advice), this.#doubtful, others);
  }

  /** @param {Doubt[]} doubts */
  update(doubts) {
    for (const doubt of doubts) {
      const key = JSON.stringify([doubt.person, doubt.text]);
      const known = this.#rows.get(key);
      if (known) {
        known.update(doubt);
        continue;
      }
      const row = new Row(doubt, this.save, () => this.#recount());
      this.#rows.set(key, row);
      const list = isOpen(doubt) || doubt.decided ? this.#doubtful : this.#settled;
      list.tBodies[0].append(row.element);
    }
    this.#recount();
  }

  #recount() {
    const open = [...this.#rows.values()].filter((row) => isOpen(row.doubt)).length;
    this.#count.textContent = open === 1 ? "1 answer is undecided." : `${open} answers are undecided.`;
    this.#summary.textContent = `Answers that were settled automatically, which you can overrule (${this.#settled.tBodies[0].rows.length})`;
    this.#doubtful.hidden = this.#doubtful.tBodies[0].rows.length === 0;
    this.element.hidden = this.#rows.size === 0;
  }
}
