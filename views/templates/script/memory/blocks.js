// The blocks that a step shows. A block is drawn anew only when something that its drawing read has changed.

import { REGIONS } from "script/data.js";
import { BlockDrawing } from "script/memory/cells.js";

/**
 * @import {Cell} from "script/data.js"
 * @import {Drawn} from "script/memory/cells.js"
 * @typedef {{isOpened: boolean, showsBytes: boolean}} Options
 * @typedef {Record<keyof REGIONS, BlockDrawing[]>} Shown
 */

export class Blocks {
  /** Every cell that is drawn. @type {Map<number, Drawn & {block: BlockDrawing}>} */
  drawn = new Map();
  #cells;
  /** @type {Options} */
  #options = { isOpened: false, showsBytes: false };
  /** The cells that the reader has opened or closed against `isOpened`. @type {Set<number>} */
  #toggled = new Set();
  /** By the id of the block. @type {Map<number, {drawing: BlockDrawing, read: [number, Cell | undefined][]}>} */
  #kept = new Map();
  /** Found when a step first needs them. @type {Map<number, Cell> | undefined} */
  #parents;

  /** @param {Map<number, Cell>} cells */
  constructor(cells) {
    this.#cells = cells;
  }

  /** @param {number} id */
  toggle(id) {
    if (!this.#toggled.delete(id)) this.#toggled.add(id);
    this.#kept.clear();
  }

  /**
   * @param {Options} options
   * @returns {Shown}
   */
  update(options) {
    if (options.isOpened !== this.#options.isOpened) this.#toggled.clear();
    const isAlike = options.isOpened === this.#options.isOpened && options.showsBytes === this.#options.showsBytes;
    const old = isAlike ? this.#kept : new Map();
    [this.#options, this.#kept, this.#parents, this.drawn] = [options, new Map(), undefined, new Map()];
    const blocksOf = (/** @type {number} */ region) => {
      const cells = (this.#cells.get(region)?.parts ?? []).flatMap((id) => this.#cells.get(id) ?? []);
      return cells.filter((cell) => !this.#isHidden(cell)).map((cell) => this.#draw(cell, old));
    };
    const { stack, heap, readOnly } = REGIONS;
    return { static: blocksOf(REGIONS.static), stack: blocksOf(stack), heap: blocksOf(heap), readOnly: blocksOf(readOnly) };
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

  /** @param {number} id */
  #isOpen(id) {
    return this.#options.isOpened !== this.#toggled.has(id);
  }

  /**
   * A closed container stands for its blocks, until they are freed.
   * @param {Cell} block
   */
  #isHidden({ owner, state }) {
    return owner !== undefined && state !== "freed" && this.#cells.has(owner) && !this.#isOpen(owner);
  }

  /**
   * @param {Cell} block
   * @param {Map<number, {drawing: BlockDrawing, read: [number, Cell | undefined][]}>} old
   */
  #draw(block, old) {
    let kept = old.get(block.id);
    if (!kept?.read.every(([id, cell]) => this.#cells.get(id) === cell)) {
      /** @type {[number, Cell | undefined][]} */
      const read = [[block.id, block]];
      const cell = (/** @type {number} */ id) => {
        read.push([id, this.#cells.get(id)]);
        return this.#cells.get(id);
      };
      const holder = (/** @type {number} */ id) => {
        let outer = this.#parentOf(id);
        while (outer && !outer.bytes) outer = this.#parentOf(outer.id);
        return outer && cell(outer.id);
      };
      const isOpen = (/** @type {Cell} */ { id }) => this.#isOpen(id);
      kept = { drawing: new BlockDrawing(block, { cell, holder, isOpen, showsBytes: this.#options.showsBytes }), read };
    }
    const { drawing } = kept;
    this.#kept.set(block.id, kept);
    drawing.drawn.forEach((drawn) => this.drawn.set(drawn.id, Object.assign(drawn, { block: drawing })));
    return drawing;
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
