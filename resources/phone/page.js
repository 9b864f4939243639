// The phone's page. It holds no rule and no sentence: it paints the laptop's view, and reports what is pressed.

import { Choice } from "./choice.js";
import { displayOf } from "./display.js";
import { element, update } from "./dom.js";
import { Drag } from "./drag.js";
import { Fingers } from "./fingers.js";
import { finishOf } from "./finish.js";
import { Laptop } from "./laptop.js";
import { icon } from "./score.js";
import { controlsOf, seatOf } from "./seat.js";

// A browser that can't lay the page out keeps the HTML's own advice.
if (!CSS.supports("width", "1cqw")) throw new Error("This browser is too old.");

const MOST_WARNINGS = 3;

/** @type {View | undefined} */
let view;
/** @type {string | undefined} The control whose tap the laptop has just played. */
let done;
/** @type {{id: string, words: string}[]} Taps that were declined or never answered. They stay until closed. */
let lostTaps = [];
let wasChosenFallen = false;

const choice = new Choice(paint);
const laptop = new Laptop(showScreen, showLoss);
const fingers = new Fingers(laptop, tap, pressOwnButton);
const drag = new Drag(laptop, { find: (id) => fingers.controls.get(id), choose: pressOwnButton, tap, repaint: paint });
document.addEventListener("scroll", markLongLists, true);
window.addEventListener("resize", markLongLists);

/**
 * @param {View} screen
 * @param {{control: Control, answer: Answer}} [answered]
 */
function showScreen(screen, answered) {
  view = screen;
  if (answered?.answer.isDone) done = answered.control.id;
  if (answered?.answer.declined) noteLostTap("declined", answered.answer.declined, answered.control);
  choice.follow(screen.seat);
  // Otherwise a second tap would land on one of that character's actions.
  if (answered?.answer.isDone && wasChosenFallen && !chosenRow()?.isEliminated) choice.character = "";
  document.documentElement.lang = screen.language;
  Object.assign(document.documentElement.dataset, screen.colours);
  document.title = screen.title;
  paint();
}

function chosenRow() {
  return view?.seat?.rows.find((row) => row.id === choice.character);
}

function showLoss() {
  for (const control of laptop.unanswered.values()) noteLostTap("unanswered", view?.unanswered ?? "", control);
  drag.letGo();
  paint();
}

/**
 * @param {string} id
 * @param {string} sentence
 * @param {Control} control
 */
function noteLostTap(id, sentence, control) {
  lostTaps = [...lostTaps, { id, words: sentence.replace("{tap}", () => control.name) }].slice(-MOST_WARNINGS);
}

/** @param {Control} control */
function tap(control) {
  if (!control.countsEveryTap && isWaiting(control)) return;
  if (laptop.isInTouch) done = undefined;
  laptop.tap(control);
  paint();
}

/** @param {string} id */
function pressOwnButton(id) {
  const isClosing = id === "warning.close";
  if (isClosing) lostTaps = [];
  const isOwn = isClosing || choice.press(id);
  if (isOwn) paint();
  return isOwn;
}

/** @param {Control} control */
function isWaiting({ id }) {
  return [...laptop.unanswered.values()].some((each) => each.id === id);
}

/** @param {Control} control */
function stateOf(control) {
  if (drag.aimedAt?.id === control.id) return "aimed";
  if (laptop.isInTouch && isWaiting(control)) return "waiting";
  return done === control.id && "done";
}

/**
 * @param {string} id
 * @param {string | false | undefined} words
 */
function warning(id, words) {
  return words && element("p", { "data-id": id, role: "alert", "aria-label": words }, words);
}

function warnings() {
  const wordsOf = (/** @type {string} */ id) =>
    lostTaps.flatMap((each) => (each.id === id ? [each.words] : [])).join(" ");
  const close = { type: "button", "data-id": "warning.close", "aria-label": view?.close ?? "" };
  return element(
    "div.warnings",
    {},
    warning("offline", !laptop.isInTouch && (laptop.refusal || view?.offline)),
    warning("not-saved", view?.notSaved),
    lostTaps.length > 0 &&
      element(
        "div.lost",
        {},
        element("div", {}, warning("declined", wordsOf("declined")), warning("unanswered", wordsOf("unanswered"))),
        element("button", close, icon("cross")),
      ),
  );
}

/** @param {View} shown */
function contentOf(shown) {
  const turn = element("span.turn", { "data-id": "turn", role: "group", "aria-label": shown.turn }, shown.turn);
  const note =
    shown.watching &&
    element("p.watching", { "data-id": "watching", role: "note", "aria-label": shown.watching }, shown.watching);
  if (shown.finish) return finishOf(shown.finish, turn, note);
  return shown.seat ? seatOf(shown.seat, turn, choice, stateOf) : displayOf(shown.boards ?? [], turn, note);
}

function paint() {
  fingers.controls = view?.seat && !view.finish ? controlsOf(view.seat, choice) : new Map();
  wasChosenFallen = chosenRow()?.isEliminated ?? false;
  const state = { "data-offline": !laptop.isInTouch && "", "data-dragging": Boolean(drag.chip) && "" };
  const main = document.querySelector("main");
  if (main) update(main, element("main", state, warnings(), view && contentOf(view)));
  if (view || laptop.refusal) document.querySelector('[data-id="starting"]')?.remove();
  markLongLists();
}

// Phones hide their scroll bars, so a list shows by itself that there is more.
function markLongLists() {
  for (const list of document.querySelectorAll(".list")) {
    list.parentElement?.toggleAttribute("data-more-above", list.scrollTop > 1);
    list.parentElement?.toggleAttribute("data-more-below", list.scrollTop + list.clientHeight < list.scrollHeight - 1);
  }
}
