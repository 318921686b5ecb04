// Plays a trial's screens, frame by frame. A change that is made in one frame is on the screen when the next begins.
import { element } from "./dom.js";
import { maskLayer, placeMasks } from "./mask.js";
import { textDirection } from "./phrases.js";
import { fitPicks, hasPicks, makePicks } from "./picks.js";
import { controls } from "./reply.js";
import { copyOf, rename, show, stage } from "./stage.js";

/** @typedef {import("./stage.js").Screen} Screen */
/** @typedef {import("./stage.js").Answer} Answer */

/** @returns {Promise<number>} the time at which the next frame begins */
const frame = () => new Promise(requestAnimationFrame);

/** The time between frames: the median of a few. */
export async function frameInterval() {
  const gaps = [];
  let before = await frame();
  while (gaps.length < 15) {
    const now = await frame();
    gaps.push(now - before);
    before = now;
  }
  return gaps.sort((a, b) => a - b)[7];
}

/** The space between pictures, as a share of the width. The style sheet has the same. */
const gapShare = 0.04;
/** The least space around them, in pixels. */
const margin = 6;

/**
 * The height at which every screen's pictures fit side by side in an area. That is the highest picture's, and shapes has
 * each one's width as a share of it.
 * @type {(area: HTMLElement, screens: Screen[], shapes: number[], wanted: number) => number}
 */
function fittingHeight(area, screens, shapes, wanted) {
  const heights = screens.map(({ pictures: places = [] }) => {
    const room = area.clientWidth * (1 - gapShare * (places.length - 1)) - 2 * margin;
    return room / places.reduce((sum, place) => sum + shapes[place], 0);
  });
  return Math.max(1, Math.min(wanted, Math.floor(Math.min(area.clientHeight - 2 * margin, ...heights))));
}

/**
 * Lays every screen out beforehand, unseen, so that a change of screens takes no more than a frame.
 * shares has each picture's height as a share of the highest's.
 * @type {(screens: Screen[], pictures: HTMLImageElement[], shares: number[]) => HTMLElement[]}
 */
function layOut(screens, pictures, shares) {
  /** @type {number[]} */
  let latest = [];
  return screens.map((screen) => {
    if (screen.cross) return element("div", { className: "centre cross unseen", ariaHidden: "true" }, "+");
    if (screen.text) return element("p", { className: "centre message unseen", dir: textDirection() }, screen.text);
    if (screen.mask) return maskLayer(latest.map((place) => pictures[place]));
    if (!screen.pictures) return element("div", { className: "unseen" });
    latest = screen.pictures;
    const layer = element("div", { className: "centre pictures unseen" });
    for (const place of screen.pictures) {
      const picture = pictures[place].parentNode ? copyOf(pictures[place]) : pictures[place];
      picture.style.setProperty("--share", String(shares[place]));
      layer.append(picture);
    }
    return layer;
  });
}

/** The state of a trial that is being played. */
class Showing {
  /** When the timed screen appeared, and when it had gone. */
  onset = Infinity;
  offset = Infinity;
  /** When a response would be too late. */
  deadline = Infinity;
  /** When the latest frame began. */
  now = 0;
  dropped = 0;
  lostFocus = false;
  /** @type {{answer: Answer, time: number} | undefined} */
  given;

  /** @param {number} interval between frames */
  constructor(interval) {
    this.interval = interval;
  }

  /** @type {import("./reply.js").Respond} */
  respond = (answer, event) => {
    const inTime = event.timeStamp >= this.onset && event.timeStamp <= this.deadline;
    if (!this.given && inTime) this.given = { answer, time: event.timeStamp };
  };

  get over() {
    return Boolean(this.given) || this.now > this.deadline;
  }

  /** @param {AbortSignal} signal */
  watchFocus(signal) {
    const lose = () => {
      this.lostFocus = true;
    };
    addEventListener("blur", lose, { signal });
    document.addEventListener("visibilitychange", lose, { signal });
  }

  /** Waits for the next frame, and counts those that were missed while the timed screen was there. */
  async nextFrame() {
    const before = this.now;
    this.now = await frame();
    if (before >= this.onset && before < this.offset) this.dropped += Math.max(0, Math.round((this.now - before) / this.interval) - 1);
  }

  /**
   * Waits for the frame in which a screen must be taken away, or for the response or its deadline.
   * @param {number} start when the screen appeared
   * @param {number} ms
   */
  async hold(start, ms) {
    while (!this.over && this.now - start < ms - 1.5 * this.interval) await this.nextFrame();
  }

  /** @returns {import("./stage.js").Timing} */
  timing() {
    return {
      rt_ms: this.given ? this.given.time - this.onset : 0,
      shown_ms: Math.min(this.offset, this.now + this.interval) - this.onset,
      dropped_frames: this.dropped,
      lost_focus: this.lostFocus,
      timed_out: this.over && !this.given,
    };
  }
}

/**
 * @param {import("./stage.js").Task} task
 * @param {import("./stage.js").Script} script
 * @param {HTMLImageElement[]} pictures
 * @param {{heights: number[], interval: number, onShown: () => void}} how
 * @returns {Promise<Answer & import("./stage.js").Timing>}
 */
export async function playScreens(task, script, pictures, how) {
  const { screens, reply } = script;
  const watching = reply.by === "watching";
  const showing = new Showing(how.interval);
  const listening = new AbortController();
  showing.watchFocus(listening.signal);

  const wanted = Math.max(1, ...how.heights);
  const shares = how.heights.map((height) => height / wanted);
  const shapes = pictures.map((picture, place) => (shares[place] * picture.naturalWidth) / picture.naturalHeight);
  const layers = layOut(screens, pictures, shares);
  const picking = screens.find((screen) => hasPicks(screen, reply));
  if (picking) makePicks(layers[screens.indexOf(picking)], picking, reply, showing.respond);
  const area = element("div", { className: "screens" }, ...layers);
  const row = controls(reply, showing.respond, listening.signal);
  layers[0].classList.remove("unseen");
  show("fixation", stage(task, area, row));

  let height = 0;
  const fit = () => {
    height = fittingHeight(area, screens.filter((screen) => screen !== picking), shapes, wanted);
    if (picking) height = fitPicks(area, picking, reply, shapes, height);
    area.style.setProperty("--height", `${height}px`);
    placeMasks(layers);
  };
  fit();
  addEventListener("resize", fit, { signal: listening.signal });
  await showing.nextFrame(); // the frame that draws the first screen
  let start = showing.now + how.interval;
  await showing.nextFrame();

  const timed = screens.findIndex((screen) => screen.timed);
  const firstPictures = screens.findIndex((screen) => screen.pictures);
  for (const [k, screen] of screens.entries()) {
    if (k === firstPictures) how.onShown();
    if (k === timed) {
      showing.onset = showing.now;
      showing.deadline = showing.now + (script.deadline_ms ?? Infinity);
      rename(watching ? "study" : "stimulus");
      row.querySelector("input")?.focus();
    }
    const untilResponse = k >= timed && screen.ms === 0 && !watching;
    await showing.hold(start, untilResponse ? Infinity : screen.ms);
    if (showing.over) break;
    layers[k].classList.add("unseen");
    layers[k + 1]?.classList.remove("unseen");
    await showing.nextFrame();
    start = showing.now;
    if (k === timed) showing.offset = showing.now;
  }
  if (!watching) await showing.hold(start, Infinity);

  listening.abort();
  show("blank", stage(task));
  const size = { height_px: Math.round(height * (shares[0] ?? 0)), size_share: script.mm_per_pixel && height / wanted };
  return { choice: 0, ...showing.given?.answer, ...showing.timing(), ...size };
}
