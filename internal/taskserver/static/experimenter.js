// The experimenter's page: who has come how far, the typed answers, and what has gone wrong.
import { Refused, button, element, pause, reason, table } from "./dom.js";
import { call } from "./request.js";
import { Review } from "./review.js";

/** @typedef {{id: string, group: string, list: number, done: number, trials: number, seen: string, takeovers: number}} Progress */
/** @typedef {{text: string, times: number, last: string}} Problem */

const latestShown = 500;
const refreshMS = 5000;

const title = element("h1", {}, "Loading…");
const ownErrors = element("div", { role: "alert" });
const serverErrors = element("div");
const progress = element("section");
const review = new Review(decide);
const brand = element("div", { className: "brand" }, "faceband");
document.querySelector("main")?.replaceChildren(brand, title, ownErrors, serverErrors, review.element, progress);

/** @type {(name: string, body?: object) => Promise<any>} */
async function ask(name, body) {
  try {
    return await call(name, body, { "X-Secret": location.hash.slice(1) });
  } catch (error) {
    const fromServer = error instanceof Refused || (error instanceof Error && error.name === "Error");
    throw fromServer ? error : new Error("The server does not answer.");
  }
}

let decisions = 0;

/** @type {(doubt: import("./review.js").Doubt, correct: boolean) => Promise<void>} */
async function decide({ person, text }, correct) {
  await ask("decide", { person, text, correct });
  decisions++;
}

/** @param {string | number} time */
const when = (time) => new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });

/** @type {Map<string, HTMLElement>} */
const shownErrors = new Map();

/**
 * An error stays until it is dismissed.
 * @param {string} text
 */
function showError(text) {
  let line = shownErrors.get(text);
  if (!line?.isConnected) {
    line = element("span");
    const box = element("div", { className: "caution" }, element("p", {}, line, " ", button("Dismiss", () => box.remove())));
    ownErrors.append(box);
    shownErrors.set(text, line);
  }
  line.textContent = `${text} (Last at ${when(Date.now())}.)`;
}

/** @param {Problem} problem */
function problemBox({ text, times, last }) {
  const often = times > 1 ? `${times} times, last at` : "At";
  return element("div", { className: "caution" }, element("p", {}, `Participants were kept waiting: ${text}. (${often} ${when(last)}.)`));
}

/** @param {Progress} p */
function progressRow(p) {
  const notes = [p.group, `list ${p.list}`].filter(Boolean).join(", ");
  const who = element("div", {}, p.id, element("div", { className: "quiet" }, notes));
  if (p.takeovers) who.append(element("div", { className: "failure" }, `carried on in another browser (${p.takeovers}×)`));
  const state = p.done === p.trials
    ? element("strong", {}, "✓ finished")
    : element("div", {}, element("progress", { max: p.trials, value: p.done }), `${p.done} of ${p.trials}`);
  return [who, state, when(p.seen)];
}

/** @type {(participants: Progress[], lists: number) => void} */
function showProgress(participants, lists) {
  const finished = participants.filter((p) => p.done === p.trials);
  let summary = `${finished.length} of ${participants.length} have finished.`;
  if (lists > 1) {
    const byList = Array.from({ length: lists }, (_, k) => finished.filter((p) => p.list === k + 1).length);
    summary += ` By list: ${byList.join(", ")}.`;
  }
  if (participants.length > latestShown) summary += ` These are the latest ${latestShown}.`;
  const rows = participants.slice(-latestShown).reverse().map(progressRow);
  progress.replaceChildren(
    element("h2", {}, "Participants"),
    element("p", {}, summary),
    table(["Participant", "Trials", "Last response"], rows),
  );
}

async function refresh() {
  const before = decisions;
  const overview = await ask("overview");
  title.textContent = overview.title;
  serverErrors.replaceChildren(...overview.problems.map(problemBox));
  showProgress(overview.participants, overview.lists);
  const outdated = decisions !== before;
  if (!outdated) review.update(overview.review);
}

for (;;) {
  await refresh().catch((error) => showError(reason(error)));
  await pause(refreshMS);
}
