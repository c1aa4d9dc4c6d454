// What the program has written, and what the user has typed, up to a step.

import { clamp, make } from "script/dom.js";

/** @import {Run} from "script/data.js" */

/** The output stands in blocks of about this size, so that a step lays out only the last. */
const BLOCK_BYTES = 2000;
const NEWLINE = 10;

/**
 * Returns a function that shows so many bytes of the output.
 * @param {HTMLElement} pane
 * @param {Run} run
 */
export function outputPane(pane, { output, typed }) {
  const bytes = new TextEncoder().encode(output);
  const decoder = new TextDecoder();
  /** @type {{start: number, end: number, shown: number, element: HTMLElement}[]} */
  const blocks = [];
  for (let start = 0; start < bytes.length; start = blocks[blocks.length - 1].end) {
    const end = bytes.indexOf(NEWLINE, start + BLOCK_BYTES) + 1 || bytes.length;
    blocks.push({ start, end, shown: start, element: pane.appendChild(make("div", "")) });
  }

  const pieces = (/** @type {number} */ start, /** @type {number} */ end) => {
    const edges = typed.filter((range) => range.end > start && range.start < end).flatMap((range) => [range.start, range.end]);
    const cuts = [start, ...edges.map((edge) => clamp(edge, start, end)), end];
    return cuts.slice(1).map((cut, index) => {
      const text = decoder.decode(bytes.subarray(cuts[index], cut));
      return index % 2 === 1 ? make("kbd", "", text) : text;
    });
  };
  return (/** @type {number} */ count) => {
    for (const block of blocks) {
      const shown = clamp(count, block.start, block.end);
      if (shown !== block.shown) block.element.replaceChildren(...pieces(block.start, shown));
      block.shown = shown;
    }
    pane.scrollTop = pane.scrollHeight;
  };
}
