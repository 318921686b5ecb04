// A participant's way into a task and out of it.
import { calibrate } from "./calibration.js";
import { Refused, reason } from "./dom.js";
import * as host from "./host.js";
import { Memory } from "./memory.js";
import { learnPhrases, say } from "./phrases.js";
import { playSession } from "./player.js";
import { askQuestions } from "./questions.js";
import { page } from "./stage.js";
import { insist, persist } from "./waiting.js";

/** @typedef {import("./host.js").Session} Session */

const task = await persist(host.describe).catch((error) => {
  page("stopped", "", reason(error), []);
  throw error;
});
learnPhrases(task.phrases);
document.title = task.title;

const id = fromLink(task.id_parameter);
const memory = new Memory(`faceband ${task.key} ${id}`);

/**
 * The parameter may be written in any case. Its exact spelling comes first.
 * @param {string} name
 */
function fromLink(name) {
  const alike = host.linkParameters().filter(([other, value]) => other.toLowerCase() === name.toLowerCase() && value.trim());
  const found = alike.find(([other]) => other === name) ?? alike[0];
  return found?.[1].trim() ?? "";
}

/** A group that the task lacks is passed on as it is, for the host to refuse. */
function groupInLink() {
  if (task.groups.length === 0) return "";
  const given = fromLink("group");
  if (task.groups.includes(given)) return given;
  return task.groups.find((group) => group.toLowerCase() === given.toLowerCase()) ?? given;
}

/** @param {Session} session */
function isFinished({ done, parts }) {
  return done === parts.flatMap((part) => part.runs).reduce((sum, run) => sum + run.trials, 0);
}

function cameBackToThisPage() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return ["reload", "back_forward"].includes(navigation?.type);
}

/**
 * Without an id in the link, the next person at this computer must neither carry on someone else's session nor read its debrief.
 * @param {Session} session
 */
async function isOwn(session) {
  const finished = isFinished(session);
  if (id || (finished && cameBackToThisPage())) return true;
  const text = say(finished ? "finished_here" : "begun_here");
  const chosen = await page("resume", task.title, text, [say(finished ? "show_its_end" : "continue_it"), say("new_participant")]);
  return chosen === 0;
}

/** @returns {Promise<Session | undefined>} */
async function resume() {
  const { token } = memory.kept;
  if (!token) return undefined;
  const session = await insist(() => host.resume(token)).catch(() => undefined);
  return session && (await isOwn(session)) ? session : undefined;
}

/** Refuses a link that is bad or someone else's, and says whether its session is to be carried on here. */
async function checkLink() {
  const standing = await insist(() => host.standing(id, groupInLink()));
  if (standing === "unused") return false;
  if (standing === "finished") throw new Refused(say("id_finished"));
  const chosen = await page("takeover", task.title, say("is_this_you", { id }), [say("this_is_me"), say("this_is_not_me")]);
  if (chosen !== 0) throw new Refused(say("id_in_use"));
  return true;
}

async function askConsent() {
  if (!task.consent.trim()) return;
  const chosen = await page("consent", task.title, task.consent, [say("agree"), say("disagree")]);
  if (chosen !== 0) throw new Refused(say("declined"));
}

async function askGroup() {
  if (task.groups.length === 0) return "";
  return groupInLink() || task.groups[await page("group", task.title, say("which_group"), task.groups)];
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Promise<Session>} */
async function enrol() {
  const carryOn = await checkLink();
  await askConsent();
  const group = carryOn ? "" : await askGroup();
  const answers = carryOn ? {} : await askQuestions(task);
  const pixelsPerMM = task.height_degrees || task.face_size ? await calibrate(task) : 0;
  const token = newToken();
  memory.replace({ token, pixelsPerMM });
  const screen = { width: innerWidth, height: innerHeight, pixels_per_mm: pixelsPerMM };
  const session = await insist(() => host.start({ token, id, group, screen, answers, carry_on: carryOn }));
  if (carryOn) memory.keep({ shown: session.done }); // the other browser may have shown it
  return session;
}

function beginAnew() {
  memory.replace({});
  location.reload();
}

/**
 * @param {import("./host.js").Position} position
 * @param {boolean} again true if the session had ended before this page was opened
 */
async function takeLeave({ debrief, redirect }, again) {
  const onward = redirect ? [{ label: say("continue"), act: () => host.leave(redirect) }] : [];
  const anew = again && !id ? [{ label: say("new_participant"), act: beginAnew }] : [];
  const choices = [...onward, ...anew];
  const readingTime = 5000 + 60 * debrief.length;
  const timer = redirect && !again ? setTimeout(onward[0].act, readingTime) : undefined;
  const chosen = await page("debrief", task.title, debrief, choices.map(({ label }) => label));
  clearTimeout(timer);
  choices[chosen].act();
}

// A page that the browser brings back as it was, such as the debrief after its link, has no live buttons.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

try {
  const session = (await resume()) ?? (await enrol());
  const again = isFinished(session);
  await takeLeave(again ? session : await playSession(task, session, memory), again);
} catch (error) {
  page("stopped", task.title, reason(error), []);
}
