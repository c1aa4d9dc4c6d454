// The source beside its C. Choosing a line on either side marks what belongs to it on the other.

import { recallIndex, rememberIndex } from "script/address.js";
import { byId, counted, indexOfLargest, make, marker } from "script/dom.js";
import { hasCode, highlight } from "script/highlight.js";
import { cursorKeys, Listing } from "script/listing.js";

/**
 * @import {Code, LoweredLine} from "script/data.js"
 * @import {View} from "script/frame.js"
 * @typedef {{source: number[], lowered: number[]}} Link a line, with those that carry its statement on, and their C
 */

/**
 * @param {Code} code
 * @returns {View}
 */
export function codeView({ files, lowered: loweredLines }) {
  const source = new Listing(byId("source"), chooseSource).addFiles(files);
  const lowered = new Listing(byId("lowered"), chooseLowered);
  lowered.add(highlight(loweredLines.map((line) => line.text).join("\n")));
  loweredLines.forEach(({ reason }, index) => lowered.lines[index].classList.toggle("added", Boolean(reason)));
  const { ofSource, ofLowered } = link(source, loweredLines);
  const [markLinked, markCurrent] = [marker("linked"), marker("current")];
  const numberOf = (/** @type {number} */ index) => source.lines[index].dataset.number;
  let side = source;
  /** The stretches of C that the chosen line became. @type {number[][]} */
  let places = [];

  /** @param {number} index */
  function chooseSource(index) {
    source.moveTo(index);
    const chosen = ofSource[source.cursor];
    mark(source, chosen);
    showPlace(indexOfLargest(places.map((place) => place.length)));
    const [first, count] = [chosen?.source[0] ?? source.cursor, chosen?.lowered.length];
    const subject = first === source.cursor ? "" : `carries on line ${numberOf(first)}, which `;
    const reasons = new Set(chosen?.lowered.flatMap((result) => loweredLines[result].reason ?? []));
    const summary = `Line ${numberOf(source.cursor)} ${subject}became ${count ? counted(count, "line") : "no line"} of C`;
    byId("reason").replaceChildren(make("b", "", summary), ["", ...reasons].join(" · "));
  }

  /** @param {number} index */
  function chooseLowered(index) {
    lowered.moveTo(index);
    const chosen = ofLowered[lowered.cursor];
    if (chosen) source.moveTo(chosen.source[0], chosen.source);
    mark(lowered, chosen);
    const origin = chosen ? `From line ${numberOf(source.cursor)}` : "No line of the source asks for this";
    const reason = loweredLines[lowered.cursor]?.reason;
    byId("reason").replaceChildren(make("b", "", origin), reason ? ` · ${reason}` : "");
  }

  /**
   * @param {Listing} listing
   * @param {Link | undefined} chosen
   */
  function mark(listing, chosen = { source: [], lowered: [] }) {
    side = listing;
    markLinked([...chosen.source.map((index) => source.lines[index]), ...chosen.lowered.map((index) => lowered.lines[index])]);
    markCurrent([listing.lines[listing.cursor]]);
    rememberIndex("line", source.cursor);
    places = stretches(chosen.lowered);
    labelPlace();
  }

  const currentPlace = () => places.findIndex((place) => place.includes(lowered.cursor));
  function labelPlace() {
    byId("next-place").hidden = places.length < 2;
    byId("next-place").textContent = `Place ${currentPlace() + 1} of ${places.length} →`;
  }

  /** @param {number} index */
  function showPlace(index) {
    if (places.length === 0) return;
    const place = places[index % places.length];
    lowered.moveTo(place[0], [...place, ...places.flat()]);
    if (side === lowered) chooseLowered(lowered.cursor);
    labelPlace();
  }

  const nextPlace = () => showPlace(currentPlace() + 1);
  const move = (/** @type {number} */ distance) => {
    (side === source ? chooseSource : chooseLowered)(side.cursor + distance);
    side.element.focus();
  };
  const turnTo = (/** @type {Listing} */ listing) => () => {
    side = listing;
    move(0);
  };
  for (const listing of [source, lowered]) listing.element.addEventListener("focus", () => (side = listing));
  byId("next-place").addEventListener("click", nextPlace);
  chooseSource(recallIndex("line", source.lines.length) ?? busiestLine(ofSource, loweredLines));
  return {
    enter: () => side.element.focus(),
    bindings: [
      cursorKeys(move),
      { help: "The first or last line", keys: { Home: () => move(-Infinity), End: () => move(Infinity) } },
      { help: "The source, or the C", keys: { ArrowLeft: turnTo(source), ArrowRight: turnTo(lowered) } },
      { help: "The next place that the line became", keys: { Enter: nextPlace } },
    ],
  };
}

/**
 * A line belongs to the C that starts on it; or else, if it holds code, to the shortest statement around it.
 * @param {Listing} source
 * @param {LoweredLine[]} loweredLines
 */
function link(source, loweredLines) {
  /** @type {(Link | undefined)[]} */
  const ofSource = source.lines.map(() => undefined);
  /** For each line, the last that a statement from there reaches. */
  const ends = source.lines.map(() => 0);
  const ofLowered = loweredLines.map(({ from }, index) => {
    const first = from && source.indexOf(from[0], from[1]);
    if (!from || first === undefined) return undefined;
    ends[first] = Math.max(ends[first], first + from[2] - from[1]);
    const found = (ofSource[first] ??= { source: [first], lowered: [] });
    found.lowered.push(index);
    return found;
  });
  /** @type {number[]} */
  const open = [];
  source.lines.forEach((line, index) => {
    while (ends[open[open.length - 1]] < index) open.pop();
    if (ofSource[index]) open.push(index);
    else if (hasCode(line)) (ofSource[index] = ofSource[open[open.length - 1]])?.source.push(index);
  });
  return { ofSource, ofLowered };
}

/**
 * Splits rising numbers into runs without a gap.
 * @param {number[]} numbers
 */
function stretches(numbers) {
  /** @type {number[][]} */
  const runs = [];
  numbers.forEach((number, index) => {
    if (number === numbers[index - 1] + 1) runs[runs.length - 1].push(number);
    else runs.push([number]);
  });
  return runs;
}

/**
 * The line for whose calls the compiler did the most kinds of work. The page opens there.
 * @param {(Link | undefined)[]} links
 * @param {LoweredLine[]} loweredLines
 */
function busiestLine(links, loweredLines) {
  const work = links.map((found, index) => {
    const results = found?.source[0] === index ? found.lowered.map((result) => loweredLines[result]) : [];
    return new Set(results.flatMap(({ text, reason }) => (reason && /^ .*\);/.test(text) ? reason : []))).size;
  });
  return indexOfLargest(work);
}
