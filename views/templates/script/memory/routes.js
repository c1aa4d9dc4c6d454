// The courses of arrows. They bend only in the gutters, and cross a column only between its blocks.

import { GAP, GUTTER } from "script/memory/placement.js";

/**
 * @import {Box, Column} from "script/memory/placement.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Target
 * @property {Box} box
 * @property {number} left
 * @property {number} right
 * @property {number} y
 * @property {number | undefined} depth from `y` to the bottom of a cell that has neighbours, and is entered from below
 * @property {boolean} isFreeOnLeft
 * @typedef {{box: Box, from: Point, target?: Target}} Ends
 * @typedef {{course: string, tip: Point, angle: number}} Route the angle is in degrees, clockwise from right
 */

const TIP_LENGTH = 7;
const CORNER = 7;
const TRACK_PITCH = 8;
const LANE_OFFSETS = [0, 5, -5, 9, -9];
const STUB = 30;

export class Router {
  #columns;
  /** For each gap between blocks, the targets of the arrows that pass it. @type {Map<string, string[]>} */
  #lanes = new Map();
  /** For each column, the turns beside it. @type {{top: number, bottom: number, track: number, key: string}[][]} */
  #turns;

  /** @param {Column[]} columns */
  constructor(columns) {
    this.#columns = columns;
    this.#turns = columns.map(() => []);
  }

  /**
   * Short arrows should come first, so that longer ones pass outside them.
   * @param {Ends} ends
   * @returns {Route}
   */
  route({ box, from, target }) {
    const [columns, start] = [this.#columns, box.column];
    let course = `M${from.x} ${from.y}`;
    if (!target) {
      const tip = { x: box.x + box.width + STUB, y: from.y };
      return { course: `${course}H${tip.x}`, tip, angle: 0 };
    }
    const end = target.box.column;
    const bottom = target.depth && !(target.isFreeOnLeft && end > start) ? Math.round(target.y + target.depth) : undefined;
    const level = bottom ? bottom + TIP_LENGTH + 1 : target.y;
    const key = `${end} ${level} ${target.left}`;
    let y = from.y;
    const cross = (/** @type {number} */ column, /** @type {number} */ direction, /** @type {number} */ lane) => {
      const { left, right } = columns[column];
      const [near, far] = direction > 0 ? [left, right] : [right, left];
      const middle = (near + (direction > 0 ? columns[column - 1].right : columns[column + 1].left)) / 2;
      course += `C${middle} ${y} ${middle} ${lane} ${near} ${lane}`;
      y = lane;
      return far;
    };
    const pass = (/** @type {number} */ column, /** @type {number} */ direction) => {
      const far = cross(column, direction, this.#lane(column, y, level, key));
      course += `H${far}`;
    };

    if (end > start) {
      course += `H${columns[start].right}`;
      for (let column = start + 1; column < end; ++column) pass(column, 1);
      cross(end, 1, level);
    } else if (end === start) {
      course += this.#turn(start, y, level, key);
    } else {
      y = this.#lane(start, y, level < box.y - GAP ? -Infinity : Infinity, key);
      course += `${this.#turn(start, from.y, y, "")}H${columns[start].left}`;
      for (let column = start - 1; column > end; --column) pass(column, -1);
      cross(end, -1, level);
    }

    if (bottom) {
      const tip = { x: (target.left + target.right) / 2, y: bottom };
      return { course: `${course}H${tip.x}`, tip, angle: -90 };
    }
    const tip = { x: end > start ? target.left : target.right, y: level };
    return { course: `${course}H${tip.x}`, tip, angle: end > start ? 0 : 180 };
  }

  /**
   * A height at which an arrow passes a column: the wanted one, or the gap beside the block that is in the way.
   * @param {number} column
   * @param {number} wanted
   * @param {number} goal the height at which the arrow ends
   * @param {string} key the same for arrows that may run together
   */
  #lane(column, wanted, goal, key) {
    const box = this.#columns[column].boxes.find(({ y, height }) => y - GAP / 4 < wanted && wanted < y + height + GAP / 4);
    if (!box) return wanted;
    const [above, below] = [box.y - GAP / 2, box.y + box.height + GAP / 2];
    const middle = goal + wanted < above + below ? above : below;
    const gap = `${column} ${Math.round(middle)}`;
    const keys = this.#lanes.get(gap) ?? [];
    if (!keys.includes(key)) keys.push(key);
    this.#lanes.set(gap, keys);
    return middle + LANE_OFFSETS[keys.indexOf(key) % LANE_OFFSETS.length];
  }

  /**
   * A turn right of the blocks that it passes, on the nearest track that is free.
   * @param {number} column
   * @param {number} from
   * @param {number} to
   * @param {string} key
   */
  #turn(column, from, to, key) {
    const [top, bottom] = [Math.min(from, to), Math.max(from, to)];
    const inside = this.#turns[column].filter((turn) => turn.top <= bottom && top <= turn.bottom && !(key && turn.key === key));
    const taken = new Set(inside.map((turn) => turn.track));
    let track = 0;
    while (taken.has(track)) ++track;
    this.#turns[column].push({ top, bottom, track, key });
    const nearest = TIP_LENGTH + CORNER + 1;
    const passed = this.#columns[column].boxes.filter(({ y, height }) => y <= bottom && top <= y + height);
    const x = Math.max(...passed.map((box) => box.x + box.width)) + nearest + ((track * TRACK_PITCH) % (GUTTER - nearest - 3));
    const radius = Math.min(CORNER, (bottom - top) / 2);
    const down = Math.sign(to - from) * radius;
    return `H${x - radius}Q${x} ${from} ${x} ${from + down}V${to - down}Q${x} ${to} ${x - radius} ${to}`;
  }
}
