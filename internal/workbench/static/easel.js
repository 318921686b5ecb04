// The editor's canvas: a photo that zooms and pans, with points that can be chosen and moved.
import { element } from "./dom.js";
import { freshContext } from "./shell.js";

/** @typedef {{X: number, Y: number}} Point */
/** @typedef {{width: number, height: number, lines: {points: number[], closed: boolean}[] | null, parts: number[][]}} Subject */

export class Easel {
  canvas = element("canvas", { tabIndex: 0, ariaLabel: "The photo and its points" });
  picture = element("img");
  /** @type {Subject} */ subject = { width: 0, height: 0, lines: null, parts: [] };
  /** @type {Point[]} */ points = [];
  /** @type {Point[]} marks are clicks so far, or another face */ marks = [];
  /** @type {Set<number>} */ selection = new Set();
  /** @type {Point[][]} */ history = [];
  /** @type {((at: Point) => void) | undefined} takes the next click, in place of editing */ onPick;
  onChange = () => {};
  scale = 1;
  /** @type {Point} the place of the photo in the middle of the canvas */ centre = { X: 0, Y: 0 };
  /** @type {Point[] | undefined} */ #lasso;

  constructor() {
    this.canvas.onpointerdown = (event) => this.#press(event);
    this.canvas.onkeydown = (event) => this.#key(event);
    this.canvas.ondblclick = (event) => this.#selectPart(this.onPick ? -1 : this.#nearest(this.#toPhoto(event), 30));
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.#toPhoto(event));
    }, { passive: false });
  }

  /** @param {MouseEvent} event */
  #toPhoto(event) {
    const box = this.canvas.getBoundingClientRect();
    return {
      X: this.centre.X + (event.clientX - box.x - box.width / 2) / this.scale,
      Y: this.centre.Y + (event.clientY - box.y - box.height / 2) / this.scale,
    };
  }

  /** @param {Point} p */
  toCanvas(p) {
    const { clientWidth, clientHeight } = this.canvas;
    return [(p.X - this.centre.X) * this.scale + clientWidth / 2, (p.Y - this.centre.Y) * this.scale + clientHeight / 2];
  }

  /**
   * @param {Point} at
   * @param {number} reach in pixels of the screen
   */
  #nearest(at, reach = 10) {
    const distances = this.points.map((p) => Math.hypot(p.X - at.X, p.Y - at.Y) * this.scale), least = Math.min(...distances);
    return least < reach ? distances.indexOf(least) : -1;
  }

  /** @param {boolean} whole shows the whole photo, and not only the face */
  fit(whole) {
    const corners = whole || !this.points.length ? [{ X: 0, Y: 0 }, { X: this.subject.width, Y: this.subject.height }] : this.points;
    const xs = corners.map((p) => p.X), ys = corners.map((p) => p.Y);
    const width = Math.max(...xs) - Math.min(...xs), height = Math.max(...ys) - Math.min(...ys);
    this.centre = { X: Math.min(...xs) + width / 2, Y: Math.min(...ys) + height / 2 };
    this.scale = (corners === this.points ? 0.72 : 0.96) * Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height);
    this.draw();
  }

  /** @type {(factor: number, about?: Point) => void} */
  zoom(factor, about = this.centre) {
    factor = Math.min(60, Math.max(0.02, this.scale * factor)) / this.scale;
    this.scale *= factor;
    this.centre = { X: about.X + (this.centre.X - about.X) / factor, Y: about.Y + (this.centre.Y - about.Y) / factor };
    this.draw();
  }

  /** @type {(points: Point[], remember?: boolean) => void} */
  set(points, remember = true) {
    if (remember) this.history.push(this.points);
    this.points = points;
    this.draw();
    this.onChange();
  }

  undo() {
    const earlier = this.history.pop();
    if (earlier) this.set(earlier, false);
  }

  /** @type {(from: Point[], x: number, y: number, remember: boolean) => void} */
  #move(from, x, y, remember) {
    this.set(from.map((p, k) => (this.selection.has(k) ? { X: p.X + x, Y: p.Y + y } : p)), remember);
  }

  /** @param {number} point */
  #selectPart(point) {
    this.select(this.subject.parts.find((part) => part.includes(point)) ?? []);
  }

  /** @param {number[]} points */
  select(points) {
    this.selection = new Set(points);
    this.draw();
  }

  /** Drops what belonged to another picture. */
  forget() {
    this.history = [];
    this.selection.clear();
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button !== 0) return;
    const start = this.#toPhoto(down), hit = this.onPick ? -1 : this.#nearest(start), from = this.points, selected = [...this.selection];
    let moved = false;
    if (hit >= 0 && down.altKey) this.#selectPart(hit);
    else if (hit >= 0 && !this.selection.has(hit)) this.selection = new Set(down.shiftKey ? [...selected, hit] : [hit]);
    this.canvas.setPointerCapture(down.pointerId);
    this.canvas.onpointermove = (event) => {
      if (!moved && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 3) return;
      const at = this.#toPhoto(event);
      if (hit >= 0) {
        this.#move(from, at.X - start.X, at.Y - start.Y, !moved);
      } else if (down.shiftKey) {
        this.#lasso = [start, at];
        const caught = from.flatMap((p, k) => ((p.X - start.X) * (p.X - at.X) <= 0 && (p.Y - start.Y) * (p.Y - at.Y) <= 0 ? [k] : []));
        this.selection = new Set([...selected, ...caught]);
      } else {
        this.centre = { X: this.centre.X + start.X - at.X, Y: this.centre.Y + start.Y - at.Y };
      }
      moved = true;
      this.draw();
    };
    this.canvas.onpointerup = this.canvas.onpointercancel = () => {
      this.canvas.onpointermove = this.canvas.onpointerup = this.canvas.onpointercancel = null;
      this.#lasso = undefined;
      if (!moved && hit < 0) {
        this.selection.clear();
        this.onPick?.(start);
      }
      this.draw();
    };
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const step = event.shiftKey ? 10 : 1, count = this.points.length, first = [...this.selection][0] ?? -1;
    const nudge = step * Math.min(1, 2 / this.scale);
    const pan = (this.onPick ? 4 * step : 40) / this.scale; // a click is aimed in small steps
    if (arrow && this.selection.size && !this.onPick) this.#move(this.points, arrow[0] * nudge, arrow[1] * nudge, !event.repeat);
    else if (arrow) this.centre = { X: this.centre.X + arrow[0] * pan, Y: this.centre.Y + arrow[1] * pan };
    else if (event.key === "Enter" && this.onPick) this.onPick(this.centre);
    else if ([".", ","].includes(event.key) && count) this.selection = new Set([(first + (event.key === "." ? 1 : count - 1)) % count]);
    else if (event.key === "l") this.#selectPart(first);
    else if (event.key === "a") this.selection = new Set(this.points.keys());
    else if (["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) this.zoom(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
    this.draw();
  }

  draw() {
    const context = freshContext(this.canvas), [left, top] = this.toCanvas({ X: -0.5, Y: -0.5 }); // pixel centres are at whole numbers
    const { width, height } = this.subject;
    if (this.picture.naturalWidth) context.drawImage(this.picture, left, top, width * this.scale, height * this.scale);
    context.strokeStyle = "#56ffe9b0";
    for (const line of this.points.length ? (this.subject.lines ?? []) : []) {
      context.beginPath();
      for (const k of line.points) context.lineTo(.../** @type {[number, number]} */ (this.toCanvas(this.points[k] ?? this.centre)));
      if (line.closed) context.closePath();
      context.stroke();
    }
    context.strokeStyle = "#000";
    this.points.forEach((p, k) => {
      const [x, y] = this.toCanvas(p), chosen = this.selection.has(k);
      context.beginPath();
      if (chosen) context.rect(x - 4.5, y - 4.5, 9, 9); // a square, so that colour is not the only sign
      else context.arc(x, y, 3, 0, 2 * Math.PI);
      context.fillStyle = chosen ? "#ffb000" : "#56ffe9";
      context.fill();
      context.stroke();
    });
    Object.assign(context, { strokeStyle: "#ffb000", lineWidth: 2 });
    context.setLineDash([5, 3]);
    for (const mark of this.onPick && this.canvas.matches(":focus-visible") ? [...this.marks, this.centre] : this.marks) {
      const [x, y] = this.toCanvas(mark);
      context.beginPath();
      context.arc(x, y, 14, 0, 2 * Math.PI);
      context.stroke();
    }
    if (this.#lasso) {
      const [[x, y], [u, v]] = this.#lasso.map((corner) => this.toCanvas(corner));
      context.strokeRect(x, y, u - x, v - y);
    }
  }
}
