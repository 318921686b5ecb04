// A participant's way through a task. Whatever the server has not yet acknowledged is kept in the browser.
import { Refused, element, pause, post, reason } from "./dom.js";
import { playPiles } from "./piles.js";
import { askText, keysHint } from "./reply.js";
import { load, page, persist, show, stage } from "./stage.js";
import { frameInterval, playScreens } from "./trial.js";

/** @typedef {import("./stage.js").Script} Script */
/** @typedef {import("./stage.js").Response} Response */
/** @typedef {{instructions: string, runs: (Script & {trials: number})[]}} Part */
/** @typedef {{done: number, debrief: string, redirect: string, parts: Part[]}} Position */

/** @type {import("./stage.js").Task} */
const task = await persist(() => post("api/task"));
const link = new URLSearchParams(location.search);
const id = link.get(task.id_parameter)?.trim() ?? "";
const storageKey = `faceband ${task.key} ${id}`;
document.title = task.title;

/**
 * shown is the last trial whose pictures were on the screen. A pending response of format 1 may have yes for the first choice.
 * @type {{token?: string, pixelsPerMM?: number, shown?: number, pending?: Response & {yes?: boolean}, piles?: number[]}}
 */
let kept = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
if (kept.pending?.yes) kept.pending.choice = 1;

function keep() {
  localStorage.setItem(storageKey, JSON.stringify(kept));
}

/** @returns {Promise<number>} pixels per millimetre */
async function calibrate() {
  const cardMM = 85.6;
  const outline = element("div", { className: "card-outline" });
  const slider = element("input", { type: "range", min: "150", max: "900", value: "324", className: "wide", ariaLabel: "The box's width" });
  const resize = () => {
    outline.style.width = `${slider.value}px`;
  };
  slider.oninput = resize;
  resize();
  const text = "Hold a bank card against the screen, and move the slider until the box is as wide as the card.\n\n" +
    `Then sit ${task.distance_cm} cm from the screen, and do not zoom the page.`;
  await page("calibration", "The size of your screen", text, ["Continue"], slider, outline);
  return Number(slider.value) / cardMM;
}

/** The height that pictures should have, in CSS pixels. */
function wantedHeight() {
  if (!task.height_degrees) return task.height_pixels;
  const halfAngle = (task.height_degrees * Math.PI) / 360;
  const millimetres = 20 * task.distance_cm * Math.tan(halfAngle);
  return millimetres * (kept.pixelsPerMM ?? 0);
}

/** Without an id in the link, the next person at this computer must not carry on someone else's session. */
async function isOwnSession() {
  if (id) return true;
  const chosen = await page("resume", task.title, "A session was begun in this browser.", ["Continue it", "I am a new participant"]);
  return chosen === 0;
}

/** @returns {Promise<Position | undefined>} */
async function resume() {
  const position = kept.token && (await persist(() => post("api/resume", { token: kept.token })).catch(() => undefined));
  if (position && (await isOwnSession())) return position;
  kept = {};
  return undefined;
}

async function askConsent() {
  if (!task.consent.trim()) return;
  const chosen = await page("consent", task.title, task.consent, ["I agree to take part", "I do not agree"]);
  if (chosen !== 0) throw new Refused("Nothing has been stored. You may close this page.");
}

async function askGroup() {
  if (task.groups.length === 0) return "";
  return link.get("group") ?? task.groups[await page("group", task.title, "Which group are you in?", task.groups)];
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Promise<Position>} */
async function enrol() {
  await askConsent();
  const group = await askGroup();
  kept.pixelsPerMM = task.height_degrees ? await calibrate() : 0;
  kept.token = newToken();
  keep();
  const screen = { width: innerWidth, height: innerHeight, pixels_per_mm: kept.pixelsPerMM };
  return persist(() => post("api/start", { token: kept.token, id, group, screen }));
}

/** Plays the trials of a participant's plan, and loads each one's pictures during the one before. */
class Player {
  /** @type {Map<number, Promise<HTMLImageElement[]>>} */
  #loading = new Map();
  /** @type {Part | undefined} */
  #instructed;

  /**
   * @param {Part[]} parts
   * @param {number} interval between frames
   */
  constructor(parts, interval) {
    this.trials = parts.flatMap((part) => part.runs.flatMap((script) => Array.from({ length: script.trials }, () => ({ part, script }))));
    this.interval = interval;
  }

  /** @param {number} trial */
  #pictures(trial) {
    let pictures = this.#loading.get(trial);
    if (!pictures) {
      const places = this.trials[trial]?.script.screens.flatMap((screen) => screen.pictures ?? []) ?? [];
      const count = Math.max(-1, ...places) + 1;
      pictures = Promise.all(Array.from({ length: count }, (_, place) => load(`picture/${kept.token}/${trial}/${place}`)));
      this.#loading.set(trial, pictures);
    }
    return pictures;
  }

  /**
   * @param {number} trial
   * @returns {Promise<Response>}
   */
  async play(trial) {
    const { part, script } = this.trials[trial];
    if (this.#instructed !== part) {
      this.#instructed = part;
      await page("instructions", task.title, part.instructions + keysHint(script.reply), ["Start"]);
    }
    show("loading", stage(task));
    const pictures = await this.#pictures(trial);
    this.#loading.delete(trial);
    this.#pictures(trial + 1).catch(() => {}); // a failure shows when it is that trial's turn

    const repeated = kept.shown === trial;
    const onShown = () => {
      kept.shown = trial;
      keep();
    };
    if (script.reply.by !== "piles") {
      const how = { height: wantedHeight(), interval: this.interval, onShown };
      return { trial, repeated, ...(await playScreens(task, script, pictures, how)) };
    }
    if (!repeated || !kept.piles) kept.piles = pictures.map(() => 0);
    return { trial, repeated, ...(await playPiles(task, script.reply, pictures, kept.piles, onShown)) };
  }
}

/**
 * Each step of a response is kept as soon as it is given, so that a reload does not show the face again.
 * @param {Player} player
 * @param {number} trial
 */
async function responseTo(player, trial) {
  if (kept.pending?.trial !== trial) {
    kept.pending = await player.play(trial);
    keep();
  }
  const response = kept.pending;
  const choices = player.trials[trial].script.reply.choices ?? [];
  const question = response.choice && choices[response.choice - 1].ask;
  if (question && response.typed === undefined) {
    response.typed = await askText(task, question);
    keep();
  }
  return response;
}

/** @param {Position} position */
async function runTrials(position) {
  const player = new Player(position.parts, await frameInterval());
  while (position.done < player.trials.length) {
    const response = await responseTo(player, position.done);
    show("saving", stage(task));
    position = await persist(() => post("api/respond", { token: kept.token, response }));
  }
  return position;
}

/** @param {Position} position */
async function takeLeave({ debrief, redirect }) {
  if (!id) localStorage.removeItem(storageKey);
  const leaving = page("debrief", task.title, debrief, redirect ? ["Continue"] : []);
  if (!redirect) return;
  const readingTime = 5000 + 60 * debrief.length;
  await Promise.race([leaving, pause(readingTime)]);
  location.assign(redirect);
}

try {
  const position = (await resume()) ?? (await enrol());
  await takeLeave(await runTrials(position));
} catch (error) {
  page("stopped", task.title, reason(error), []);
}
