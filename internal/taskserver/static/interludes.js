// What comes between trials: feedback, and the break between blocks.
import { element, pause } from "./dom.js";
import { keyName } from "./keys.js";
import { say, textDirection } from "./phrases.js";
import { page, show, stage } from "./stage.js";

/** @typedef {import("./stage.js").Task} Task */

/** How long each message stays, in milliseconds. */
const readingMS = { right: 700, wrong: 2000, slow: 1200 };

/** @type {(task: Task, text: string, ms: number) => Promise<unknown>} */
function tell(task, text, ms) {
  show("feedback", stage(task, element("p", { className: "centre message", role: "status", dir: textDirection() }, text)));
  return pause(ms);
}

/**
 * Tells of a missed deadline, or of the right answer if the script has it. A picture is named by the key that stood under it.
 * @type {(task: Task, script: import("./stage.js").Script, response: import("./stage.js").Response) => Promise<unknown> | undefined}
 */
export function giveFeedback(task, { reply, right }, response) {
  if (response.timed_out) return tell(task, say("too_slow"), readingMS.slow);
  const choice = reply.choices?.[(right ?? 0) - 1];
  if (!choice) return undefined;
  if (response.choice === right) return tell(task, say("feedback_right"), readingMS.right);
  return tell(task, say("feedback_wrong", { answer: choice.label || keyName(choice.key) }), readingMS.wrong);
}

/**
 * The button comes only once the shortest break is over.
 * @type {(task: Task, rest: {text: string, seconds: number}, restedMS: number, hint: string) => Promise<unknown>}
 */
export async function takeBreak(task, { text, seconds }, restedMS, hint) {
  const end = performance.now() + 1000 * seconds - restedMS;
  const countdown = element("p", { dir: textDirection() });
  page("resting", task.title, text + hint, [], countdown);
  for (let left = end - performance.now(); left > 0; left = end - performance.now()) {
    countdown.textContent = say("rest_left", { seconds: Math.ceil(left / 1000) });
    await pause(Math.min(left, 250));
  }
  return page("rest", task.title, text + hint, [say("continue")]);
}
