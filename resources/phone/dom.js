// Builds elements, and brings the page up to date without replacing what a finger or the focus is on.

const SMALLEST_TEXT = 11.2;

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Strings become text, so a player's name is never read as markup.
 * @param {string} tag A name, then any classes: "p.detail".
 * @param {Record<string, string | number | false | null>} attributes False and null are left out.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const [name = "", ...classes] = tag.split(".");
  const isSvg = name === "svg" || name === "use";
  const made = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  made.classList.add(...classes.filter(Boolean));
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value !== false && value !== null) made.setAttribute(attribute, String(value));
  }
  for (const child of children) {
    if (child) made.append(child);
  }
  return made;
}

/**
 * Makes `shown` look like `wanted`, which is used up.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function update(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const [before, after] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [index, child] of after.entries()) {
    const old = before[index];
    if (!old) shown.append(child);
    else if (old instanceof Element && child instanceof Element && isSame(old, child)) update(old, child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
  for (const old of before.slice(after.length)) old.remove();
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function isSame(one, other) {
  const keys = ["data-id", "data-face"];
  return one.tagName === other.tagName && keys.every((key) => one.getAttribute(key) === other.getAttribute(key));
}

/** Names wrap between words. One that is still too large is set smaller, and broken only at the smallest size. */
export function shrinkToFit() {
  for (const each of document.querySelectorAll("[data-fit]")) {
    if (!(each instanceof HTMLElement)) continue;
    const isTooLarge = () => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 3;
    let size = Number.parseFloat(getComputedStyle(each).fontSize);
    while (isTooLarge() && size > SMALLEST_TEXT) {
      size = Math.max(SMALLEST_TEXT, size * 0.9);
      each.style.fontSize = `${size}px`;
    }
    if (isTooLarge()) Object.assign(each.style, { overflowWrap: "anywhere", maxHeight: "none" });
  }
}

/** @param {EventTarget | null} target */
export function buttonOf(target) {
  return (target instanceof Element && target.closest("button")) || undefined;
}

/** @param {{x: number, y: number}} point */
export function buttonAt({ x, y }) {
  return buttonOf(document.elementFromPoint(x, y));
}
