// One side's half of the table.

import { element } from "./dom.js";
import { heading, icon, labelled, plate, token, tokens } from "./score.js";

/** @typedef {(control: Control) => string | false} StateOf What the fingers have done to a control. */

/** @param {Seat} seat */
export function controlsOf(seat) {
  const cells = seat.rows.flatMap((row) => row.cells).filter((cell) => cell !== null);
  const all = [...seat.bar, ...seat.message.choices, ...cells, ...seat.scenario, ...seat.corrections, ...seat.footer];
  return new Map(all.map((control) => [control.id, control]));
}

/**
 * @param {Seat} seat
 * @param {Element} turn
 * @param {StateOf} stateOf
 */
export function seatOf(seat, turn, stateOf) {
  /** @param {(Control | null)[]} controls */
  const buttons = (controls) => controls.map((each) => (each ? button(each, stateOf(each)) : element("span")));
  const { score } = seat;
  const columns = seat.columns.map((column) => element("span", {}, column));
  const rows = seat.rows.map((row) => character(row, buttons(row.cells)));
  const tally = score.tally && element("div.tally", {}, plate(score), ...buttons(seat.corrections));
  return element(
    "div.seat",
    { "data-side": score.side },
    element("header", {}, turn, ...buttons(seat.bar)),
    element(
      "section.top",
      {},
      heading(score),
      element("div.holdings", {}, tokens(score, true), tally, opponent(seat.opponent)),
      messageLine(seat, buttons(seat.message.choices)),
    ),
    element(
      "section.roster",
      {},
      element("div.columns", { "aria-hidden": "true" }, ...columns),
      ...rows,
      element("div.scenario", {}, ...buttons(seat.scenario)),
    ),
    element("footer", {}, ...buttons(seat.footer)),
  );
}

/** @param {Score} score */
function opponent(score) {
  return element(
    "div.opponent",
    { "data-side": score.side },
    token(score.side, score.points, labelled(`${score.side}.total`, score.totalName)),
    element("span.who", { "aria-hidden": "true" }, score.title),
    plate(score),
  );
}

/**
 * @param {Seat} seat
 * @param {Element[]} choices
 */
function messageLine({ score, message }, choices) {
  const { title, detail, mood } = message;
  const id = `${score.side}.${mood === "refusal" ? "refusal" : "message"}`;
  const name = detail ? `${title}${/[.?]$/.test(title) ? "" : "."} ${detail}` : title;
  return element(
    "div.line",
    { "data-mood": mood, "data-choices": choices.length },
    element(
      "div.words",
      { role: "status" },
      element("p", { "data-id": id, role: "group", "aria-label": name }, element("b", {}, title), detail),
    ),
    element("b.figure", {}, message.figure),
    element("div.choices", {}, ...choices),
  );
}

/**
 * @param {Row} row
 * @param {Element[]} cells
 */
function character(row, cells) {
  const pips = Array.from({ length: row.isEliminated ? 0 : row.cap }, (_, index) =>
    element(index < row.left ? "i.pip.full" : "i.pip"),
  );
  return element(
    "div.character",
    { "data-acting": row.isActing && "", "data-eliminated": row.isEliminated && "" },
    element(
      "div.name-plate",
      labelled(row.id, row.spoken),
      element("b", {}, row.name),
      ...pips,
      element("span", {}, row.facts),
    ),
    element("div.cells", {}, ...cells),
  );
}

/**
 * @param {Control} control
 * @param {string | false} state
 */
function button(control, state) {
  const [left = 0, rows = 0] = control.health ?? [];
  const health = Array.from({ length: rows }, (_, index) => element(index < left ? "i.full" : "i"));
  return element(
    "button",
    {
      type: "button",
      "data-id": control.id,
      "aria-label": control.name,
      "data-tone": control.tone,
      "data-price": control.price,
      "data-state": state,
    },
    control.icon && icon(control.icon),
    control.label && element("span.label", {}, control.label),
    control.figure && element("span.figure", {}, control.figure),
    rows > 0 && element(left < rows ? "span.health.hurt" : "span.health", {}, ...health),
    control.badge && icon(control.badge, "badge"),
  );
}
