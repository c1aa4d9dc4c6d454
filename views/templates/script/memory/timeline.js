// The cells as they were at any step. Each step holds only its changes, so going back undoes them.

/** @import {Cell, Patch, Step} from "script/data.js" */

/** The keys of a cell whose change a reader should notice. */
const NOTICED = /** @type {const} */ (["value", "state", "to", "dangling"]);

export class Timeline {
  /** A cell is never altered, only replaced. @type {Map<number, Cell>} */
  cells = new Map();
  /** For each step that is applied, what it replaced. @type {[number, Cell | undefined][][]} */
  #replaced = [];
  #steps;

  /** @param {Step[]} steps */
  constructor(steps) {
    this.#steps = steps;
  }

  /** @param {number} index */
  goTo(index) {
    while (this.#replaced.length <= index) this.#apply(this.#steps[this.#replaced.length]);
    while (this.#replaced.length > index + 1) this.#replaced.pop()?.reverse().forEach(([id, cell]) => this.#put(id, cell));
  }

  /**
   * The cells that are new since an earlier step, and those that differ from what they were then.
   * @param {number} earlier
   */
  changesSince(earlier) {
    const before = new Map(this.#replaced.slice(earlier + 1).flat().reverse());
    /** @type {{added: number[], altered: number[]}} */
    const changes = { added: [], altered: [] };
    for (const [id, old] of before) {
      const cell = this.cells.get(id);
      if (cell && !old) changes.added.push(id);
      if (cell && old && NOTICED.some((key) => cell[key] !== old[key])) changes.altered.push(id);
    }
    return changes;
  }

  /** @param {Step} step */
  #apply({ drop = [], set = [] }) {
    this.#replaced.push([
      ...drop.map((id) => this.#put(id, undefined)),
      ...set.map((patch) => this.#put(patch.id, patched(this.cells.get(patch.id), patch))),
    ]);
  }

  /**
   * @param {number} id
   * @param {Cell | undefined} cell
   * @returns {[number, Cell | undefined]} what was there
   */
  #put(id, cell) {
    const old = this.cells.get(id);
    if (cell) this.cells.set(id, cell);
    else this.cells.delete(id);
    return [id, old];
  }
}

/**
 * @param {Cell | undefined} cell
 * @param {Patch} patch
 */
function patched(cell, patch) {
  /** @type {Record<string, unknown>} */
  const result = { ...cell, ...patch };
  for (const key in patch) result[key] ??= undefined;
  return /** @type {Cell} */ (result);
}
