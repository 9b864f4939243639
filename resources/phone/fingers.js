// Turns fingers into taps and drags. One intent is one action, as on the laptop.

import { token } from "./score.js";

const DOUBLE_TAP_MS = 400;
const SAME_PLACE = 24;
const NEW_CONTROL_MS = 1500;
const WOBBLE = 8;
const IN_ROW = /^[ab]\.\d\./;
const AIM_MS = 100; // A sweep across the targets must stay under the laptop's limit on messages.

/** @typedef {{id: string, controls: Map<string, Control>, x: number, y: number, time: number}} Press */

export class Fingers {
  /** @type {Map<string, Control>} Those on the screen, by identifier. */
  controls = new Map();
  /** @type {{side: string, pointer: number, chip?: Element, aimedAt?: Control | undefined} | undefined} */
  drag;

  /** @type {Press | undefined} */
  #press;
  /** @type {Press | undefined} The tap that another could still make a double tap. */
  #lastTap;
  /** @type {Press | undefined} The last tap in a character's row. */
  #lastInRow;
  #aimTimer = 0;
  #laptop;
  #repaint;

  /**
   * @param {import("./laptop.js").Laptop} laptop
   * @param {() => void} repaint
   */
  constructor(laptop, repaint) {
    this.#laptop = laptop;
    this.#repaint = repaint;
    document.addEventListener("pointerdown", (event) => this.#down(event));
    document.addEventListener("pointermove", (event) => this.#move(event));
    document.addEventListener("pointerup", (event) => this.#up(event));
    // Otherwise Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
    document.addEventListener("touchmove", (event) => this.drag && event.preventDefault(), { passive: false });
    document.addEventListener("pointercancel", () => this.letGo());
    document.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    window.addEventListener("blur", () => this.letGo());
  }

  /** Sends the chip home, and changes nothing. */
  letGo() {
    if (this.drag?.chip) this.#laptop.send({ type: "LetGo" });
    this.#putDown();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!(event.target instanceof Element) || event.button !== 0 || (this.drag && !event.isPrimary)) return;
    this.letGo();
    const { clientX: x, clientY: y, timeStamp: time } = event;
    this.#press = { id: buttonId(event.target), controls: this.controls, x, y, time };
    const side = event.target.closest("[data-grip]")?.getAttribute("data-grip");
    this.drag = side && this.#laptop.isInTouch ? { side, pointer: event.pointerId } : undefined;
    if (this.drag) document.body.setPointerCapture(event.pointerId); // The token may flip in mid-drag.
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const id = buttonId(event.target);
    const press = event.detail > 0 ? this.#press : undefined; // Keys and screen readers press nothing first.
    this.#press = undefined;
    // What counts is what was shown as the finger came down.
    const control = (press?.controls ?? this.controls).get(press?.id || id);
    const isRepeat = press && [this.#isOnNewControl(press), this.#isSecondOfPair(press, control)].includes(true);
    if (isRepeat) this.#laptop.send({ type: "DoubleTap" });
    // A control that has gone is reported too, so that the laptop says why nothing was done.
    else if (control && (control.id === id || !this.controls.has(control.id))) this.#tap(control);
  }

  /**
   * Whether it lands where the finger just was, on a control that has come there since. A fall does that.
   * @param {Press} press
   */
  #isOnNewControl(press) {
    const last = this.#lastInRow;
    const isSameSpot = last && press.time - last.time < NEW_CONTROL_MS && distance(last, press) <= SAME_PLACE;
    const isNew = Boolean(isSameSpot && IN_ROW.test(press.id) && !last.controls.has(press.id));
    if (last && isNew) this.#lastInRow = { ...last, time: press.time };
    else this.#lastInRow = IN_ROW.test(press.id) ? press : undefined;
    return isNew;
  }

  /**
   * @param {Press} press
   * @param {Control | undefined} control
   */
  #isSecondOfPair(press, control) {
    const first = this.#lastTap;
    const isPair = first && press.time - first.time < DOUBLE_TAP_MS && distance(first, press) <= SAME_PLACE;
    const isLeftOut = isPair && !(control?.countsEveryTap && control.id === first.id);
    this.#lastTap = control && !isLeftOut ? { ...press, id: control.id } : undefined;
    return isLeftOut;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { drag } = this;
    const { clientX: x, clientY: y } = event;
    if (drag?.pointer !== event.pointerId || !this.#press) return;
    if (!drag.chip && distance(this.#press, { x, y }) < WOBBLE) return;
    const under = this.controls.get(buttonId(document.elementFromPoint(x, y)));
    const target = typeof under?.price === "number" ? under : undefined;
    if (!drag.chip || target?.id !== drag.aimedAt?.id) {
      drag.chip?.remove();
      drag.chip = document.body.appendChild(token(drag.side, target?.price ?? "", { class: "token chip" }));
      drag.aimedAt = target;
      this.#aimSoon();
      this.#repaint();
    }
    if (drag.chip instanceof HTMLElement) drag.chip.style.translate = `${x}px ${y}px`;
  }

  #aimSoon() {
    this.#aimTimer ||= setTimeout(() => {
      this.#aimTimer = 0;
      if (this.drag?.chip) this.#laptop.send({ type: "Aim", identifier: this.drag.aimedAt?.id ?? "" });
    }, AIM_MS);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (this.drag?.pointer !== event.pointerId) return;
    const target = this.drag.aimedAt;
    if (target && buttonId(document.elementFromPoint(event.clientX, event.clientY)) === target.id) {
      this.#putDown();
      this.#tap(target);
    } else {
      this.letGo();
    }
  }

  #putDown() {
    const chip = this.drag?.chip;
    this.drag = undefined;
    chip?.remove();
    if (chip) this.#repaint();
  }

  /** @param {Control} control */
  #tap(control) {
    this.#laptop.tap(control);
    this.#repaint();
  }
}

/** @param {EventTarget | null} target */
function buttonId(target) {
  return (target instanceof Element && target.closest("button")?.dataset.id) || "";
}

/**
 * @param {{x: number, y: number}} one
 * @param {{x: number, y: number}} other
 */
function distance(one, other) {
  return Math.abs(one.x - other.x) + Math.abs(one.y - other.y);
}
