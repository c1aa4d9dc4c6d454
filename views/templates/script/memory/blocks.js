// Which blocks a step shows, and what the reader has opened.

import { REGIONS } from "script/data.js";
import { counted } from "script/dom.js";
import { Tree } from "script/memory/tree.js";

/**
 * @import {Cell} from "script/data.js"
 * @import {Block} from "script/memory/tree.js"
 * @typedef {{isOpened: boolean, showsBytes: boolean, fillsWindow?: boolean, growing?: number}} Options a container that grows is open
 * @typedef {Record<keyof REGIONS, Block[]>} Shown
 */

/** Nobody reads more, and each would slow every step. */
const MOST_HEAP_BLOCKS = 100;
/** Blocks that a step changes are drawn besides those. */
const MOST_FOR_NEWS = 10;

export class Blocks {
  #cells;
  #tree;
  /** @type {Options} */
  #options = { isOpened: false, showsBytes: false };
  /** The cells that the reader has opened or closed against `isOpened`. @type {Set<number>} */
  #toggled = new Set();
  /** Found when a step first needs them. @type {Map<number, Cell> | undefined} */
  #parents;
  /** So are the cells at which arrows end. @type {Set<number | undefined> | undefined} */
  #targets;

  /** @param {Map<number, Cell>} cells */
  constructor(cells) {
    this.#cells = cells;
    const holderOf = (/** @type {number} */ id) => (this.#options.showsBytes ? this.#around(id).find((cell) => cell.bytes) : undefined);
    const isPointedAt = (/** @type {number} */ id) => (this.#targets ??= new Set([...cells.values()].map(({ to }) => to))).has(id);
    this.#tree = new Tree({ cells, holderOf, isPointedAt, isOpen: (id) => this.#isOpen(id) });
  }

  get drawn() {
    return this.#tree.drawn;
  }

  /** @param {number} id */
  toggle(id) {
    if (!this.#toggled.delete(id)) this.#toggled.add(id);
  }

  /**
   * @param {Options} options
   * @param {number[]} news the cells that must be seen
   * @returns {Shown}
   */
  update(options, news) {
    if (options.isOpened !== this.#options.isOpened) this.#toggled.clear();
    [this.#options, this.#parents, this.#targets] = [options, undefined, undefined];
    this.#tree.begin();
    const [statics, stack, readOnly] = [REGIONS.static, REGIONS.stack, REGIONS.readOnly].map((region) =>
      this.#partsOf(region).map((cell) => this.#tree.drawBlock(cell)),
    );
    return { static: statics, stack, heap: this.#drawHeap([...stack.toReversed(), ...statics], news), readOnly };
  }

  /**
   * A cell as it is drawn; or else the closed thing that it is a part of.
   * @param {number | undefined} id
   */
  find(id) {
    const seen = new Set();
    for (let at = id; at !== undefined && !seen.has(at); at = this.#cells.get(at)?.owner ?? this.#parentOf(at)?.id) {
      if (this.drawn.has(at)) return this.drawn.get(at);
      seen.add(at);
    }
    return undefined;
  }

  /**
   * Of a large heap: the blocks nearest to the roots, then the newest, and those in the news.
   * @param {Block[]} roots
   * @param {number[]} news
   */
  #drawHeap(roots, news) {
    const visible = this.#partsOf(REGIONS.heap).filter((cell) => !this.#isHidden(cell));
    if (visible.length <= MOST_HEAP_BLOCKS) return visible.map((cell) => this.#tree.drawBlock(cell));
    const [waiting, reached] = [new Set(visible), [...roots]];
    const take = (/** @type {number | undefined} */ id, /** @type {number} */ most) => {
      const cell = id !== undefined && visible.length - waiting.size < most && this.#around(id).find((it) => waiting.delete(it));
      if (cell) reached.push(this.#tree.drawBlock(cell));
    };
    for (const block of reached) block.pointers.forEach(({ cell }) => take(cell.to, MOST_HEAP_BLOCKS));
    visible.toReversed().forEach(({ id }) => take(id, MOST_HEAP_BLOCKS));
    news.forEach((id) => take(id, MOST_HEAP_BLOCKS + MOST_FOR_NEWS));
    const more = { id: -REGIONS.heap, kind: "more", value: `${counted(waiting.size, "block")} not drawn` };
    return [...reached.slice(roots.length), ...(waiting.size > 0 ? [this.#tree.drawBlock(more)] : [])];
  }

  /** @param {number} id */
  #isOpen(id) {
    return (this.#options.isOpened || id === this.#options.growing) !== this.#toggled.has(id);
  }

  /**
   * A closed container stands for its blocks, until they are freed.
   * @param {Cell} block
   */
  #isHidden({ owner, state }) {
    return owner !== undefined && state !== "freed" && this.#cells.has(owner) && !this.#isOpen(owner);
  }

  /** @param {number} id */
  #partsOf(id) {
    return this.#cells.get(id)?.parts?.flatMap((part) => this.#cells.get(part) ?? []) ?? [];
  }

  /**
   * A cell, and those that it is a part of, from the inside out.
   * @param {number} id
   */
  #around(id) {
    const chain = [];
    for (let cell = this.#cells.get(id); cell; cell = this.#parentOf(cell.id)) chain.push(cell);
    return chain;
  }

  /** @param {number} id */
  #parentOf(id) {
    if (!this.#parents) {
      this.#parents = new Map();
      for (const cell of this.#cells.values()) cell.parts?.forEach((part) => this.#parents?.set(part, cell));
    }
    return this.#parents.get(id);
  }
}
