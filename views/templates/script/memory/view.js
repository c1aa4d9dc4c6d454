// Stepping through a run: the controls, and the marks in the source.

import { recall, recallIndex, remember, rememberIndex } from "script/address.js";
import { REGIONS } from "script/data.js";
import { byId, inputById, marker } from "script/dom.js";
import { panning } from "script/keys.js";
import { cursorKeys, Listing } from "script/listing.js";
import { growingContainers, isAlarming, isFault, isLine, showCaption, showCuts, showEvents, tellWithResults, wording } from "script/memory/narration.js";
import { outputPane } from "script/memory/output.js";
import { Picture } from "script/memory/picture.js";
import { Timeline } from "script/memory/timeline.js";

/**
 * @import {Place, Run, SourceFile, Step} from "script/data.js"
 * @import {View} from "script/frame.js"
 */

/**
 * @param {Run} run
 * @param {SourceFile[]} files
 * @returns {View}
 */
export function memoryView(run, files) {
  const { steps } = run;
  if (steps.length === 0) steps.push({ event: "end", text: "nothing was recorded" });
  tellWithResults(steps);
  showCuts(steps);
  const where = (/** @type {(step: Step) => unknown} */ test) => steps.flatMap((step, index) => (test(step) ? [index] : []));
  const [events, faults] = [where(wording), where(isAlarming)];
  const growing = growingContainers(steps);
  const stopsAt = (/** @type {(step: Step) => unknown} */ test) =>
    where((step) => test(step) || isFault(step) || step.event === "cut" || step === steps[0] || step === steps.at(-1));
  /** The steps at which each stride stops. @type {Record<string, number[]>} */
  const strides = { any: stopsAt((step) => isLine(step) || wording(step)), line: stopsAt(isLine), event: stopsAt(wording) };

  const timeline = new Timeline(steps);
  const picture = new Picture(timeline.cells, () => go(current));
  const source = new Listing(byId("traced-source"), (index) => runTo(index, 1)).addFiles(files);
  const showOutput = outputPane(byId("output"), run);
  const marks = Object.fromEntries(["caller", "suspended", "ran", "cause", "current", "faulty"].map((name) => [name, marker(name)]));
  const [slider, stride, opened, bytes, filling, alone] = ["position", "stride", "opened", "bytes", "filling", "alone"].map(inputById);
  const boxes = [opened, bytes, filling, alone];
  const eventList = /** @type {HTMLDetailsElement} */ (byId("events").parentElement);
  const fileNumbers = new Map(files.map(({ name }, index) => [name, index]));
  let current = recallIndex("step", steps.length) ?? 0;

  const indexOf = (/** @type {Place} */ { file = "", line = 0 }) => source.indexOf(fileNumbers.get(file) ?? -1, line);
  const linesOf = (/** @type {Place[]} */ places) => places.map((place) => source.lines[indexOf(place) ?? -1]);
  const nameOf = (/** @type {Place} */ { file = "", line }) =>
    files.length === 1 && fileNumbers.has(file) ? `line ${line}` : `${file.split("/").at(-1)}:${line}`;
  const stops = () => strides[stride.value];
  const before = () => stops().findLast((stop) => stop < current);
  const after = () => stops().find((stop) => stop > current);

  /** @param {number | undefined} index */
  function go(index) {
    current = index ?? current;
    const step = steps[current];
    timeline.goTo(current);
    showControls();
    showCaption(run, current, nameOf, linesOf([step])[0]?.textContent.trim() ?? "");
    showOutput(current === steps.length - 1 ? Infinity : (step.output ?? 0));
    if (eventList.open) showEvents(steps, events, current, go);
    // After the panes below it have taken their room.
    markSource(step);
    const goesBack = current === steps.length - 1 && step.event === "fault";
    const changes = timeline.changesSince(goesBack ? current : (before() ?? current));
    const options = { isOpened: opened.checked, showsBytes: bytes.checked, fillsWindow: filling.checked, growing: growing[current] };
    picture.draw({ ...changes, about: step.about ?? [] }, options);
  }

  function showControls() {
    const [count, position] = [stops().length, stops().findLastIndex((stop) => stop <= current)];
    const label = `${position + 1} of ${count}`;
    Object.assign(slider, { max: count - 1, value: position, ariaValueText: label });
    byId("count").textContent = label;
    byId("count").style.minWidth = `${`${count} of ${count}`.length}ch`;
    // A disabled button would lose the focus.
    byId("back").ariaDisabled = String(before() === undefined);
    byId("forward").ariaDisabled = String(after() === undefined);
    byId("stage").classList.toggle("alone", alone.checked);
    rememberIndex("step", current);
    remember("by", stride.value === "any" ? "" : stride.value);
    remember("show", boxes.filter((box) => box.checked).map((box) => box.id).join(" "));
  }

  /** @param {Step} step */
  function markSource(step) {
    const blocksOf = (/** @type {number} */ region) => timeline.cells.get(region)?.parts?.flatMap((id) => timeline.cells.get(id) ?? []) ?? [];
    const [line] = linesOf([step]);
    marks.caller(linesOf(blocksOf(REGIONS.stack).slice(0, -1)).filter((it) => it !== line));
    marks.suspended(linesOf(blocksOf(REGIONS.heap).filter(({ state }) => state === "suspended")).filter((it) => it !== line));
    marks.ran(linesOf([steps[before() ?? current]]).filter((it) => it !== line));
    marks.cause(linesOf(step.notes ?? []));
    marks.current([line]);
    marks.faulty(isFault(step) ? [line] : []);
    const index = indexOf(step);
    if (index !== undefined) source.moveTo(index, (step.notes ?? []).flatMap((note) => indexOf(note) ?? []));
  }

  /**
   * Goes to the next step on a line of the source, round the end of the run if need be.
   * @param {number} line
   * @param {1 | -1} direction
   */
  function runTo(line, direction) {
    const there = strides.any.filter((stop) => indexOf(steps[stop]) === line);
    if (direction < 0) there.reverse();
    go(there.find((stop) => (stop - current) * direction > 0) ?? there.at(0));
    source.moveTo(line);
  }

  const [back, forward] = [() => go(before()), () => go(after())];
  const toFault = () => go(faults.find((fault) => fault > current) ?? faults.at(0));
  const stepBy = (/** @type {string} */ name) => () => {
    stride.value = name;
    go(current);
  };
  const moveCursor = (/** @type {number} */ distance) => {
    source.moveTo(source.cursor + distance);
    source.element.focus();
  };

  stride.value = Object.keys(strides).find((name) => name === recall("by")) ?? "any";
  for (const box of boxes) box.checked = recall("show")?.includes(box.id) ?? false;
  for (const control of [stride, ...boxes]) control.addEventListener("change", () => go(current));
  eventList.open = matchMedia("(min-width: 801px) and (min-height: 800px)").matches;
  byId("output").parentElement?.toggleAttribute("hidden", run.output === "");
  eventList.addEventListener("toggle", () => go(current));
  slider.addEventListener("input", () => go(stops()[slider.valueAsNumber]));
  byId("back").addEventListener("click", back);
  byId("forward").addEventListener("click", forward);
  byId("next-fault").addEventListener("click", toFault);
  byId("next-fault").hidden = faults.length === 0;
  if (faults.every((fault) => steps[fault].event === "leak")) byId("next-fault").textContent = "Go to the leak";
  addEventListener("resize", () => byId("memory").hidden || go(current));
  return {
    enter() {
      go(current);
      byId("picture").focus();
    },
    bindings: [
      { help: "Step back or forward", keys: { ArrowLeft: back, ArrowRight: forward } },
      { help: "Step by line, by event, or by any of the two", keys: { l: stepBy("line"), e: stepBy("event"), a: stepBy("any") } },
      { help: "The first or last step", keys: { Home: () => go(0), End: () => go(steps.length - 1) } },
      { help: "The next fault", keys: { f: toFault } },
      cursorKeys(moveCursor),
      { help: "Run forward or back to that line", keys: { Enter: () => runTo(source.cursor, 1), "Shift Enter": () => runTo(source.cursor, -1) } },
      { help: "The insides of strings and containers", keys: { i: () => opened.click() } },
      { help: "Bytes", keys: { b: () => bytes.click() } },
      { help: "Fit the picture to the window", keys: { z: () => filling.click() } },
      { help: "The picture only", keys: { p: () => alone.click() } },
      panning(() => [byId("picture")]),
    ],
  };
}
