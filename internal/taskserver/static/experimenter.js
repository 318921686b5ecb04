// The experimenter's page: who has come how far, and the typed answers that need a decision.
import { button, element, pause, post, reason, table } from "./dom.js";

/** @typedef {{id: string, group: string, list: number, done: number, trials: number, seen: string}} Progress */
/** @typedef {{person: string, text: string, aliases: string[] | null, times: number, verdict: string}} Doubt */

const latestShown = 500;
const refreshMS = 5000;

const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));
const title = element("h1");
const progress = element("section");
const review = element("section");
document.querySelector("main")?.append(element("div", { className: "brand" }, "faceband"), title, review, progress);

/**
 * Returns nothing if the request failed, and says why on the page.
 * @type {(path: string, body?: object) => Promise<any>}
 */
async function ask(path, body) {
  try {
    const answer = await post(path, body, { "X-Secret": location.hash.slice(1) });
    notice.hidden = true;
    return answer;
  } catch (error) {
    notice.textContent = (body ? "That decision was not saved: " : "") + reason(error);
    notice.hidden = false;
  }
}

/** @param {Progress} p */
function progressRow(p) {
  const bar = element("progress", { max: p.trials, value: p.done });
  return [p.id, p.group, String(p.list), bar, `${p.done} of ${p.trials}`, new Date(p.seen).toLocaleString()];
}

/** @type {(participants: Progress[], lists: number) => void} */
function showProgress(participants, lists) {
  const finished = participants.filter((p) => p.done === p.trials);
  let summary = `${finished.length} of ${participants.length} have finished.`;
  if (lists > 1) {
    const byList = Array.from({ length: lists }, (_, k) => finished.filter((p) => p.list === k + 1).length);
    summary += ` By list: ${byList.join(", ")}.`;
  }
  const rows = participants.slice(-latestShown).reverse().map(progressRow);
  progress.replaceChildren(
    element("h2", {}, "Participants"),
    element("p", {}, summary),
    table(["Participant", "Group", "List", "Progress", "Trials", "Last response"], rows),
  );
}

/** @param {Doubt} doubt */
function decisionButtons({ person, text, verdict }) {
  const right = button("Right", () => decide(true));
  const wrong = button("Wrong", () => decide(false));

  /** @param {string} decided */
  function mark(decided) {
    right.ariaPressed = String(decided === "right");
    wrong.ariaPressed = String(decided === "wrong");
  }

  /** @param {boolean} correct */
  async function decide(correct) {
    const saved = await ask("api/decide", { person, text, correct });
    if (saved) mark(correct ? "right" : "wrong");
  }

  mark(verdict);
  return element("div", { className: "row" }, right, wrong);
}

/** @param {Doubt} doubt */
function reviewRow(doubt) {
  const names = [doubt.person, ...(doubt.aliases ?? [])];
  return [names.join(", "), doubt.text, String(doubt.times), decisionButtons(doubt)];
}

/** @param {Doubt[]} doubts */
function showReview(doubts) {
  const advice = 'A description is right if nobody else could be meant: "played Harry Potter", but not "an actor". ' +
    "Conditions are hidden. Each decision is saved at once.";
  review.replaceChildren(
    element("h2", {}, "Answers to review"),
    element("p", {}, advice),
    table(["Person", "Typed", "Times", "Decision"], doubts.map(reviewRow)),
  );
}

let listed = 0;

async function refresh() {
  const overview = await ask("api/overview");
  if (!overview) return;
  title.textContent = overview.title;
  showProgress(overview.participants, overview.lists);
  // Rows must not move under the reviewer's hand.
  if (overview.review.length !== listed && !review.matches(":hover, :focus-within")) {
    showReview(overview.review);
    listed = overview.review.length;
  }
}

for (;;) {
  await refresh();
  await pause(refreshMS);
}
