// Responding with piles: drag a card, or choose it and then a pile.
import { button, element } from "./dom.js";
import { show, stage } from "./stage.js";

/** The pile of a card that has none yet. */
const tray = 0;
const noCard = -1;
/** A card's height, in pixels. */
const cardSize = { largest: 200, smallest: 56, step: 4 };
/** How far a pointer moves, in pixels, before it drags. */
const slack = 6;

/** @param {Event} event */
function activates(event) {
  return !(event instanceof KeyboardEvent) || [" ", "Enter"].includes(event.key);
}

/** The cards on the screen. */
class Desk {
  #chosen = noCard;
  #size = cardSize.largest;
  #area = element("div", { className: "piles" });
  #status = element("span", { role: "status" });

  /**
   * @param {import("./stage.js").Task} task
   * @param {string} question
   * @param {HTMLImageElement[]} cards
   * @param {number[]} piles
   * @param {{onChange: () => void, onFinish: () => void}} handlers
   */
  constructor(task, question, cards, piles, { onChange, onFinish }) {
    this.question = question;
    this.cards = cards;
    this.piles = piles;
    this.onChange = onChange;
    this.finish = button("Finish", onFinish, "main");
    this.screen = stage(task, element("div", { className: "row" }, this.#status, this.finish), this.#area);
    this.screen.classList.add("sorting");
    const meanShape = cards.reduce((sum, card) => sum + card.naturalWidth / card.naturalHeight, 0) / cards.length;
    this.screen.style.setProperty("--shape", String(Math.min(1.2, meanShape)));
    cards.forEach((card, k) => {
      Object.assign(card, { tabIndex: 0, role: "button", alt: `Photo ${k + 1}` });
      card.onpointerdown = (event) => event.isPrimary && this.#drag(k, event);
      card.onkeydown = (event) => {
        if (activates(event)) this.#choose(k);
      };
    });
  }

  draw() {
    const numbers = [...new Set(this.piles)].filter((number) => number !== tray).sort((a, b) => a - b);
    const boxes = numbers.map((number, k) => this.#box(number, `Pile ${k + 1}`, ""));
    const fresh = this.#box(Math.max(...this.piles) + 1, "New pile", "fresh");
    boxes.push(Object.assign(fresh, { tabIndex: 0, textContent: "New pile" }));
    const left = this.piles.filter((number) => number === tray).length;
    if (left) boxes.push(this.#box(tray, "Not yet sorted", "tray"));
    this.#area.replaceChildren(...boxes);
    this.cards.forEach((card) => card.classList.remove("chosen"));
    this.#status.textContent = left ? `${this.question} ${left} left to sort.` : "All are sorted. You can still move photos.";
    this.finish.disabled = left > 0;
    this.#shrinkToFit();
  }

  /** Cards are as large as fits, and never larger than before, so that they do not jump about. */
  #shrinkToFit() {
    this.screen.style.setProperty("--card", `${this.#size}px`);
    while (this.#area.scrollHeight > this.#area.clientHeight && this.#size > cardSize.smallest) {
      this.#size -= cardSize.step;
      this.screen.style.setProperty("--card", `${this.#size}px`);
    }
  }

  /** @type {(pile: number, label: string, className: string) => HTMLElement} */
  #box(pile, label, className) {
    const cards = this.cards.filter((_, k) => this.piles[k] === pile);
    const box = element("div", { className: `pile ${className}`, role: "group", ariaLabel: label }, ...cards);
    box.dataset.pile = String(pile);
    /** @param {Event} event */
    const take = (event) => {
      if (event.target === box && this.#chosen !== noCard && activates(event)) this.#move(this.#chosen, pile);
    };
    box.onclick = take;
    box.onkeydown = take;
    return box;
  }

  /** @type {(card: number, pile: number) => void} */
  #move(card, pile) {
    this.piles[card] = pile;
    this.#chosen = noCard;
    this.onChange();
    this.draw();
    const next = Math.max(0, this.piles.indexOf(tray));
    this.cards[next].focus({ preventScroll: true });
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
    this.#chosen = this.#chosen === card ? noCard : card;
    this.cards.forEach((other, k) => other.classList.toggle("chosen", k === this.#chosen));
  }

  /** @type {(k: number, down: PointerEvent) => void} */
  #drag(k, down) {
    const card = this.cards[k];
    const dragging = new AbortController();
    let held = false;
    /** @type {HTMLElement | null | undefined} */
    let target;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const x = event.clientX - down.clientX;
      const y = event.clientY - down.clientY;
      held ||= Math.hypot(x, y) >= slack;
      if (!held) return;
      card.classList.add("held");
      card.style.translate = `${x}px ${y}px`;
      target?.classList.remove("target");
      target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
      target?.classList.add("target");
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      const lifted = event.type === "pointerup";
      dragging.abort();
      card.classList.remove("held");
      card.style.translate = "";
      if (held) this.#move(k, lifted && target ? Number(target.dataset.pile) : this.piles[k]);
      else if (lifted) this.#choose(k);
    };

    addEventListener("pointermove", follow, dragging);
    addEventListener("pointerup", release, dragging);
    addEventListener("pointercancel", release, dragging);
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
    const resizing = new AbortController();
    const onFinish = () => {
      resizing.abort();
      resolve({ choice: 0, piles: renumbered(piles), rt_ms: performance.now() - start, height_px: cards[0].height });
    };
    const desk = new Desk(task, reply.question ?? "", cards, piles, { onChange, onFinish });
    show("sort", desk.screen);
    addEventListener("resize", () => desk.draw(), resizing);
    desk.draw();
  });
}
