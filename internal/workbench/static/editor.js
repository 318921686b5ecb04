// The landmark editor. An edit stays on the screen until the program says that it is saved.
import { button, element, table } from "./dom.js";
import { Easel } from "./easel.js";
import { ask, complain, folder, guard, latest, onResize, showCommand } from "./shell.js";
import { asSentence, follow, found, neighbour, pictureLink, stepButtons, toggleFor } from "./tiles.js";

/** @typedef {import("./easel.js").Point} Point */
/**
 * @typedef {import("./shell.js").Tile & import("./easel.js").Subject & {
 *   content: string, layout: string, points: Point[] | null, file: string, rival: Point | null, saved: string, setAside: string[] | null
 * }} Photo
 */

const keys = [
  ["Drag, or arrow keys", "Move the chosen points"],
  ["Double click, or L", "Choose a whole part"],
  ["Shift and drag", "Choose several points"],
  ["A", "Choose all"],
  [", and .", "Previous or next point"],
  ["Wheel, or + and −", "Zoom"],
  ["Drag the photo", "Pan"],
  ["Arrow keys, then Enter", "Aim and click, where a click is asked for"],
  ["Escape", "Cancel that, or choose no point"],
  ["P and N", "Previous or next photo"],
  ["Ctrl+Z, Ctrl+S", "Undo, save"],
];

/** @type {Map<string, Point[]>} points whose save failed after the user had left their photo */
const unsent = new Map();

/**
 * Files keep thousandths of a pixel.
 * @type {(a: Point[], b: Point[]) => boolean}
 */
const same = (a, b) => a.length === b.length && a.every((p, k) => Math.hypot(p.X - b[k].X, p.Y - b[k].Y) < 0.002);

/** @param {Photo} photo */
function origin(photo) {
  const aside = photo.setAside ? ` A copy of ${photo.setAside.join(" and ")} is kept as a .bak file.` : "";
  if (photo.saved) return `Saved in ${photo.saved}.${aside}`;
  if (photo.file) return `The points (${photo.layout}) are from ${photo.file}.`;
  return photo.points ? `The points (${photo.layout}) are automatic.` : "";
}

/** @param {Photo} photo */
async function loadPicture(photo) {
  const picture = element("img", { src: pictureLink("large", { name: photo.name, content: photo.content }) });
  await picture.decode().catch(() => {}); // its note says why
  return picture;
}

class Editor {
  easel = new Easel();
  /** @type {Point[] | undefined} the points that are on their way to the disk */ #sending;
  /** The edits and reloads so far. Each waits for the one before it, so that no old answer replaces a newer. */
  #queue = Promise.resolve();

  #note = element("p", { className: "doubt" });
  #status = element("p", { className: "quiet", role: "status" });
  #prompt = element("span", { role: "status" });
  #banner = element("div", { className: "row prompt", hidden: true }, this.#prompt, button("Cancel", () => this.#stopPicking()));
  #warped = element("img", { className: "warped", alt: "The face, warped to the mean shape" });
  #check = element("figure", { hidden: true }, this.#warped, element("figcaption", {}, "A wrong point bends this face."));
  #save = button("Save", () => this.#savePoints(), "main");
  #undo = button("Undo", () => this.easel.undo());
  #choose = button("Choose a face", () => this.#chooseFace());
  #start = button("Start from three clicks", () => this.#threeClicks());
  #toggle = button("", () => this.#toggleUse());

  /**
   * @param {AbortSignal} signal
   * @param {Photo} photo
   * @param {HTMLImageElement} picture
   */
  constructor(signal, photo, picture) {
    this.signal = signal;
    this.photo = photo;
    this.easel.onChange = () => {
      this.#describe();
      this.#rewarp();
    };
    this.easel.picture = picture;
    this.#take(photo);
    this.easel.set(this.#saved, false);
    const earlier = unsent.get(this.#identity);
    if (earlier) this.easel.set(earlier);
    unsent.delete(this.#identity);

    guard.unsaved = () => this.#unsaved && this.easel.points !== this.#sending;
    addEventListener("keydown", (event) => this.#key(event), { signal });
    let first = true;
    onResize(this.easel.canvas, signal, () => {
      if (!first) return this.easel.draw();
      first = false;
      this.easel.fit(Boolean(photo.rival));
      this.easel.canvas.focus();
    });
    follow(signal, () => this.#inTurn(() => this.#followDisk()));
  }

  get #saved() {
    return this.photo.points ?? [];
  }

  get #unsaved() {
    return this.easel.points.length > 0 && !same(this.easel.points, this.#saved);
  }

  get #identity() {
    return JSON.stringify([this.photo.name, this.photo.content, this.photo.layout]);
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(step);
  }

  #describe() {
    const { photo } = this, editable = photo.status !== "excluded" && !photo.unlisted && photo.width > 0;
    this.#save.disabled = !this.#unsaved;
    this.#undo.disabled = !this.easel.history.length;
    this.#choose.disabled = this.#start.disabled = !editable;
    this.#toggle.textContent = toggleFor(photo).label;
    this.#status.textContent = this.#sending ? "Saving…" : this.#unsaved ? "Not saved yet." : origin(photo);
  }

  #rewarp = latest(async () => {
    const { points } = this.easel, there = folder.tiles.some((tile) => tile.name === this.photo.name);
    const source = there && points.length > 0 && (await ask("warp", { name: this.photo.name, points }));
    if (source) this.#warped.src = source;
    this.#check.hidden = !source;
  });

  /**
   * Shows all that is known of the photo, apart from its points.
   * @param {Photo} photo
   */
  #take(photo) {
    this.photo = this.easel.subject = photo;
    if (!this.easel.onPick) this.easel.marks = photo.rival ? [photo.rival] : [];
    const rival = "Another face, at the dashed ring, could be meant. Choose the right one.";
    this.#note.textContent = photo.rival ? rival : asSentence(photo.note);
    this.#describe();
    this.easel.draw();
  }

  /**
   * Takes news of the photo. Points that are not saved stay, unless the picture has another size or other points were asked for.
   * @param {Photo} next
   * @param {boolean} asked
   */
  async #takeNews(next, asked) {
    const before = this.photo, redrawn = next.content !== before.content || next.layout !== before.layout;
    if (redrawn) this.easel.picture = await loadPicture(next);
    const unsaved = this.#unsaved, fits = next.width === before.width && next.height === before.height && next.layout === before.layout;
    const replaced = !same(next.points ?? [], this.#saved);
    if (redrawn) this.easel.forget();
    this.#take(next);
    const stays = unsaved && fits && !(asked && replaced);
    if (!stays && (replaced || redrawn)) this.easel.set(this.#saved, !redrawn && before.points !== null);
    else this.easel.onChange();
    if (redrawn || (asked && replaced)) this.easel.fit(Boolean(next.rival));
    if (!redrawn || !unsaved || this.signal.aborted) return;
    const outcome = stays ? "Check that your points still fit before you save them." : "The points that you had moved no longer fit it.";
    complain(`The photo has changed on the disk. ${outcome}`);
  }

  async #followDisk() {
    const { name, stamp, note } = this.photo, tile = folder.tiles.find((other) => other.name === name);
    if (this.signal.aborted) return;
    if (!tile || folder.problem) {
      this.#note.textContent = asSentence(folder.problem) || "This photo is no longer in the folder.";
    } else if (tile.stamp === stamp && tile.note === note) {
      this.#take(this.photo);
    } else {
      const next = await ask("photo", { name });
      if (next) await this.#takeNews(next.stamp === stamp ? { ...this.photo, note: next.note, status: next.status } : next, false);
    }
  }

  /**
   * @param {object} change
   * @param {string} content of the picture on which the change was made
   * @returns {Promise<Photo | undefined>}
   */
  async #send(change, content) {
    const next = await ask("edit", { name: this.photo.name, content, ...change }, "Not saved: ");
    if (next && !this.signal.aborted) complain("");
    return next;
  }

  #savePoints() {
    const { points } = this.easel, { content } = this.photo, identity = this.#identity;
    if (points === this.#sending) return;
    this.#sending = points;
    this.#describe();
    this.#inTurn(async () => {
      const next = await this.#send({ points }, content);
      if (this.#sending === points) this.#sending = undefined;
      if (!next && this.signal.aborted) unsent.set(identity, points);
      this.#take(next ?? this.photo);
    });
  }

  #toggleUse() {
    const { exclude } = toggleFor(this.photo);
    if (exclude && this.#unsaved && !confirm("Drop the points that are not saved?")) return;
    this.#stopPicking();
    this.#inTurn(async () => {
      const next = await this.#send({ exclude }, "");
      if (next) await this.#takeNews(next, exclude);
    });
  }

  /** @type {(prompt: string, onPick: (at: Point) => void) => void} */
  #pick(prompt, onPick) {
    this.#prompt.textContent = prompt;
    this.#banner.hidden = false;
    this.easel.onPick = onPick;
    this.easel.fit(true);
    this.easel.canvas.focus();
  }

  #stopPicking() {
    if (!this.easel.onPick) return;
    this.#banner.hidden = true;
    this.easel.onPick = undefined;
    this.#take(this.photo);
    this.easel.fit(Boolean(this.photo.rival));
    this.easel.canvas.focus();
  }

  #chooseFace() {
    this.#pick("Click the face that is meant.", (face) => {
      const { content } = this.photo;
      this.#inTurn(async () => {
        const next = await this.#send({ face }, content);
        if (!next) return;
        await this.#takeNews(next, true);
        this.#stopPicking();
      });
    });
  }

  #threeClicks() {
    const prompts = ["Click one pupil.", "Click the other pupil.", "Click the middle of the mouth."];
    this.easel.marks = [];
    this.#pick(prompts[0], async (at) => {
      const clicks = this.easel.marks.push(at);
      this.#prompt.textContent = prompts[clicks % prompts.length];
      if (clicks < prompts.length) return;
      const points = await ask("rough", { name: this.photo.name, points: this.easel.marks.splice(0) });
      if (!points) return;
      this.#stopPicking();
      this.easel.set(points);
      this.easel.fit(false);
    });
  }

  /** @param {number} step */
  #go(step) {
    const { name } = this.photo, wanted = new Set(found());
    const names = folder.tiles.filter((tile) => wanted.has(tile) || tile.name === name).map((tile) => tile.name);
    location.hash = `editor/${encodeURIComponent(neighbour(names, name, step))}`;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, () => void>} */
    const actions = event.ctrlKey || event.metaKey
      ? { s: () => this.#save.click(), z: () => this.#undo.click() }
      : { n: () => this.#go(1), p: () => this.#go(-1), escape: () => (this.easel.onPick ? this.#stopPicking() : this.easel.select([])) };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  nodes() {
    /** @param {...(Node | string)} children */
    const row = (...children) => element("div", { className: "row" }, ...children);
    const steps = stepButtons((step) => this.#go(step));
    return [
      element("div", { className: "easel fill" }, this.easel.canvas, this.#banner),
      element("div", { className: "column side editing" },
        element("div", { className: "row choice" }, element("h2", { className: "fill" }, this.photo.name), ...steps),
        row(this.#save, this.#undo, element("span", { className: "fill" }), this.#toggle),
        this.#status,
        this.#note,
        row(this.#choose, this.#start),
        this.#check,
        element("details", {}, element("summary", {}, "Mouse and keys"), table(["Do", "To"], keys))),
    ];
  }
}

/** @type {import("./shell.js").View} */
export async function editor(signal, argument) {
  const name = argument || (found()[0] ?? folder.tiles[0]).name;
  /** @type {Photo | undefined} */
  const photo = await ask("photo", { name });
  if (!photo) return [element("div", { className: "column" }, element("a", { href: "#photos" }, "Back to the photos"))];
  const picture = await loadPicture(photo);
  if (signal.aborted) return [];
  const made = new Editor(signal, photo, picture);
  showCommand(folder.command);
  Object.assign(made.easel.canvas, { easel: made.easel }); // so that a test can find a point on the screen
  return made.nodes();
}
