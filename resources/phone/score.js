// A side's name, tokens and score, as a seat and the Display both show them.

import { element } from "./dom.js";

/**
 * Something to read, under the identifier and the name that it has in the window.
 * @param {string} id
 * @param {string} name
 */
export function labelled(id, name) {
  return { "data-id": id, role: "img", "aria-label": name };
}

/**
 * @param {string} name
 * @param {string} classes
 */
export function icon(name, classes = "") {
  return element(`svg.${classes}`, { "aria-hidden": "true" }, element("use", { href: `/icons.svg#${name}` }));
}

/**
 * @param {string} side
 * @param {number | string} face
 * @param {Record<string, string>} attributes
 * @param {number} height Above one, it is a stack.
 */
export function token(side, face, attributes = {}, height = 1) {
  const stack = height > 1 && element("small", {}, `×${height}`);
  const look = { "data-side": side, "data-face": face, "data-digits": String(face).length };
  return element("span.token", { ...look, ...attributes }, element("b", {}, String(face)), stack);
}

/** @param {Score} score */
export function heading(score) {
  const { side, stars } = score;
  const marks = Array.from({ length: stars?.wanted ?? 0 }, (_, index) => {
    const state = index < (stars?.done ?? 0) ? "done" : index === stars?.done && stars.half ? "half" : "";
    return icon("primary", `star.${state}`);
  });
  return element(
    "div.heading",
    {},
    element("h1", { "data-id": `${side}.name`, "aria-label": score.name }, score.title),
    element("span.subtitle", { "aria-hidden": "true" }, score.subtitle),
    element(
      "span.hints",
      score.spokenHints ? labelled(`${side}.hint`, score.spokenHints) : {},
      ...marks,
      element("span", {}, score.hints.join(" · ")),
    ),
  );
}

/**
 * @param {Score} score
 * @param {boolean} canDrag
 */
export function tokens(score, canDrag) {
  const { side } = score;
  const isOne = score.tokens.length === 1 && score.tokens[0]?.height === 1;
  const faces = score.tokens.map((each, index) =>
    token(side, each.face, labelled(`${side}.token.${index + 1}`, each.name), each.height),
  );
  const kind = isOne ? "caption" : faces.length ? "sum" : "socket";
  const words = { caption: score.caption, sum: `= ${score.points}`, socket: "" }[kind];
  return element(
    "div.pool",
    { "data-grip": canDrag && side, "data-count": faces.length, "data-total": kind },
    ...faces,
    element(`span.${kind}`, labelled(`${side}.total`, score.totalName), words),
  );
}

/** @param {Score} score */
export function plate({ side, tally }) {
  return (
    tally &&
    element(
      "span.plate",
      labelled(`${side}.score`, tally.name),
      element("small", {}, tally.caption),
      element("b", {}, String(tally.score)),
      element("small", {}, tally.target),
    )
  );
}

/** @param {{score: Score, lastChange: string}} board */
export function board({ score, lastChange }) {
  return element(
    "section.board",
    { "data-side": score.side },
    heading(score),
    element("div.holdings", {}, tokens(score, false), plate(score)),
    element(
      "p.last-change",
      { "data-id": `${score.side}.message`, "aria-label": lastChange, role: "status" },
      lastChange,
    ),
  );
}
