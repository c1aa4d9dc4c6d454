// One block of the picture as elements: a frame, a variable, a heap object or a vtable, with all its parts.

import { make } from "script/dom.js";

/**
 * @import {Cell} from "script/data.js"
 * @typedef {object} Source what a drawing asks of the picture
 * @property {(id: number) => Cell | undefined} cell
 * @property {(id: number) => Cell | undefined} holder the variable or heap block in whose bytes a cell lies
 * @property {(cell: Cell) => boolean} isOpen
 * @property {boolean} showsBytes
 * @typedef {{id: number, element: HTMLElement, head: HTMLElement, dot?: HTMLElement, isInStrip: boolean}} Drawn
 */

/** @type {Record<string, string | undefined>} */
const STATES = {
  raw: "raw memory",
  building: "being built",
  alive: "alive",
  moved: "moved from",
  destroying: "being destroyed",
  destroyed: "destroyed",
  freed: "freed",
  suspended: "suspended",
};
const SHAPED_KINDS = ["string", "container", "smart", "iterator"];
const STRIP_CHARACTERS = 44;
const LONGEST_IN_STRIP = 9;

/** @param {Cell} cell */
export function isClosable(cell) {
  return Boolean(cell.parts?.length) && (Boolean(cell.library) || SHAPED_KINDS.includes(cell.kind));
}

export class BlockDrawing {
  /** The block's own cell comes first. @type {Drawn[]} */
  drawn = [];
  #source;

  /**
   * @param {Cell} cell
   * @param {Source} source
   */
  constructor(cell, source) {
    this.#source = source;
    this.element = this.#draw(cell, { state: "alive", end: 0 }, false);
    this.element.classList.add("block");
  }

  /**
   * @param {Cell} cell
   * @param {{state: string, end: number}} around the state of the cell around it, and where the bytes so far end
   * @param {boolean} isInStrip
   */
  #draw(cell, around, isInStrip) {
    const state = cell.state ?? "alive";
    const isClosed = isClosable(cell) && !this.#source.isOpen(cell);
    const inner = ((isClosed || !cell.parts ? cell.contents : cell.parts) ?? []).flatMap((id) => this.#source.cell(id) ?? []);
    const isBox = inner.length > 0 || ["frame", "object", "base", "container"].includes(cell.kind);
    const head = make("div", "head");
    const element = make("div", `cell ${cell.kind} ${state}${isBox ? " box" : ""}`, head);
    /** @type {Drawn} */
    const drawn = { id: cell.id, element, head, isInStrip };
    this.drawn.push(drawn);

    if (isClosable(cell)) head.append(toggle(cell, !isClosed));
    head.append(...names(cell, isInStrip));
    const isTold = !isInStrip && state !== around.state && (isBox || !["raw", "alive"].includes(state));
    if (isTold) head.append(make("span", "badge", STATES[state] ?? state));
    if (cell.to !== undefined || cell.dangling) drawn.dot = make("span", "dot");
    if (cell.value !== undefined || drawn.dot) head.append(this.#value(cell, drawn.dot));

    const hasOwnBytes = isClosed || inner.length === 0;
    if (this.#source.showsBytes) this.#addBytes(cell, head, hasOwnBytes, around);
    const within = { state, end: hasOwnBytes ? 0 : Math.max(around.end, cell.address ?? 0) };
    if (cell.bytes) within.end = hasOwnBytes ? 0 : (cell.address ?? 0);
    this.#addParts(element, inner, within);
    if (!hasOwnBytes) around.end = within.end;
    if (!hasOwnBytes && cell.bytes) element.append(...this.#padding(cell, within.end, (cell.address ?? 0) + (cell.size ?? 0)));
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Cell[]} parts
   * @param {{state: string, end: number}} within
   */
  #addParts(element, parts, within) {
    const width = Math.max(2, ...parts.map((part) => part.value?.length ?? 0), String(parts.length).length);
    const isElement = (/** @type {Cell} */ part) => part.kind === "value" && Boolean(part.name?.startsWith("["));
    const isStrip = !this.#source.showsBytes && width <= LONGEST_IN_STRIP;
    /** @type {HTMLElement | undefined} */
    let strip;
    for (const part of parts) {
      if (isStrip && isElement(part)) {
        strip ??= element.appendChild(make("div", "strip"));
        strip.append(this.#draw(part, within, true));
        const columns = Math.min(strip.childElementCount, width > 2 ? Math.floor(STRIP_CHARACTERS / (width + 2)) : 10);
        strip.style.setProperty("--columns", String(columns));
      } else {
        strip = undefined;
        if (!part.bytes && within.end) element.append(...this.#padding(part, within.end, part.address ?? 0));
        element.append(this.#draw(part, within, false));
      }
    }
  }

  /**
   * @param {Cell} cell
   * @param {HTMLElement | undefined} dot where its arrow starts
   */
  #value({ value = "", to, dangling }, dot) {
    if (!dot) return make("span", "datum", value);
    const target = to === undefined ? undefined : this.#source.cell(to);
    const name = target?.object ?? target?.name ?? target?.type ?? "nothing known";
    const spoken = make("span", "spoken", `${dangling ? "dangles, and " : ""}points to ${name}`);
    return make("span", "datum", ...(value ? [make("span", "remark", value)] : []), dot, spoken);
  }

  /**
   * @param {Cell} cell
   * @param {HTMLElement} head
   * @param {boolean} hasOwnBytes
   * @param {{end: number}} around
   */
  #addBytes(cell, head, hasOwnBytes, around) {
    const { address, size = 0 } = cell;
    if (address === undefined) return;
    if (!hasOwnBytes) {
      if (cell.bytes) head.append(make("span", "hex", `at 0x${address.toString(16)}`));
      return;
    }
    head.append(...this.#hex(cell, address, address + size));
    around.end = Math.max(around.end, address + size);
  }

  /**
   * The bytes between two parts, if they are shown and there are any.
   * @param {Cell} neighbour
   * @param {number} start
   * @param {number} end
   */
  #padding(neighbour, start, end) {
    const hex = this.#source.showsBytes && start < end ? this.#hex(neighbour, start, end) : [];
    return hex.length > 0 ? [make("div", "cell padding", make("div", "head", make("span", "type", "padding"), ...hex))] : [];
  }

  /**
   * Some addresses' offset in the block that holds a cell, and their bytes.
   * @param {Cell} cell
   * @param {number} start
   * @param {number} end
   */
  #hex(cell, start, end) {
    const { address = 0, bytes = "" } = (cell.bytes ? cell : this.#source.holder(cell.id)) ?? {};
    const known = bytes.slice(2 * (start - address), 2 * (end - address));
    if (start < address || !known) return [];
    const text = known.replace(/..(?!$)/g, "$& ") + (known.length < 2 * (end - start) ? " …" : "");
    return [make("span", "offset", `+${start - address}`), make("span", "hex", text)];
  }
}

/**
 * What a cell is called, and then its type or its role.
 * @param {Cell} cell
 * @param {boolean} isInStrip
 */
function names({ kind, name, type, object, virtual, line }, isInStrip) {
  if (isInStrip) return [make("span", "label", name?.slice(1, -1) ?? "")];
  const role = kind === "base" ? `${virtual ? "virtual " : ""}base` : kind === "frame" && line ? `line ${line}` : undefined;
  const [label, detail] = name ? [name, role ?? object ?? type] : [object ?? type];
  return [...(label ? [make("span", "label", label)] : []), ...(detail ? [make("span", "type", detail)] : [])];
}

/**
 * @param {Cell} cell
 * @param {boolean} isOpen
 */
function toggle({ id, name, type }, isOpen) {
  const button = make("button", "toggle");
  Object.assign(button, { value: id, ariaExpanded: String(isOpen), ariaLabel: `The inside of ${name ?? type}` });
  return button;
}
