// Responding with piles: drag a card, or choose it and then a pile.
import { button, element } from "./dom.js";
import { Drag } from "./drag.js";
import { keyAmong } from "./keys.js";
import { say } from "./phrases.js";
import { show, stage } from "./stage.js";

/** The pile of a card that has none yet. */
const tray = 0;
const noCard = -1;
/** A card's height, in pixels. Cards are fitted between the first two. If they cannot be, they scroll. The participant can zoom. */
const cardSize = { largestFitted: 240, smallestFitted: 80, step: 4, scrolling: 108, smallest: 48, zoom: 1.3 };

/**
 * Calls back on a click, or on Enter or the space bar, but not for those of an element inside.
 * @type {(target: HTMLElement, act: () => void) => void}
 */
function onActivation(target, act) {
  target.onclick = (event) => {
    if (event.target === target) act();
  };
  target.onkeydown = (event) => {
    if (event.target !== target || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) act();
  };
}

/** The cards on the screen: the piles above, and the tray below. Each scrolls by itself, so that both stay in reach. */
class Desk {
  #chosen = noCard;
  #size = cardSize.largestFitted;
  #zoomed = false;
  #scrolls = false;
  /** @type {Drag | undefined} */
  #drag;
  /** @type {{card: number, from: number}[]} */
  #moves = [];
  #area = element("div", { className: "piles" });
  #tray = this.#box(tray, say("unsorted"), "tray");
  #status = element("span", { role: "status" });
  #undo = button(say("undo"), () => this.undo());

  /**
   * @param {import("./stage.js").Task} task
   * @param {string} question
   * @param {HTMLImageElement[]} cards
   * @param {number[]} piles
   * @param {{onChange: () => void, onFinish: () => void}} handlers
   */
  constructor(task, question, cards, piles, { onChange, onFinish }) {
    this.question = matchMedia("(any-pointer: coarse)").matches ? `${question} ${say("sort_by_touch")}` : question;
    this.cards = cards;
    this.piles = piles;
    this.onChange = onChange;
    this.finish = button(say("finish"), onFinish, "main");
    const smaller = Object.assign(button("−", () => this.#zoom(1 / cardSize.zoom)), { ariaLabel: say("smaller"), title: say("smaller") });
    const larger = Object.assign(button("+", () => this.#zoom(cardSize.zoom)), { ariaLabel: say("larger"), title: say("larger") });
    const tools = element("div", { className: "row" }, this.#status, smaller, larger, this.#undo, this.finish);
    this.screen = stage(task, tools, this.#area, this.#tray);
    this.screen.classList.add("sorting");
    const meanShape = cards.reduce((sum, card) => sum + card.naturalWidth / card.naturalHeight, 0) / cards.length;
    this.shape = Math.min(1.2, meanShape);
    this.screen.style.setProperty("--shape", String(this.shape));
    this.screen.addEventListener("touchmove", (event) => {
      if (this.#drag?.carrying && event.cancelable) event.preventDefault();
    }, { passive: false });
    cards.forEach((card, k) => this.#makeMovable(card, k));
  }

  /** @type {(card: HTMLImageElement, k: number) => void} */
  #makeMovable(card, k) {
    Object.assign(card, { tabIndex: 0, role: "button", alt: say("photo", { number: k + 1 }) });
    onActivation(card, () => this.#choose(k));
    card.onclick = (event) => {
      if (event.detail === 0 || !this.#drag?.lifted) this.#choose(k);
    };
    card.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      this.#drag = new Drag(card, event, { onDrop: (pile) => this.#move(k, pile), onPutBack: () => this.#choose(k) });
    };
  }

  draw() {
    /** @param {number} pile */
    const cardsOf = (pile) => this.cards.filter((_, k) => this.piles[k] === pile);
    const numbers = [...new Set(this.piles)].filter((number) => number !== tray).sort((a, b) => a - b);
    const boxes = numbers.map((number, k) => this.#box(number, say("pile", { number: k + 1 }), "", cardsOf(number)));
    const fresh = this.#box(Math.max(...this.piles) + 1, say("new_pile"), "fresh", [say("new_pile")]);
    fresh.tabIndex = 0;
    this.#area.replaceChildren(...boxes, fresh);
    const left = cardsOf(tray);
    this.#tray.replaceChildren(...left);
    this.#tray.hidden = left.length === 0;
    this.#mark(noCard);
    this.#status.textContent = left.length ? `${this.question} ${say("left_to_sort", { count: left.length })}` : say("all_sorted");
    this.finish.disabled = left.length > 0;
    this.#undo.disabled = this.#moves.length === 0;
    this.#shrinkToFit();
  }

  /** Sizes the cards afresh, for a new window. */
  refit() {
    this.#scrolls = false;
    if (!this.#zoomed) this.#size = cardSize.largestFitted;
    this.#shrinkToFit();
    this.#scrolls = this.#overflows();
    if (this.#scrolls && !this.#zoomed) this.#resize(cardSize.scrolling);
  }

  #overflows() {
    return [this.#area, this.#tray].some((pane) => pane.scrollHeight > pane.clientHeight);
  }

  /** A move never makes the cards larger, so that they do not jump about. */
  #shrinkToFit() {
    this.#resize(this.#size);
    if (this.#zoomed || this.#scrolls) return;
    while (this.#size > cardSize.smallestFitted && this.#overflows()) this.#resize(this.#size - cardSize.step);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#zoomed = true;
    this.#resize(this.#size * factor);
  }

  /** @param {number} size */
  #resize(size) {
    const frame = 40;
    const largest = Math.min((this.screen.clientWidth - frame) / this.shape, this.screen.clientHeight / 2);
    this.#size = Math.round(Math.max(cardSize.smallest, Math.min(size, largest)));
    this.screen.style.setProperty("--card", `${this.#size}px`);
  }

  /** @type {(pile: number, label: string, className: string, contents?: (Node | string)[]) => HTMLElement} */
  #box(pile, label, className, contents = []) {
    const box = element("div", { className: `pile ${className}`, role: "group", ariaLabel: label }, ...contents);
    box.dataset.pile = String(pile);
    onActivation(box, () => {
      if (this.#chosen !== noCard) this.#move(this.#chosen, pile);
    });
    return box;
  }

  /** @type {(card: number, pile: number) => void} */
  #move(card, pile) {
    const from = this.piles[card];
    if (pile === from) {
      this.#mark(noCard);
      return;
    }
    const isNew = pile !== tray && !this.piles.includes(pile);
    this.#moves.push({ card, from });
    this.#put(card, pile);
    if (isNew) this.#area.scrollTop = this.#area.scrollHeight;
    const next = Math.max(0, this.piles.indexOf(tray));
    this.cards[next].focus({ preventScroll: true });
  }

  undo() {
    const last = this.#moves.pop();
    if (!last) return;
    this.#put(last.card, last.from);
    this.cards[last.card].scrollIntoView({ block: "nearest" });
  }

  /** @type {(card: number, pile: number) => void} */
  #put(card, pile) {
    this.piles[card] = pile;
    this.onChange();
    this.draw();
  }

  /**
   * A card in another pile stands for that pile, if one is chosen already.
   * @param {number} card
   */
  #choose(card) {
    const pile = this.piles[card];
    if (this.#chosen !== noCard && pile !== tray && pile !== this.piles[this.#chosen]) {
      this.#move(this.#chosen, pile);
      return;
    }
    this.#mark(this.#chosen === card ? noCard : card);
  }

  /** @param {number} chosen */
  #mark(chosen) {
    this.#chosen = chosen;
    this.cards.forEach((card, k) => {
      card.classList.toggle("chosen", k === chosen);
      card.ariaPressed = String(k === chosen);
    });
  }
}

/**
 * Numbers piles from 1, in the order of their first cards.
 * @param {number[]} piles
 */
function renumbered(piles) {
  const numbers = [...new Set(piles)];
  return piles.map((pile) => numbers.indexOf(pile) + 1);
}

/**
 * @param {import("./stage.js").Task} task
 * @param {import("./stage.js").Reply} reply
 * @param {HTMLImageElement[]} cards
 * @param {number[]} piles each card's pile, 0 while it has none; changed in place
 * @param {() => void} onChange
 * @returns {Promise<import("./stage.js").Answer & import("./stage.js").Timing>}
 */
export function playPiles(task, reply, cards, piles, onChange) {
  return new Promise((resolve) => {
    const start = performance.now();
    const sorting = new AbortController();
    const onFinish = () => {
      sorting.abort();
      resolve({ choice: 0, piles: renumbered(piles), rt_ms: performance.now() - start, height_px: cards[0].height });
    };
    const desk = new Desk(task, reply.question ?? "", cards, piles, { onChange, onFinish });
    show("sort", desk.screen);
    addEventListener("resize", () => desk.refit(), { signal: sorting.signal });
    addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && !event.shiftKey && keyAmong(["z"], event) === 0) desk.undo();
    }, { signal: sorting.signal });
    desk.draw();
    desk.refit();
  });
}
