// Dragging a card. The mouse drags at once. A finger must rest on the card first, since a swipe scrolls and a pinch zooms.
import { copyOf } from "./stage.js";

/** How far a pointer may stray, in pixels, and still be at rest. */
const slack = 8;
const restMS = 350;

/** One press on a card, from the moment that the pointer goes down. */
export class Drag {
  #listening = new AbortController();
  /** @type {HTMLElement | undefined} the copy that follows the pointer */
  #held;
  /** @type {HTMLElement | null | undefined} */
  #target;
  #moved = false;
  /** True once the card has been picked up, so that the press is no click. */
  lifted = false;

  /**
   * @param {HTMLImageElement} card
   * @param {PointerEvent} down
   * @param {{onDrop: (pile: number) => void, onPutBack: () => void}} handlers the second is for a card that was held but not moved
   */
  constructor(card, down, handlers) {
    this.card = card;
    this.down = down;
    this.handlers = handlers;
    this.byMouse = down.pointerType === "mouse";
    this.timer = this.byMouse ? undefined : setTimeout(() => this.#lift(), restMS);
    const { signal } = this.#listening;
    addEventListener("pointermove", (event) => this.#follow(event), { signal });
    addEventListener("pointerup", () => this.#release(), { signal });
    addEventListener("pointercancel", () => this.#end(), { signal });
    addEventListener("pointerdown", () => this.#end(), { signal, capture: true }); // a second finger
  }

  /** While this holds, the page must not scroll under the finger. */
  get carrying() {
    return this.#held !== undefined;
  }

  #lift() {
    const { x, y } = this.card.getBoundingClientRect();
    this.#held = copyOf(this.card);
    this.#held.className = "held";
    Object.assign(this.#held.style, { left: `${x}px`, top: `${y}px` });
    this.card.closest(".stage")?.append(this.#held);
    this.card.classList.add("lifted");
    this.lifted = true;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (event.pointerId !== this.down.pointerId) return;
    const x = event.clientX - this.down.clientX;
    const y = event.clientY - this.down.clientY;
    this.#moved ||= Math.hypot(x, y) >= slack;
    if (!this.#moved) return;
    if (this.byMouse && !this.#held) this.#lift();
    if (!this.#held) {
      this.#end();
      return;
    }
    this.#held.style.translate = `${x}px ${y}px`;
    this.#target?.classList.remove("target");
    this.#target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
    this.#target?.classList.add("target");
  }

  #release() {
    const target = this.#target;
    this.#end();
    if (target) this.handlers.onDrop(Number(target.dataset.pile));
    else if (this.lifted && !this.#moved) this.handlers.onPutBack();
  }

  #end() {
    clearTimeout(this.timer);
    this.#listening.abort();
    this.#held?.remove();
    this.#held = undefined;
    this.#target?.classList.remove("target");
    this.card.classList.remove("lifted");
  }
}
