// The memory picture: which blocks it shows, and how they are measured, placed, joined and marked.

import { REGIONS } from "script/data.js";
import { all, byId, clamp, make, marker, reveal, setChildren } from "script/dom.js";
import { drawArrow, drawLegend, styleOf, svg } from "script/memory/arrows.js";
import { Blocks } from "script/memory/blocks.js";
import { bottomOf, GAP, GUTTER, place } from "script/memory/placement.js";
import { Router } from "script/memory/routes.js";

/**
 * @import {Cell} from "script/data.js"
 * @import {Options, Shown} from "script/memory/blocks.js"
 * @import {Block, Drawn} from "script/memory/tree.js"
 * @import {Box, Column} from "script/memory/placement.js"
 * @import {Ends, Target} from "script/memory/routes.js"
 * @typedef {{added: number[], altered: number[], about: number[]}} News
 * @typedef {{width: number, height: number}} Size
 */

/** picture.css has the same three measures. */
const MARGIN = 12;
const HEADING = 32;
const ROW_HEIGHT = 20;
/** Roughly. The true heights vary from step to step, and the places of blocks should not. */
const CAPTION_AND_FOOT = 120;
const MOST_REVEALED = 20;
/** A picture shrinks unasked only if that spares the reader from scrolling sideways. */
const LEAST_SCALE_UNASKED = 0.8;
const LEAST_SCALE = 0.6;
const MOST_SCALE = 2;

export class Picture {
  #cells;
  #blocks;
  #marks = { changed: marker("changed"), concerned: marker("concerned"), running: marker("running") };
  #regions = {
    static: region("static", "Static storage"),
    stack: region("stack", "Stack"),
    heap: region("heap", "Heap"),
    readOnly: region("read-only", "Read-only"),
  };
  #pile = make("div", "pile", this.#regions.static.element, this.#regions.stack.element);
  #arrows = svg("svg", { id: "arrows", "aria-hidden": "true" });
  /** By all that they look like. @type {Map<string, Element>} */
  #drawnArrows = new Map();

  /**
   * @param {Map<number, Cell>} cells
   * @param {() => void} redraw
   */
  constructor(cells, redraw) {
    this.#cells = cells;
    this.#blocks = new Blocks(cells);
    byId("canvas").append(this.#pile, this.#regions.heap.element, this.#regions.readOnly.element, this.#arrows);
    byId("canvas").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.#blocks.toggle(Number(target.value));
      redraw();
      all(byId("canvas"), `button[value="${target.value}"]`).at(0)?.focus();
    });
  }

  /**
   * @param {News} news
   * @param {Options} options
   */
  draw(news, options) {
    const focused = byId("canvas").contains(document.activeElement) ? document.activeElement?.getAttribute("value") : undefined;
    const shown = this.#blocks.update(options, [...news.about, ...news.altered, ...news.added]);
    for (const name of /** @type {(keyof REGIONS)[]} */ (Object.keys(REGIONS))) {
      const { element, heading } = this.#regions[name];
      setChildren(element, [heading, ...shown[name].map((block) => block.element)]);
      element.hidden = shown[name].length === 0 && name !== "stack";
    }
    byId("canvas").style.scale = "1";
    const { boxes, pointers } = this.#measure(shown);
    const boxesOf = (/** @type {Block[]} */ blocks) => blocks.flatMap((block) => boxes.get(block) ?? []);
    const others = { heap: boxesOf(shown.heap), readOnly: boxesOf(shown.readOnly) };
    const pile = { left: 2 * MARGIN, right: this.#pile.offsetWidth, boxes: boxesOf([...shown.static, ...shown.stack]) };
    const pane = { width: byId("picture").offsetWidth, height: byId("picture").offsetHeight };
    const width = pane.width - 2 * MARGIN;
    const room = { top: MARGIN + HEADING, width, slack: width / LEAST_SCALE_UNASKED - width - 2 * MARGIN, height: byId("scene").offsetHeight - CAPTION_AND_FOOT };
    const columns = place(pile, others, room);
    const size = this.#arrange(shown, boxes, columns);
    this.#join(pointers, columns, new Set([...news.added, ...news.altered]));
    fit(size, pane, options.fillsWindow);
    this.#mark(news, shown.stack.findLast(({ cell }) => cell.line));
    if (focused) (all(byId("canvas"), `button[value="${focused}"]`).at(0) ?? byId("picture")).focus({ preventScroll: true });
  }

  /**
   * Reads all sizes at once, since each read after a write costs a layout.
   * @param {Shown} shown
   */
  #measure(shown) {
    const canvas = byId("canvas").getBoundingClientRect();
    /** @type {Map<Block, Box & {measured: DOMRect}>} */
    const boxes = new Map();
    for (const block of Object.values(shown).flat()) {
      const measured = block.element.getBoundingClientRect();
      const { width, height } = measured;
      const [x, y] = [measured.x - canvas.x, measured.y - canvas.y];
      boxes.set(block, { type: block.cell.type, x, y, width, height, column: -1, pointers: [], measured });
    }
    /** With their ends relative to their blocks. @type {(Ends & {cell: Cell})[]} */
    const pointers = [];
    for (const [block, box] of boxes) {
      for (const { cell, dot } of block.pointers) {
        const start = /** @type {HTMLElement} */ (dot).getBoundingClientRect();
        const from = { x: start.x + start.width / 2 - box.measured.x, y: start.y + start.height / 2 - box.measured.y };
        const found = this.#blocks.find(cell.to);
        const targetBox = found && boxes.get(found.block);
        const target = targetBox && measureTarget(found, targetBox);
        pointers.push({ cell, box, from, target });
        if (target) box.pointers.push({ target: target.box, y: from.y, targetY: target.y, owns: styleOf(cell) === "smart" });
      }
    }
    return { boxes, pointers };
  }

  /**
   * Returns the size of the whole.
   * @param {Shown} shown
   * @param {Map<Block, Box>} boxes
   * @param {Column[]} columns
   */
  #arrange(shown, boxes, columns) {
    const bottom = Math.max(this.#pile.offsetHeight + MARGIN, ...columns.slice(1).map((column) => bottomOf(column) - GAP + 2 * MARGIN));
    const heapEnd = columns.length - (shown.readOnly.length > 0 ? 1 : 0);
    for (const [name, own] of /** @type {const} */ ([["heap", columns.slice(1, heapEnd)], ["readOnly", columns.slice(heapEnd)]])) {
      if (own.length === 0) continue;
      const [left, right] = [own[0].left - MARGIN, own[own.length - 1].right + (name === "heap" ? 2 : 1) * MARGIN];
      const style = { left: `${left}px`, top: `${MARGIN}px`, width: `${right - left}px`, height: `${bottom - MARGIN}px` };
      Object.assign(this.#regions[name].element.style, style);
      for (const block of shown[name]) {
        const { x = 0, y = 0 } = boxes.get(block) ?? {};
        Object.assign(block.element.style, { left: `${x - left}px`, top: `${y - MARGIN}px` });
      }
    }
    return { width: columns[columns.length - 1].right + GUTTER - MARGIN, height: bottom + MARGIN };
  }

  /**
   * @param {(Ends & {cell: Cell})[]} pointers
   * @param {Column[]} columns
   * @param {Set<number>} changed
   */
  #join(pointers, columns, changed) {
    const placed = pointers.map(({ cell, box, from, target: to }) => ({
      cell,
      box,
      from: { x: Math.round(box.x + from.x), y: Math.round(box.y + from.y) },
      target: to && { ...to, left: to.box.x + to.left, right: to.box.x + to.right, y: Math.round(to.box.y + to.y) },
    }));
    const span = (/** @type {Ends} */ { from, target }) => Math.abs(from.y - (target?.y ?? from.y));
    const router = new Router(columns);
    const arrows = placed
      .sort((one, other) => span(one) - span(other))
      .map((ends) => ({ ...router.route(ends), from: ends.from, style: styleOf(ends.cell), isChanged: changed.has(ends.cell.id) }));
    const drawn = new Map();
    for (const arrow of arrows) {
      const look = `${arrow.style} ${arrow.isChanged} ${arrow.course}`;
      drawn.set(look, this.#drawnArrows.get(look) ?? drawArrow(arrow));
    }
    this.#drawnArrows = drawn;
    setChildren(this.#arrows, [...drawn.values()]);
    byId("legend").replaceChildren(...drawLegend(new Set(arrows.map((arrow) => arrow.style)), Boolean(byId("canvas").querySelector(".holding"))));
  }

  /**
   * Marks what is new as a whole, and what is altered part by part. Then brings it into sight.
   * @param {News} news
   * @param {Block | undefined} running
   */
  #mark({ added, altered, about }, running) {
    const elementsOf = (/** @type {(number | undefined)[]} */ ids) => ids.flatMap((id) => this.#blocks.find(id)?.element ?? []);
    const fresh = new Set(added.flatMap((id) => this.#blocks.drawn.get(id)?.element ?? []));
    const outermost = [...fresh].filter((element) => !fresh.has(/** @type {HTMLElement} */ (element.parentElement?.closest(".cell"))));
    const changed = [...outermost, ...elementsOf(altered)];
    this.#marks.changed(changed);
    this.#marks.concerned(elementsOf(about.slice(0, 1)));
    this.#marks.running([running?.element]);
    const targets = [...about, ...altered].map((id) => this.#cells.get(id)?.to);
    const wanted = [...elementsOf(about), ...changed, ...elementsOf(targets)];
    reveal(byId("picture"), [...wanted.slice(0, MOST_REVEALED), running?.element.firstElementChild ?? undefined, running?.element]);
  }
}

/**
 * Gives the canvas its size and its scale.
 * @param {Size} size
 * @param {Size} pane
 * @param {boolean | undefined} fillsWindow
 */
function fit({ width, height }, pane, fillsWindow) {
  const across = (pane.width - MARGIN) / width;
  const unasked = across < LEAST_SCALE_UNASKED ? 1 : Math.min(across, 1);
  const scale = fillsWindow ? clamp(Math.min(across, (pane.height - 1) / height), LEAST_SCALE, MOST_SCALE) : unasked;
  // A scale leaves the room that an element takes as it is, and the margin makes up for that.
  const margin = `0 ${(scale - 1) * width}px ${(scale - 1) * height}px 0`;
  Object.assign(byId("canvas").style, { width: `${width}px`, height: `${height}px`, scale: String(scale), margin });
}

/**
 * @param {Drawn} drawn
 * @param {Box & {measured: DOMRect}} box
 * @returns {Target}
 */
function measureTarget({ element, head, dot, look }, box) {
  const { left, right, bottom } = element.getBoundingClientRect();
  const row = (look.isInStrip ? (head.lastElementChild ?? head) : head).getBoundingClientRect();
  // An arrow to a pointer ends above the arrow from it.
  const y = row.y + Math.max(row.height, ROW_HEIGHT) / 2 - (dot ? 6 : 0) - box.measured.y;
  const isFreeOnLeft = !look.isInStrip || !element.previousSibling;
  const depth = look.isInStrip ? bottom - box.measured.y - y : undefined;
  return { box, left: left - box.measured.x, right: right - box.measured.x, y, depth, isFreeOnLeft };
}

/**
 * @param {string} className
 * @param {string} title
 */
function region(className, title) {
  return { element: make("div", `region ${className}`), heading: make("h2", "", title) };
}
