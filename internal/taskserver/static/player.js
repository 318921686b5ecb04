// Plays a participant's trials in turn, and hands each response to the host before the next begins.
import { wantedHeights } from "./calibration.js";
import { element } from "./dom.js";
import * as host from "./host.js";
import { giveFeedback, takeBreak } from "./interludes.js";
import { say } from "./phrases.js";
import { playPiles } from "./piles.js";
import { askText, keysHint } from "./reply.js";
import { page, show, stage } from "./stage.js";
import { frameInterval, playScreens } from "./trial.js";
import { announced, attentionMS, insist, persist } from "./waiting.js";

/** @typedef {import("./stage.js").Task} Task */
/** @typedef {import("./stage.js").Response} Response */
/** @typedef {import("./host.js").Session} Session */
/** @typedef {import("./memory.js").Memory} Memory */

/**
 * Returns a picture that is decoded, and so can be shown in the very next frame.
 * @param {Blob} file
 */
async function decoded(file) {
  const picture = element("img", { src: URL.createObjectURL(file), alt: "", draggable: false });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  return picture;
}

/** After so many missed deadlines in a row, trials wait for the participant to come back. */
const mostMissed = 3;

class Player {
  /** @type {Map<number, Promise<HTMLImageElement[]>>} */
  #loading = new Map();
  /** @type {import("./host.js").Part | undefined} */
  #instructed;
  /** When the participant last did something, or watched a trial end. */
  #attended = 0;
  /** How many deadlines in a row have passed. */
  #missed = 0;

  /**
   * @param {Task} task
   * @param {Session} session
   * @param {Memory} memory
   * @param {number} interval between frames
   */
  constructor(task, session, memory, interval) {
    this.task = task;
    this.session = session;
    this.memory = memory;
    this.interval = interval;
    this.token = memory.kept.token ?? "";
    const { parts } = session;
    this.trials = parts.flatMap((part) => part.runs.flatMap((script) => Array.from({ length: script.trials }, () => ({ part, script }))));
  }

  /**
   * Each step of a response is kept as soon as it is given, so that a reload does not show the face again.
   * @param {number} trial
   * @returns {Promise<Response>}
   */
  async responseTo(trial) {
    const { pending } = this.memory.kept;
    const response = pending?.trial === trial ? pending : await this.#play(trial);
    this.memory.keep({ pending: response });
    const { script } = this.trials[trial];
    const choice = script.reply.choices?.[(response.choice ?? 0) - 1];
    if (choice?.ask && response.typed === undefined) {
      response.typed = await askText(this.task, choice.ask, choice.key);
      this.memory.keep({ pending: response });
    }
    await giveFeedback(this.task, script, response);
    this.#missed = response.timed_out ? this.#missed + 1 : 0;
    this.#attended = performance.now();
    return response;
  }

  /**
   * @param {number} trial
   * @returns {Promise<Response>}
   */
  async #play(trial) {
    const { script } = this.trials[trial];
    const pictures = await this.#prepare(trial);
    const repeated = this.memory.kept.shown === trial;
    if (script.reply.by === "piles") return { trial, repeated, ...(await this.#sort(trial, pictures)) };
    const how = {
      heights: wantedHeights(this.task, script, pictures, this.memory.kept.pixelsPerMM ?? 0),
      interval: this.interval,
      onShown: () => this.memory.keep({ shown: trial, piles: undefined }),
    };
    return { trial, repeated, ...(await playScreens(this.task, script, pictures, how)) };
  }

  /**
   * Returns a trial's pictures once they and the participant are ready. Those of the next trial load meanwhile.
   * @param {number} trial
   */
  async #prepare(trial) {
    const { task } = this;
    const { part, script } = this.trials[trial];
    const loading = this.#pictures(trial);
    if (this.#instructed !== part) {
      const rest = this.trials[trial - 1]?.part !== part && part.rest;
      this.#instructed = part;
      if (rest) await takeBreak(task, rest, this.#restedMS(trial), keysHint(script.reply));
      else await page("instructions", task.title, part.instructions + keysHint(script.reply), [say("start")]);
      this.#missed = 0;
      this.#attended = performance.now();
    }
    show("loading", stage(task));
    const pictures = await announced(loading);
    this.#loading.delete(trial);
    this.#pictures(trial + 1);
    const keptWaiting = performance.now() - this.#attended > attentionMS;
    if ((keptWaiting || this.#missed >= mostMissed) && script.reply.by !== "piles") {
      await page("ready", task.title, say("ready"), [say("i_am_ready")]);
      this.#missed = 0;
    }
    return pictures;
  }

  /**
   * How long the break before a trial has lasted. The first call begins it, so a reload neither ends it nor starts it anew.
   * @param {number} trial
   */
  #restedMS(trial) {
    const { rest } = this.memory.kept;
    if (rest?.trial === trial) return Math.max(0, Date.now() - rest.began);
    this.memory.keep({ rest: { trial, began: Date.now() } });
    return 0;
  }

  /** @param {number} trial */
  #pictures(trial) {
    let pictures = this.#loading.get(trial);
    if (!pictures) {
      const places = this.trials[trial]?.script.screens.flatMap((screen) => screen.pictures ?? []) ?? [];
      const count = Math.max(-1, ...places) + 1;
      /** @param {number} place */
      const load = (place) => persist(() => host.picture(this.token, trial, place).then(decoded));
      pictures = Promise.all(Array.from({ length: count }, (_, place) => load(place)));
      pictures.catch(() => {}); // a refusal shows when it is that trial's turn
      this.#loading.set(trial, pictures);
    }
    return pictures;
  }

  /**
   * The piles go to the host after each move, one message at a time. If it refuses them, the sort ends there and then.
   * @param {number} trial
   * @param {HTMLImageElement[]} cards
   * @returns {Promise<import("./stage.js").Answer & import("./stage.js").Timing>}
   */
  #sort(trial, cards) {
    const { kept } = this.memory;
    const inBrowser = kept.shown === trial ? kept.piles : undefined;
    const atHost = this.session.done === trial ? this.session.piles : undefined;
    const piles = inBrowser ?? atHost ?? cards.map(() => 0);
    return new Promise((resolve, reject) => {
      let sending = Promise.resolve();
      let unsent = false;
      const send = async () => {
        if (!unsent) return;
        unsent = false;
        await persist(() => host.savePiles(this.token, trial, piles));
      };
      const onChange = () => {
        this.memory.keep({ shown: trial, piles });
        unsent = true;
        sending = sending.then(send).catch(reject);
      };
      if (inBrowser) onChange(); // the last moves may not have reached the host
      playPiles(this.task, this.trials[trial].script.reply, cards, piles, onChange).then(resolve, reject);
    });
  }
}

/**
 * Plays the trials that are not yet done.
 * @type {(task: Task, session: Session, memory: Memory) => Promise<import("./host.js").Position>}
 */
export async function playSession(task, session, memory) {
  const player = new Player(task, session, memory, await frameInterval());
  /** @type {import("./host.js").Position} */
  let position = session;
  while (position.done < player.trials.length) {
    const response = await player.responseTo(position.done);
    show("saving", stage(task));
    position = await insist(() => host.respond(player.token, response));
  }
  return position;
}
