// The words of a run: the caption of a step, and the list of the events around it.

import { byId, counted, make, reveal } from "script/dom.js";

/** @import {Place, Run, Step} from "script/data.js" */

/** The list holds this many events before the step and after it, since a long run has too many to lay out. */
const EVENTS_AROUND = 25;
const DEEPEST_INDENT = 8;

/**
 * What a step tells, if it is an event. Of the ends of constructions and destructions, only a whole object's is one.
 * @param {Step} step
 */
export function wording({ event, text, object, class: className, part }) {
  if (isLine({ event })) return "";
  if (text) return text;
  return object && part === className ? `${object} is ${event === "constructed" ? "complete" : "gone"}` : "";
}

/**
 * An event is recorded as it begins. Where nothing happens until it ends, its words move to that end, which shows the result.
 * @param {Step[]} steps
 */
export function tellWithResults(steps) {
  steps.forEach((end, index) => {
    const start = steps[index - 1];
    if (end.text || isLine(end) || !start?.text || isFault(start) || start.object !== end.object || start.part !== end.part) return;
    steps[index - 1] = { event: "begun", drop: start.drop, set: start.set, output: start.output };
    steps[index] = { ...start, drop: end.drop, set: end.set, output: end.output };
  });
}

/** @param {Step} step */
export function isLine({ event }) {
  return event === "line" || event === "return";
}

/** @param {Step} step */
export function isFault({ event }) {
  return event === "fault" || event === "crash";
}

/** @param {Step} step */
export function isAlarming(step) {
  return isFault(step) || step.event === "warning" || step.event === "leak";
}

/** @param {Step} step */
function toneOf(step) {
  return isAlarming(step) || step.notes ? "alarming" : "";
}

/**
 * For each step, the container whose growth it is a part of.
 * @param {Step[]} steps
 */
export function growingContainers(steps) {
  /** @type {Step[]} */
  const growths = [];
  return steps.map((step) => {
    while (growths.length > 0 && (step.depth ?? Infinity) <= (growths[growths.length - 1].depth ?? 0)) growths.pop();
    if (step.event === "grow") growths.push(step);
    return growths.at(0)?.about?.at(0);
  });
}

/** @param {Step[]} steps */
export function showCuts(steps) {
  const skipped = steps.reduce((sum, step) => sum + (step.skipped ?? 0), 0);
  if (skipped > 0) byId("memory").prepend(make("p", "advice", `The run is cut: ${counted(skipped, "step")} of its middle are left out.`));
}

/**
 * @param {Run} run
 * @param {number} index
 * @param {(place: Place) => string} nameOf
 * @param {string} code of the step's line
 */
export function showCaption({ steps, ending }, index, nameOf, code) {
  const step = steps[index];
  const located = (/** @type {Place} */ place) => (place.line ? [make("small", "", nameOf(place))] : []);
  const isLast = index === steps.length - 1;
  const rows = [
    step.event === "line"
      ? make("div", "next", ...located(step), "runs next", make("code", "", code))
      : make("div", toneOf(step), ...located(step), step.text || wording(step), step.library ? " (in the library)" : ""),
  ];
  rows.push(...(step.notes ?? []).map((note) => make("div", "note", ...located(note), note.text)));
  if (isLast) rows.push(make("div", "note", `The program ${step.event === "fault" ? "went on, and " : ""}${ending}.`));
  byId("caption").replaceChildren(...rows);
}

/**
 * @param {Step[]} steps
 * @param {number[]} events the steps that are events
 * @param {number} index
 * @param {(index: number) => void} onChoice
 */
export function showEvents(steps, events, index, onChoice) {
  const past = events.findLastIndex((event) => event <= index) + 1;
  const first = Math.max(0, past - EVENTS_AROUND);
  const rows = events.slice(first, past + EVENTS_AROUND).map((event) => {
    const step = steps[event];
    const time = event === index ? "current" : event > index ? "later" : "";
    const row = make("div", `line ${toneOf(step)} ${time}`, "  ".repeat(Math.min(step.depth ?? 0, DEEPEST_INDENT)), wording(step));
    row.dataset.number = step.line ? String(step.line) : "";
    row.addEventListener("click", () => onChoice(event));
    return row;
  });
  byId("events").replaceChildren(...rows);
  reveal(byId("events"), [rows[past - first - 1], rows[past - first]]);
}
