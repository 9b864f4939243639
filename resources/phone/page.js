// The phone's page. It holds no rule and no sentence: it paints the laptop's view, and reports what is pressed.

import { element, update } from "./dom.js";
import { Fingers } from "./fingers.js";
import { finishOf } from "./finish.js";
import { Laptop } from "./laptop.js";
import { board } from "./score.js";
import { controlsOf, seatOf } from "./seat.js";

/** @type {View | undefined} */
let view;
/** @type {string | undefined} The control whose tap the laptop has just played. */
let done;
let hasLostATap = false;

const laptop = new Laptop(showScreen, showLoss);
const fingers = new Fingers(laptop, paint);

/**
 * @param {View} screen
 * @param {string | undefined} played
 */
function showScreen(screen, played) {
  view = screen;
  done = played ?? done;
  fingers.controls = screen.seat ? controlsOf(screen.seat) : new Map();
  document.documentElement.lang = screen.language;
  Object.assign(document.documentElement.dataset, screen.colours);
  document.title = screen.title;
  paint();
}

function showLoss() {
  hasLostATap ||= laptop.unanswered.size > 0;
  fingers.letGo();
  paint();
}

/** @param {Control} control */
function stateOf({ id }) {
  if (fingers.drag?.aimedAt?.id === id) return "aimed";
  if ([...laptop.unanswered.values()].includes(id)) return "waiting";
  return done === id && "done";
}

/**
 * @param {string} id
 * @param {string | false | undefined} words
 */
function warning(id, words) {
  return words && element("p", { "data-id": id, role: "alert", "aria-label": words }, words);
}

function paint() {
  if (laptop.isInTouch && laptop.unanswered.size > 0) {
    done = undefined;
    hasLostATap = false;
  }
  const turn = view && element("h2.turn", { "data-id": "turn", "aria-label": view.turn }, view.turn);
  const display = view?.boards && element("div.display", {}, turn, ...view.boards.map(board));
  const table = view?.seat && turn && !view.finish ? seatOf(view.seat, turn, stateOf) : display;
  const wanted = element(
    "main",
    { "data-offline": !laptop.isInTouch && "", "data-dragging": Boolean(fingers.drag?.chip) && "" },
    element(
      "div.warnings",
      {},
      warning("offline", !laptop.isInTouch && (laptop.refusal || view?.offline)),
      warning("not-saved", view?.notSaved),
      warning("unanswered", hasLostATap && view?.unanswered),
    ),
    view?.finish ? finishOf(view.finish, turn) : table,
  );
  const main = document.querySelector("main");
  if (main) update(main, wanted);
}
