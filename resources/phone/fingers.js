// Turns fingers into taps. One intent is one action, as on the laptop.

import { buttonAt, buttonOf } from "./dom.js";

const QUICK_MS = 400;
const NEW_ACTION_MS = 1500;
const NEAR = 12;

/** @typedef {{id: string, controls: Map<string, Control>, box: DOMRect, isOnPad: boolean, time: number}} Press */

export class Fingers {
  /** @type {Map<string, Control>} Those on the screen, by identifier. */
  controls = new Map();

  /** @type {Press | undefined} */
  #press;
  /** @type {Press | undefined} */
  #lastTap;
  #lifted = { x: 0, y: 0 };
  #laptop;
  #onTap;
  #onOwnButton;

  /**
   * @param {import("./laptop.js").Laptop} laptop
   * @param {(control: Control) => void} onTap
   * @param {(id: string) => boolean} onOwnButton Says whether it is one that the laptop doesn't know.
   */
  constructor(laptop, onTap, onOwnButton) {
    this.#laptop = laptop;
    this.#onTap = onTap;
    this.#onOwnButton = onOwnButton;
    document.addEventListener("pointerdown", (event) => this.#down(event));
    document.addEventListener("pointerup", (event) => this.#up(event));
    document.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #down({ target, timeStamp: time }) {
    const button = buttonOf(target);
    this.#press = button && {
      id: button.dataset.id ?? "",
      controls: this.controls,
      box: button.getBoundingClientRect(),
      isOnPad: button.closest(".pad") !== null,
      time,
    };
  }

  /** @param {PointerEvent} event */
  #up({ clientX: x, clientY: y }) {
    this.#lifted = { x, y };
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const [id, press] = [buttonOf(event.target)?.dataset.id ?? "", this.#press];
    this.#press = undefined;
    if (event.detail === 0) {
      // Keys and screen readers press nothing first.
      if (!this.#onOwnButton(id)) this.#tap(this.controls.get(id));
    } else if (press && !this.#onOwnButton(press.id)) {
      this.#finishTap(press);
    }
  }

  /** @param {Press} press */
  #finishTap(press) {
    // What counts is what was shown as the finger came down.
    const control = press.controls.get(press.id);
    // Chromium moves a touch to the nearest button, but says truly where the finger lifted.
    const isOnIt = isWithin(this.#lifted, press.box, 0) || buttonAt(this.#lifted)?.dataset.id === press.id;
    if (!control || !isOnIt) return;
    if (this.#isRepeat(press, control)) this.#laptop.send({ type: "DoubleTap" });
    else this.#tap(control);
  }

  /**
   * A run of quick taps is one. So is a slower one, if its first tap put another control under the finger.
   * @param {Press} press
   * @param {Control} control
   */
  #isRepeat(press, control) {
    const last = this.#lastTap;
    const pause = last ? press.time - last.time : Number.POSITIVE_INFINITY;
    const isAgain = last?.id === press.id && pause < QUICK_MS && !control.countsEveryTap;
    const isNewHere = last && !last.controls.has(press.id) && isWithin(this.#lifted, last.box, NEAR);
    const isOnNew =
      isNewHere && pause < (last.isOnPad && isSameCharacter(last.id, press.id) ? NEW_ACTION_MS : QUICK_MS);
    this.#lastTap = isOnNew ? { ...last, time: press.time } : press;
    return isAgain || isOnNew;
  }

  /** @param {Control | undefined} control */
  #tap(control) {
    if (control) this.#onTap(control);
  }
}

/**
 * @param {{x: number, y: number}} point
 * @param {DOMRect} box
 * @param {number} slack
 */
function isWithin({ x, y }, box, slack) {
  return x >= box.left - slack && x <= box.right + slack && y >= box.top - slack && y <= box.bottom + slack;
}

/**
 * @param {string} one Such as "a.4.wound".
 * @param {string} other
 */
function isSameCharacter(one, other) {
  return one.split(".")[1] === other.split(".")[1];
}
