// What glassc has put into the page. docs/trace.md says what steps and cells mean.

/**
 * @typedef {{name: string, text: string}} SourceFile
 * @typedef {{text: string, reason?: string, from?: [file: number, first: number, last: number]}} LoweredLine
 * @typedef {{files: SourceFile[], lowered: LoweredLine[]}} Code
 *
 * @typedef {{file?: string, line?: number}} Place
 * @typedef {Place & {event: string, text?: string, depth?: number, notes?: (Place & {text: string})[],
 *     library?: boolean, object?: string, class?: string, part?: string, output?: number, skipped?: number,
 *     about?: number[], drop?: number[], set?: Patch[]}} Step
 * @typedef {Place & {id: number, kind: string, name?: string, type?: string, object?: string, address?: number,
 *     size?: number, value?: string, state?: string, parts?: number[], contents?: number[], owner?: number,
 *     to?: number, dangling?: boolean, weak?: boolean, virtual?: boolean, library?: boolean, bytes?: string}} Cell
 * @typedef {{id: number} & {[Key in keyof Cell]?: Cell[Key] | null}} Patch
 * @typedef {{steps: Step[], output: string, typed: {start: number, end: number}[], ending: string}} Run
 */

/** The cells that hold all others. */
export const REGIONS = { stack: 1, heap: 2, static: 3, readOnly: 4 };

/** @returns {Code} */
export function readCode() {
  return read("code-data");
}

/** @returns {Run | undefined} */
export function readRun() {
  const steps = read("steps-data");
  return steps && { steps, ...read("outcome-data") };
}

/** @param {string} id */
function read(id) {
  const element = document.getElementById(id);
  return element ? JSON.parse(element.textContent) : undefined;
}
