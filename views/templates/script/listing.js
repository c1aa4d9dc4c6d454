// A pane of lines with a cursor, which the mouse and the keys move.

import { clamp, make, marker, reveal } from "script/dom.js";
import { highlight } from "script/highlight.js";

/**
 * @import {SourceFile} from "script/data.js"
 * @import {Binding} from "script/keys.js"
 */

const LINES_OF_A_PAGE = 20;

export class Listing {
  /** @type {HTMLElement[]} */
  lines = [];
  cursor = 0;
  #markCursor = marker("cursor");
  /** Where each file starts in `lines`, and where the last one ends. */
  #starts = [0];

  /**
   * @param {HTMLElement} element
   * @param {(index: number) => void} onClick
   */
  constructor(element, onClick) {
    this.element = element;
    element.addEventListener("click", ({ target }) => {
      const index = this.lines.findIndex((line) => line.contains(/** @type {Node} */ (target)));
      if (index >= 0) onClick(index);
    });
  }

  /** @param {HTMLElement[]} lines */
  add(lines) {
    for (const line of lines) this.lines.push(this.element.appendChild(line));
    this.#starts.push(this.lines.length);
    return this;
  }

  /** @param {SourceFile[]} files */
  addFiles(files) {
    for (const { name, text } of files) {
      if (files.length > 1) this.element.append(make("div", "file", name));
      const lines = highlight(text.replaceAll("\r", "").replace(/\n$/, ""));
      lines.forEach((line, index) => (line.dataset.number = String(index + 1)));
      this.add(lines);
    }
    return this;
  }

  /**
   * @param {number} file
   * @param {number} line from 1
   */
  indexOf(file, line) {
    const index = this.#starts[file] + line - 1;
    return line > 0 && index < this.#starts[file + 1] ? index : undefined;
  }

  /**
   * @param {number} index
   * @param {number[]} others lines to bring into sight too, as far as they fit
   */
  moveTo(index, others = []) {
    this.cursor = clamp(index, 0, this.lines.length - 1);
    this.#markCursor([this.lines[this.cursor]]);
    reveal(this.element, [this.cursor, ...others].map((shown) => this.lines[shown]));
  }
}

/**
 * @param {(distance: number) => void} move
 * @returns {Binding}
 */
export function cursorKeys(move) {
  const by = (/** @type {number} */ distance) => () => move(distance);
  return {
    help: "Choose a line",
    keys: { ArrowUp: by(-1), ArrowDown: by(1), PageUp: by(-LINES_OF_A_PAGE), PageDown: by(LINES_OF_A_PAGE) },
  };
}
