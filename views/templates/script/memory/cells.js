// The head of a cell: its name, type, state and value, the dot from which its arrow starts, and its bytes.

import { make } from "script/dom.js";

/**
 * @import {Cell} from "script/data.js"
 * @typedef {object} Look what a head shows, besides its cell
 * @property {string} outerState of the cell around it
 * @property {boolean} [isBlock]
 * @property {boolean} [isBox]
 * @property {boolean} [isElement] of an array or a container, which tells its type
 * @property {boolean} [isInStrip]
 * @property {boolean} [isRow] its parts stand beside its name
 * @property {boolean} [isOpen] if it can be closed
 * @property {string} [target] the name of what it points to
 * @property {string} [remark] beside its dot
 * @property {string} offset
 * @property {string} hex
 */

/** @type {Record<string, string | undefined>} */
const STATES = {
  raw: "raw memory",
  building: "being built",
  moved: "moved from",
  destroying: "being destroyed",
};
const TRANSITIONS = ["building", "destroying"];
/** A longer name and type stand one above the other, which keeps blocks narrow. */
const LONGEST_ABREAST = 20;
const LONGEST_TYPE = 64;
const LONGEST_REMARK = 12;

/** @param {Cell} cell */
export function stateOf(cell) {
  return cell.state ?? "alive";
}

/**
 * @param {Cell} cell
 * @param {Look} look
 */
export function drawHead(cell, look) {
  const head = make("div", "head");
  if (look.hex) head.append(make("span", "bytes", make("span", "offset", look.offset), make("span", "hex", look.hex)));
  if (look.isOpen !== undefined) head.append(toggle(cell, look.isOpen));
  head.append(look.isInStrip ? make("span", "label", cell.name?.slice(1, -1) ?? "") : names(cell, look.isElement));
  const where = cell.state === "suspended" && cell.line ? ` at line ${cell.line}` : "";
  if (isStateTold(cell, look)) head.append(make("span", "badge", STATES[stateOf(cell)] ?? stateOf(cell), where));
  const remark = look.remark ?? cell.value;
  const dot = cell.to !== undefined || cell.dangling ? make("span", "dot") : undefined;
  if (dot) {
    const spoken = make("span", "spoken", `${cell.dangling ? "dangles, and " : ""}points to ${look.target ?? "nothing known"}`);
    head.append(make("span", "datum", ...(remark ? [make("span", "remark", remark)] : []), dot, spoken));
  } else if (cell.value !== undefined && !look.isRow) {
    head.append(make("span", "datum", cell.value));
  }
  head.classList.toggle("blank", !head.textContent);
  return { head, dot };
}

/**
 * Spares the eye a long arrow: a reference shows the value that it stands for, and a pointer into an array the index.
 * @param {Cell} pointer
 * @param {Cell} target
 */
export function remarkOn({ kind, value, dangling }, target) {
  if (value || dangling || !["value", "string"].includes(target.kind)) return undefined;
  if (kind === "reference") return (target.value ?? "").length <= LONGEST_REMARK ? target.value : undefined;
  return /^\[[1-9]/.test(target.name ?? "") ? `at ${target.name}` : undefined;
}

/**
 * A state is told where it is news. A plain value shows by its `?` that it is raw.
 * @param {Cell} cell
 * @param {Look} look
 */
function isStateTold(cell, { outerState, isBox, isInStrip }) {
  const state = stateOf(cell);
  if (state === "alive") return isBox && TRANSITIONS.includes(outerState);
  if (TRANSITIONS.includes(state)) return isBox;
  return !isInStrip && state !== outerState && (isBox || state !== "raw");
}

/**
 * What a cell is called, and then its type or its role.
 * @param {Cell} cell
 * @param {boolean | undefined} isElement
 */
function names({ kind, name, type, object, virtual, line }, isElement) {
  const role = kind === "base" ? `${virtual ? "virtual " : ""}base` : kind === "frame" && line ? `line ${line}` : undefined;
  const identity = object ?? (isElement ? undefined : type);
  const [label = "", whole = ""] = (name ? [name, role ?? identity] : [identity]).map((text) => text?.replaceAll(/\bstd::/g, ""));
  const short = label.length + whole.length > LONGEST_ABREAST ? unscoped(whole) : whole;
  const detail = short.length > LONGEST_TYPE ? short.replace(/<.*>/, "<…>") : short;
  const isStacked = !role && label.length + detail.length > LONGEST_ABREAST;
  const spans = [...(label ? [make("span", "label", label)] : []), ...(detail ? [make("span", "type", detail)] : [])];
  return Object.assign(make("span", isStacked ? "names stacked" : "names", ...spans), detail === whole ? {} : { title: whole });
}

/**
 * `const Node*` for `const List<int>::Node*`. A pointer to a member keeps its class.
 * @param {string} type
 */
function unscoped(type) {
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of type.matchAll(/[<(>)]|::(?!\*)/g)) {
    if (token !== "::") depth += "<(".includes(token) ? 1 : -1;
    else if (depth === 0) start = index + token.length;
  }
  return start > 0 && !type.includes("::*") ? type.match(/^(const )?(volatile )?/)?.[0] + type.slice(start) : type;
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
