// The elements of arrays and containers: which are worth drawing, and how they stand.

/** @import {Cell} from "script/data.js" */

const STRIP_CHARACTERS = 44;
const LONGEST_IN_STRIP = 9;
const MOST_COLUMNS = 10;
/** Of fewer elements all are drawn. */
const LEAST_FOLDED = 20;
const SHORTEST_RUN = 8;

/**
 * The short values, which stand side by side in a strip, and how many do so in each of its rows.
 * @param {Cell[]} elements
 */
export function stripOf(elements) {
  const values = elements.filter(({ kind }) => kind === "value");
  const width = values.reduce((widest, { value = "" }) => Math.max(widest, value.length), 0);
  const columns = Math.min(values.length, MOST_COLUMNS, Math.floor(STRIP_CHARACTERS / (width + 1)));
  return { values: width <= LONGEST_IN_STRIP ? values : [], columns };
}

/**
 * A large array is often used only at its start. The run of equal elements at its end becomes its first and a count.
 * @param {Cell} whole
 * @param {Cell[]} parts
 * @param {Map<number, Cell>} cells
 * @param {(id: number) => boolean} isPointedAt
 * @returns {Cell[]}
 */
export function folded(whole, parts, cells, isPointedAt) {
  const end = parts.length - Number(parts.at(-1)?.kind === "more");
  if (end < LEAST_FOLDED) return parts;
  /** @type {(one: Cell | undefined, other: Cell | undefined) => boolean} */
  const isSame = (one, other) => {
    if (!one || !other || one.value !== other.value || one.state !== other.state || other.to || one.to) return false;
    const [ones, others] = [one, other].map((cell) => cell.contents ?? cell.parts ?? []);
    return !isPointedAt(other.id) && ones.length === others.length && ones.every((id, at) => isSame(cells.get(id), cells.get(others[at])));
  };
  let first = end - 1;
  while (first > 0 && isSame(parts[first - 1], parts[first])) --first;
  if (end - first < SHORTEST_RUN) return parts;
  const same = { id: -whole.id, kind: "more", value: `and ${end - first - 1} the same` };
  return [...parts.slice(0, first + 1), same, ...parts.slice(end)];
}

/**
 * Whether an element's parts stand beside its name, as a row of a table: a row of a matrix, or a key with its value.
 * @param {Cell} element
 * @param {Cell[]} parts those that are drawn
 */
export function isRow({ kind, type = "" }, parts) {
  const isPlain = (/** @type {Cell} */ part) => part.kind === "value" || part.kind === "string";
  if (type.startsWith("std::pair<")) return parts.every(isPlain);
  return (kind === "array" || kind === "container") && parts.length > 0 && stripOf(parts).values.length > 0;
}
