// The landmark editor. An edit stays on the screen until the program says that it is saved.
import { button, element, table } from "./dom.js";
import { Easel } from "./easel.js";
import { ask, complain, folder, guard, latest, onResize, showCommand } from "./shell.js";

const keys = [
  ["Drag, or arrow keys", "Move the chosen points"], ["Double click, or L", "Choose a whole part"], ["Shift and drag", "Choose several points"], ["A", "Choose all"], [", and .", "Previous or next point"],
  ["Wheel, or + and −", "Zoom"], ["Drag the photo", "Pan"], ["P and N", "Previous or next photo"], ["Ctrl+Z, Ctrl+S", "Undo, save"],
];

/** @type {import("./shell.js").View} */
export async function editor(signal, argument) {
  const name = argument || folder.tiles[0].name;
  let photo = await ask("photo", { name });
  if (!photo) return [];
  const picture = element("img", { src: `picture/large?folder=${encodeURIComponent(folder.path)}&name=${encodeURIComponent(name)}` });
  await picture.decode().catch(() => {}); // its note says why
  const easel = new Easel(picture, photo), warped = element("img", { className: "warped", alt: "The face, warped to the mean shape" });
  const note = element("p", { className: "doubt" }), status = element("p", { className: "quiet", role: "status" });
  /** @type {import("./easel.js").Point[]} */
  let saved = [];
  guard.unsaved = () => easel.points !== saved;

  const rewarp = latest(async () => {
    const source = easel.points.length && (await ask("warp", { name, points: easel.points }));
    Object.assign(warped, source ? { src: source, hidden: false } : { hidden: true });
  });
  easel.onChange = () => {
    save.disabled = !guard.unsaved() || !easel.points.length;
    undo.disabled = !easel.history.length;
    if (guard.unsaved()) status.textContent = "Not saved yet.";
    rewarp();
  };

  /** @param {any} next */
  function take(next) {
    photo = next;
    easel.marks = photo.rival ? [photo.rival] : [];
    easel.set((saved = photo.points ?? []), false);
    note.textContent = photo.rival ? "Another face, at the dashed ring, could be meant. Choose the right one." : photo.note;
    status.textContent = photo.saved ? `Saved in ${photo.saved}.` : photo.file ? `The points (${photo.layout}) are from ${photo.file}.` : photo.points ? `The points (${photo.layout}) are automatic.` : "";
    exclude.textContent = photo.status === "excluded" ? "Include" : "Exclude";
  }

  /** @param {object} change */
  async function send(change) {
    const sent = easel.points, next = await ask("edit", { name, ...change }, "Not saved: ");
    if (!next) return false;
    const since = easel.points;
    complain("");
    take(next);
    if (since !== sent) easel.set(since, false); // moved again while it was being saved
    return true;
  }

  /** @type {(prompt: string, onPick: (at: import("./easel.js").Point) => void) => void} */
  function pick(prompt, onPick) {
    status.textContent = prompt;
    easel.onPick = onPick;
    easel.fit(true);
    easel.canvas.focus();
  }

  const mayDiscard = () => !guard.unsaved() || confirm("Drop the points that are not saved?");
  const chooseFace = () => mayDiscard() && pick("Click the face that is meant.", async (face) => {
    if (!(await send({ face }))) return;
    easel.onPick = undefined;
    easel.history = [];
    easel.onChange();
    easel.fit(false);
  });
  function threeClicks() {
    easel.marks = [];
    pick("Click one pupil, then the other, then the middle of the mouth.", async (at) => {
      if (easel.marks.push(at) < 3) return;
      const points = await ask("rough", { name, points: easel.marks.splice(0) });
      if (!points) return;
      easel.onPick = undefined;
      easel.set(points);
      easel.fit(false);
    });
  }

  /** @param {number} step */
  function go(step) {
    const names = folder.tiles.map((tile) => tile.name);
    location.hash = `editor/${encodeURIComponent(names.at((names.indexOf(name) + step) % names.length) ?? name)}`;
  }

  const save = button("Save", () => send({ points: easel.points }), "main"), undo = button("Undo", () => easel.undo());
  const exclude = button("", () => mayDiscard() && send({ exclude: photo.status !== "excluded" }));
  addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey ? { s: () => save.click(), z: () => undo.click() }[event.key] : { n: () => go(1), p: () => go(-1) }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }, { signal });
  take(photo);
  showCommand(folder.command);
  onResize(easel.canvas, signal, () => easel.fit(Boolean(photo.rival)));
  requestAnimationFrame(() => easel.canvas.focus());
  Object.assign(easel.canvas, { easel }); // so that a test can find a point on the screen
  return [element("div", { className: "easel fill" }, easel.canvas), element("div", { className: "column side" }, element("h2", {}, name), note,
    element("div", { className: "row" }, save, undo, button("Previous", () => go(-1)), button("Next", () => go(1))), status, warped,
    element("div", { className: "row" }, button("Choose a face", chooseFace), exclude, button("Start from three clicks", threeClicks)),
    element("details", {}, element("summary", {}, "Mouse and keys"), table(["Do", "To"], keys)))];
}
