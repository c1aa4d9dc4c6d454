// Cells as nested elements. A step changes only the elements of the cells that it changes, since layout is what costs.

import { make, setChildren } from "script/dom.js";
import { Bytes, NO_BYTES } from "script/memory/bytes.js";
import { drawHead, remarkOn, stateOf } from "script/memory/cells.js";
import { folded, isRow, stripOf } from "script/memory/elements.js";

/**
 * @import {Cell} from "script/data.js"
 * @import {Look} from "script/memory/cells.js"
 * @typedef {object} Drawn
 * @property {Cell} cell
 * @property {Look} look
 * @property {HTMLElement} element
 * @property {string} classes
 * @property {HTMLElement} head
 * @property {HTMLElement | undefined} dot
 * @property {Block} block
 * @property {HTMLElement} [strip]
 * @typedef {{cell: Cell, element: HTMLElement, pointers: Drawn[]}} Block a frame, or what stands alone in a region
 * @typedef {object} Source what the tree asks about the step
 * @property {Map<number, Cell>} cells
 * @property {(id: number) => boolean} isOpen
 * @property {(id: number) => boolean} isPointedAt
 * @property {(id: number) => Cell | undefined} holderOf the cell in whose bytes another lies, if bytes are shown
 */

const SHAPED_KINDS = ["string", "container", "smart", "iterator", "array"];
const BOXED_KINDS = ["frame", "object", "base", "container"];

export class Tree {
  /** @type {Map<number, Drawn>} */
  drawn = new Map();
  /** @type {Map<number, Drawn>} */
  #before = new Map();
  #source;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** Starts the next step. What is not drawn again is forgotten. */
  begin() {
    [this.#before, this.drawn] = [this.drawn, new Map()];
  }

  /** @param {Cell} cell */
  drawBlock(cell) {
    const block = /** @type {Block} */ (/** @type {unknown} */ ({ cell, pointers: [] }));
    block.element = this.#draw(cell, block, { outerState: "alive", isElement: false, isInStrip: false, bytes: undefined });
    return block;
  }

  /**
   * @param {Cell} cell
   * @param {Block} block
   * @param {{outerState: string, isElement: boolean, isInStrip: boolean, bytes: Bytes | undefined}} context
   */
  #draw(cell, block, context) {
    const { cells, holderOf, isPointedAt } = this.#source;
    const isOpen = isClosable(cell) ? this.#source.isOpen(cell.id) : undefined;
    const showsParts = isOpen !== false && Boolean(cell.parts?.length);
    const hasElements = !showsParts || cell.kind === "array";
    const every = (showsParts ? cell.parts : cell.contents)?.flatMap((id) => cells.get(id) ?? []) ?? [];
    const holder = context.bytes && !cell.bytes ? undefined : holderOf(cell.id);
    const bytes = holder ? new Bytes(holder, cell) : context.bytes;
    const parts = hasElements && !bytes ? folded(cell, every, cells, isPointedAt) : every;
    const target = cell.to === undefined ? undefined : cells.get(cell.to);
    const address = holder === cell ? { offset: "", hex: `at 0x${cell.address?.toString(16)}` } : NO_BYTES;
    const drawn = this.#update(cell, block, {
      outerState: context.outerState,
      isElement: context.isElement,
      isInStrip: context.isInStrip,
      isBlock: cell === block.cell,
      isBox: parts.length > 0 || BOXED_KINDS.includes(cell.kind),
      isRow: context.isElement && !bytes && parts.length > 0 && isRow(cell, parts),
      isOpen,
      target: target?.object ?? target?.name ?? target?.type,
      remark: target && remarkOn(cell, target),
      ...(showsParts ? address : (bytes?.take(cell) ?? NO_BYTES)),
    });
    if (parts.length === 0 && drawn.element.firstChild === drawn.head && !drawn.head.nextSibling) return drawn.element;
    const children = this.#drawParts(drawn, parts, hasElements, showsParts ? bytes : undefined);
    if (holder && showsParts) children.push(...padding(bytes, (cell.address ?? 0) + (cell.size ?? 0)));
    setChildren(drawn.element, [drawn.head, ...children]);
    return drawn.element;
  }

  /**
   * Short elements stand side by side, in a strip.
   * @param {Drawn} whole
   * @param {Cell[]} parts
   * @param {boolean} isElement whether each part is one
   * @param {Bytes | undefined} bytes
   */
  #drawParts(whole, parts, isElement, bytes) {
    const draw = (/** @type {Cell} */ part, /** @type {boolean} */ isInStrip) =>
      this.#draw(part, whole.block, { outerState: stateOf(whole.cell), isElement, isInStrip, bytes });
    const { values, columns } = stripOf(isElement && !this.#source.holderOf(parts[0]?.id) ? parts : []);
    const inStrip = new Set(values);
    const rows = parts.flatMap((part) => (inStrip.has(part) ? [] : [...padding(bytes, part.address), draw(part, false)]));
    if (inStrip.size === 0) return rows;
    const strip = (whole.strip ??= make("div", "strip"));
    strip.style.setProperty("--columns", String(columns));
    setChildren(strip, values.map((part) => draw(part, true)));
    return [strip, ...rows];
  }

  /**
   * @param {Cell} cell
   * @param {Block} block
   * @param {Look} look
   */
  #update(cell, block, look) {
    let drawn = this.#before.get(cell.id);
    if (drawn?.cell !== cell || !isAlike(drawn.look, look)) {
      const element = drawn?.element ?? make("div", "");
      const shapes = { box: look.isBox && !look.isRow, row: look.isRow, block: look.isBlock, holding: look.isOpen === false && cell.contents };
      const classes = ["cell", cell.kind, stateOf(cell), ...Object.entries(shapes).flatMap(([name, is]) => (is ? name : []))].join(" ");
      // Even the same classes would have the browser style all the parts anew.
      if (classes !== drawn?.classes) element.className = classes;
      drawn = { ...drawn, cell, look, block, element, classes, ...drawHead(cell, look) };
    }
    drawn.block = block;
    this.drawn.set(cell.id, drawn);
    if (drawn.dot) block.pointers.push(drawn);
    return drawn;
  }
}

/**
 * What is shown by its value or its contents until the reader opens it. Of arrays, only one of characters has a value.
 * @param {Cell} cell
 */
function isClosable({ kind, parts, library, value }) {
  return Boolean(parts?.length) && (library || SHAPED_KINDS.includes(kind)) && (kind !== "array" || value !== undefined);
}

/**
 * @param {Look} one
 * @param {Look} other
 */
function isAlike(one, other) {
  for (const key in one) if (one[/** @type {keyof Look} */ (key)] !== other[/** @type {keyof Look} */ (key)]) return false;
  return true;
}

/**
 * A row for the bytes that no part has taken up to an address, if there are any.
 * @param {Bytes | undefined} bytes
 * @param {number | undefined} address
 */
function padding(bytes, address) {
  const taken = bytes?.takePaddingBefore(address);
  if (!taken?.hex) return [];
  const look = { outerState: "alive", ...taken };
  return [make("div", "cell padding", drawHead({ id: 0, kind: "padding", name: "padding" }, look).head)];
}
