// The size of a screen's pixels, measured against a bank card.
import { element } from "./dom.js";
import { say } from "./phrases.js";
import { page } from "./stage.js";

const cardMM = { long: 85.6, short: 53.98 };
/** The slider's value is the card's long side, in pixels. */
const sliderRange = { min: 150, usual: 324, max: 900 };
/** A window with fewer pixels across may be narrower than the card is long. */
const narrow = 700;

/**
 * @param {import("./stage.js").Task} task
 * @returns {Promise<number>} pixels per millimetre
 */
export async function calibrate(task) {
  const upright = document.documentElement.clientWidth < narrow;
  const share = upright ? cardMM.short / cardMM.long : 1;
  const outline = element("div", { className: upright ? "card-outline upright" : "card-outline" });
  const slider = element("input", { type: "range", className: "wide", ariaLabel: say("box_width") });
  Object.assign(slider, { min: sliderRange.min, max: sliderRange.max, value: sliderRange.usual });
  const draw = () => {
    const room = document.documentElement.clientWidth - (upright ? 4 : 40);
    slider.max = String(Math.floor(Math.min(sliderRange.max, room / share)));
    outline.style.width = `${slider.valueAsNumber * share}px`;
  };
  slider.oninput = draw;
  addEventListener("resize", draw);
  draw();
  const then = task.face_size.includes("mm") ? say("keep_zoom") : say("keep_distance", { distance: task.distance_cm });
  const text = `${say(upright ? "match_short_side" : "match_long_side")}\n\n${then}`;
  await page("calibration", say("calibration"), text, [say("continue")], slider, outline);
  removeEventListener("resize", draw);
  return slider.valueAsNumber / cardMM.long;
}

/**
 * The height that each of a trial's pictures should have, in CSS pixels.
 * @param {import("./stage.js").Task} task
 * @param {import("./stage.js").Script} script
 * @param {HTMLImageElement[]} pictures
 * @param {number} pixelsPerMM
 */
export function wantedHeights(task, { mm_per_pixel: scales }, pictures, pixelsPerMM) {
  return pictures.map((picture, place) => (scales ? picture.naturalHeight * scales[place] * pixelsPerMM : commonHeight(task, pixelsPerMM)));
}

/** @type {(task: import("./stage.js").Task, pixelsPerMM: number) => number} */
function commonHeight(task, pixelsPerMM) {
  if (!task.height_degrees) return task.height_pixels;
  const halfAngle = (task.height_degrees * Math.PI) / 360;
  const millimetres = 20 * task.distance_cm * Math.tan(halfAngle);
  return millimetres * pixelsPerMM;
}
