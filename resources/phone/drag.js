// Carries a chip from a token to an action. It is drawn around the finger, so it lands where it is seen.

import { buttonAt } from "./dom.js";
import { token } from "./score.js";

const WOBBLE = 8;
const REST_MS = 250;
const AIM_MS = 100; // A sweep across the actions must stay under the laptop's limit on messages.

export class Drag {
  /** @type {HTMLElement | undefined} */
  chip;
  /** @type {Control | undefined} */
  aimedAt;

  /** @type {{side: string, pointer: number} | undefined} */
  #held;
  /** Where the finger last came to rest. */
  #anchor = { x: 0, y: 0 };
  #restTimer = 0;
  #aimTimer = 0;
  #laptop;
  #page;

  /**
   * @param {import("./laptop.js").Laptop} laptop
   * @param {{find: (id: string) => Control | undefined, rest: (id: string) => void, drop: (control: Control, point: {x: number, y: number}) => void, repaint: () => void}} page
   */
  constructor(laptop, page) {
    this.#laptop = laptop;
    this.#page = page;
    document.addEventListener("pointerdown", (event) => this.#grab(event));
    document.addEventListener("pointermove", (event) => this.#pull(event));
    document.addEventListener("pointerup", (event) => this.#drop(event));
    // Otherwise Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
    document.addEventListener("touchmove", (event) => this.#held && event.preventDefault(), { passive: false });
    document.addEventListener("pointercancel", () => this.letGo());
    window.addEventListener("blur", () => this.letGo());
  }

  /** Sends the chip home, and changes nothing. */
  letGo(missed = false) {
    if (this.chip) this.#laptop.send({ type: "LetGo", missed });
    this.#putDown();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (!(event.target instanceof Element) || event.button !== 0 || (this.#held && !event.isPrimary)) return;
    this.letGo();
    const side = event.target.closest("[data-grip]")?.getAttribute("data-grip");
    this.#held = side && this.#laptop.isInTouch ? { side, pointer: event.pointerId } : undefined;
    this.#anchor = { x: event.clientX, y: event.clientY };
    if (this.#held) document.body.setPointerCapture(event.pointerId); // The token may flip in mid-drag.
  }

  /** @param {PointerEvent} event */
  #pull({ pointerId, clientX: x, clientY: y }) {
    if (this.#held?.pointer !== pointerId) return;
    const hasMoved = Math.hypot(x - this.#anchor.x, y - this.#anchor.y) >= WOBBLE;
    if (!(this.chip || hasMoved)) return;
    if (hasMoved) this.#awaitRest({ x, y });
    const under = this.#page.find(buttonAt({ x, y })?.dataset.id ?? "");
    const target = typeof under?.price === "number" ? under : undefined;
    if (!this.chip || target?.id !== this.aimedAt?.id) {
      this.chip?.remove();
      const chip = token(this.#held.side, target?.price ?? "", { class: "token chip" });
      this.chip = document.body.appendChild(/** @type {HTMLElement} */ (chip));
      this.aimedAt = target;
      this.#aimSoon();
      this.#page.repaint();
    }
    this.chip.style.translate = `${x}px ${y}px`;
  }

  /**
   * Passing over a character on the way to the pad does not choose it.
   * @param {{x: number, y: number}} place
   */
  #awaitRest(place) {
    this.#anchor = place;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      const button = buttonAt(place);
      if (button?.matches(".character")) this.#page.rest(button.dataset.id ?? "");
    }, REST_MS);
  }

  #aimSoon() {
    this.#aimTimer ||= setTimeout(() => {
      this.#aimTimer = 0;
      if (this.chip) this.#laptop.send({ type: "Aim", identifier: this.aimedAt?.id ?? "" });
    }, AIM_MS);
  }

  /** @param {PointerEvent} event */
  #drop({ pointerId, clientX: x, clientY: y }) {
    if (this.#held?.pointer !== pointerId) return;
    const target = this.aimedAt;
    if (target && buttonAt({ x, y })?.dataset.id === target.id) {
      this.#putDown();
      this.#page.drop(target, { x, y });
    } else {
      this.letGo(true);
    }
  }

  #putDown() {
    const { chip } = this;
    clearTimeout(this.#restTimer);
    this.#held = this.chip = this.aimedAt = undefined;
    chip?.remove();
    if (chip) this.#page.repaint();
  }
}
