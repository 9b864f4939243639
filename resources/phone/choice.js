// Which character the pad is for. The laptop never needs to know.

const IDLE_MS = 30_000;

export class Choice {
  /** The identifier of the chosen character's name, or nothing. */
  character = "";
  /** The score's + and − are showing. */
  isScoreOpen = false;

  #seating = "";
  #acting = "";
  #timer = 0;
  #repaint;

  /** @param {() => void} repaint */
  constructor(repaint) {
    this.#repaint = repaint;
    for (const event of ["pointerdown", "pointerup", "keydown", "click"]) {
      document.addEventListener(event, () => this.#restartTimer());
    }
  }

  /** @param {Seat | undefined} seat */
  follow(seat) {
    const acting = seat?.rows.find((row) => row.isTicked)?.id ?? "";
    const isNew = seat?.seating !== this.#seating;
    if (isNew || (acting && acting !== this.#acting)) this.character = acting;
    if (acting !== this.#acting) this.#restartTimer();
    this.#seating = seat?.seating ?? "";
    this.#acting = acting;
  }

  /**
   * Says whether that button is one of the page's own.
   * @param {string} id
   */
  press(id) {
    const isName = id.endsWith(".name");
    if (!isName && !id.endsWith(".score")) return false;
    this.isScoreOpen = !isName && !this.isScoreOpen;
    if (isName) this.character = id;
    return true;
  }

  // No spend may go to last turn's character.
  #restartTimer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.character = this.#acting;
      this.isScoreOpen = false;
      this.#repaint();
    }, IDLE_MS);
  }
}
