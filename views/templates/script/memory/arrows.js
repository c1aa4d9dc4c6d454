// Arrows as SVG, and the legend of their kinds.

import { make } from "script/dom.js";

/**
 * @import {Cell} from "script/data.js"
 * @import {Point, Route} from "script/memory/routes.js"
 * @typedef {Route & {from: Point, style: string, isChanged: boolean}} Arrow
 */

/** By the arrow's style. @type {Record<string, string>} */
const MEANINGS = {
  pointer: "pointer",
  reference: "reference",
  smart: "owns",
  weak: "weak",
  iterator: "iterator",
  vptr: "vptr",
  dangling: "dangles",
};
const HEAD = "M-1 0l-7 -3.5v7z";
const CROSS = "M-10 -4.5l9 9m0 -9l-9 9";

/** @param {Cell} cell */
export function styleOf({ kind, weak, dangling }) {
  return dangling ? "dangling" : weak ? "weak" : kind in MEANINGS ? kind : "pointer";
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  element.append(...children);
  return element;
}

/** @param {Arrow} arrow */
export function drawArrow({ course, from, tip, angle, style, isChanged }) {
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  return svg(
    "g",
    { class: `link ${style}` },
    ...(isChanged ? [svg("path", { class: "glow", d: course })] : []),
    svg("path", { class: "shaft", d: course }),
    svg("path", { class: "tip", d: style === "dangling" ? CROSS : HEAD, transform }),
    svg("circle", { cx: from.x, cy: from.y, r: 3 }),
  );
}

/**
 * @param {Set<string>} styles those in the picture
 * @param {boolean} hasContents whether a closed container stands for its blocks
 */
export function drawLegend(styles, hasContents) {
  const sample = { course: "M4 5H32", from: { x: 4, y: 5 }, tip: { x: 36, y: 5 }, angle: 0, isChanged: false };
  const entries = Object.entries(MEANINGS).filter(([style]) => styles.has(style));
  return [
    make("span", "changed", "changed"),
    ...(hasContents ? [make("span", "holding", "elements on the heap")] : []),
    ...entries.map(([style, meaning]) => make("span", "", svg("svg", { width: 38, height: 10 }, drawArrow({ ...sample, style })), meaning)),
  ];
}
