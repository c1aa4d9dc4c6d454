// Where blocks go. Static storage and the stack are the first column, and read-only memory is the last. Between them
// each heap block stands one column right of what first points to it, so that a list is a row and a tree fans out. A
// list that is too long for the window goes on in further rows, or in a narrow window runs down. So does a ring of
// owners, in which no block comes first.
// The places follow from the picture alone, so a step looks the same from either direction.

/**
 * @typedef {object} Box a block, as far as its place goes
 * @property {string | undefined} type
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} column -1 until it is placed
 * @property {{target: Box, y: number, targetY: number, owns: boolean}[]} pointers each height from the top of its own block
 * @typedef {{top: number, width: number, slack: number, height: number}} Room what the window has; a smaller scale adds the slack to its width
 * @typedef {{left: number, right: number, boxes: Box[]}} Column its boxes from the top down
 */

/** Arrows pass through the room between columns and between blocks. */
export const GUTTER = 48;
export const GAP = 24;
/** Most arrows start in the first column. */
const FIRST_GUTTER = 68;
/** So many links at the end of a tree's branch are a row in any window. */
const LONGEST_TWIG = 3;
const SHORTEST_ROW = 3;

/**
 * @param {Column} first whose boxes have their places
 * @param {{heap: Box[], readOnly: Box[]}} others
 * @param {Room} room
 */
export function place(first, { heap, readOnly }, room) {
  first.boxes.forEach((box) => (box.column = 0));
  const spare = room.width - first.right - (FIRST_GUTTER - GUTTER) - (readOnly.length > 0 ? widest(readOnly) + GUTTER : 0);
  const columns = [first, ...placeHeap(first.boxes, heap, { ...room, width: spare })];
  if (readOnly.length > 0) columns.push(placeReadOnly(columns, readOnly, room.top));
  columns.slice(1).forEach((column, before) => {
    column.left = columns[before].right + (before === 0 ? FIRST_GUTTER : GUTTER);
    column.right = column.left + widest(column.boxes);
    column.boxes.forEach((box) => (box.x = column.left));
  });
  return columns;
}

/**
 * @param {Box[]} roots
 * @param {Box[]} heap
 * @param {Room} room for the heap
 */
function placeHeap(roots, heap, { top, width, slack, height }) {
  /** @type {Column[]} */
  const columns = [];
  const waiting = new Set(heap);
  const waitingTargets = (/** @type {Box} */ box) => [...new Set(box.pointers.map(({ target }) => target))].filter((it) => waiting.has(it));

  /** Takes a box, and the boxes of its type that follow it one by one. */
  const takeChain = (/** @type {Box} */ start) => {
    const chain = [];
    for (let next = [start]; next.length === 1; next = waitingTargets(next[0]).filter(({ type }) => type === start.type)) {
      waiting.delete(next[0]);
      chain.push(next[0]);
    }
    return chain;
  };
  /** @type {(start: Box, column: number, y: number) => void} */
  const follow = (start, column, y) => {
    if (!waiting.has(start)) return;
    const chain = takeChain(start);
    const [fitting, most] = [width, width + slack].map((room) => Math.floor(room / (widest(chain) + GUTTER)) - column);
    const isRow = (column > 0 && chain.length <= LONGEST_TWIG) || chain.length <= most;
    const isRing = chain[chain.length - 1].pointers.some(({ target, owns }) => owns && target === start);
    const abreast = isRing ? 1 : isRow ? chain.length : fitting >= SHORTEST_ROW ? fitting : 1;
    const own = chain.slice(0, abreast).map((_, index) => (columns[column + index] ??= emptyColumn()));
    let level = Math.max(top, y);
    chain.forEach((box, index) => {
      if (index % abreast === 0) level = Math.max(level, ...own.map(bottomOf));
      append(own[index % abreast], box, level);
      box.column = column + (index % abreast) + 1;
    });
    for (const box of chain) waitingTargets(box).forEach((target) => follow(target, box.column, box.y));
  };
  for (const root of roots) root.pointers.forEach(({ target, y, targetY }) => follow(target, 0, root.y + y - targetY));
  /** What nothing points to stands beside the rest if it would be out of sight below, as a vector's next buffer may. */
  const columnFor = (/** @type {Box} */ box) => {
    const isBelowSight = columns.length > 0 && bottomOf(columns[0]) + box.height > height;
    const taken = columns.reduce((sum, column) => sum + widest(column.boxes) + GUTTER, GUTTER);
    return isBelowSight && taken + box.width <= width + slack ? columns.length : 0;
  };
  const pointedAt = new Set(heap.flatMap((box) => box.pointers.map((pointer) => pointer.target)));
  [...heap.filter((box) => !pointedAt.has(box)), ...heap].forEach((box) => waiting.has(box) && follow(box, columnFor(box), top));
  return columns;
}

/**
 * In the order of the pointers to them, and as nearly level with those as they can be.
 * @param {Column[]} columns
 * @param {Box[]} boxes
 * @param {number} top
 */
function placeReadOnly(columns, boxes, top) {
  const wishes = new Map(boxes.map((box) => [box, Infinity]));
  for (const source of columns.flatMap((column) => column.boxes)) {
    for (const { target, y, targetY } of source.pointers) {
      if (source.y + y - targetY < (wishes.get(target) ?? -Infinity)) wishes.set(target, source.y + y - targetY);
    }
  }
  const column = emptyColumn();
  for (const [box, y] of [...wishes].sort((one, other) => one[1] - other[1] || 0)) {
    append(column, box, y === Infinity ? top : Math.max(top, y));
    box.column = columns.length;
  }
  return column;
}

/** @returns {Column} */
function emptyColumn() {
  return { left: 0, right: 0, boxes: [] };
}

/**
 * @param {Column} column
 * @param {Box} box
 * @param {number} y where it would like to be
 */
function append(column, box, y) {
  box.y = Math.round(Math.max(y, bottomOf(column)));
  column.boxes.push(box);
}

/**
 * Where the next box can start.
 * @param {Column} column
 */
export function bottomOf({ boxes }) {
  const last = boxes.at(-1);
  return last ? last.y + last.height + GAP : 0;
}

/** @param {Box[]} boxes */
function widest(boxes) {
  return boxes.reduce((width, box) => Math.max(width, box.width), 0);
}
