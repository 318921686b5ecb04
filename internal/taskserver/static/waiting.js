// Waiting for a host that may be slow, or gone for a while.
import { Refused, pause } from "./dom.js";
import { say } from "./phrases.js";

/** After so many milliseconds of waiting, a participant can no longer be taken to be looking at the screen. */
export const attentionMS = 2000;

const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));

/**
 * Tries until it works, or the host refuses. It shows nothing, so it may run during a trial.
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function persist(attempt) {
  for (let wait = 250; ; wait = Math.min(2 * wait, 3000)) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refused) throw error;
      await pause(wait);
    }
  }
}

/**
 * Tells the participant if something that they wait for takes long.
 * @template T
 * @param {Promise<T>} awaited
 * @returns {Promise<T>}
 */
export function announced(awaited) {
  const timer = setTimeout(() => {
    notice.textContent = say("waiting");
    notice.hidden = false;
  }, attentionMS);
  return awaited.finally(() => {
    clearTimeout(timer);
    notice.hidden = true;
  });
}

/** @type {<T>(attempt: () => Promise<T>) => Promise<T>} */
export const insist = (attempt) => announced(persist(attempt));
