// The behaviour of the page of `glassc explain`. A user's text enters the document only as `textContent`.

/**
 * @typedef {{name: string, text: string}} SourceFile
 * @typedef {{text: string, reason?: string, from?: [number, number]}} LoweredLine
 * @typedef {{kind: string, label: string, offset: number, role?: string, points_to?: string, parts?: Part[]}} Part
 * @typedef {{index: number, text: string, value?: string}} Entry
 * @typedef {{title: string, symbol: string | null, entries: Entry[]}} Table
 * @typedef {{event: string, text: string, depth?: number, file?: string, line?: number, object?: string,
 *     class?: string, part?: string, offset?: number, vtable?: string, index?: number, output?: number}} TraceEvent
 * @typedef {{events: TraceEvent[], ending: string, output: string, classes: [string, Part[]][], tables: Table[]}} Trace
 * @typedef {{files: SourceFile[], lowered: LoweredLine[], trace: Trace | null}} Data
 */

const KEYWORDS =
  "alignas alignof auto bool break case catch char class const const_cast constexpr continue decltype default " +
  "delete do double dynamic_cast else enum explicit extern false final float for friend goto if inline int long " +
  "mutable namespace new noexcept nullptr operator override private protected public reinterpret_cast return short " +
  "signed sizeof static static_assert static_cast struct switch template this throw true try typedef typeid " +
  "typename union unsigned using virtual void volatile while NULL ON_THROW CLEANUP TRY CATCH CATCH_ALL NOEXCEPT " +
  "HAS_LANDING_PADS";

const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/.source,
    /(?<literal>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\b\d[\w.']*)/.source,
    `(?<keyword>#\\s*\\w+|\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
  ].join("|"),
  "g",
);

/** What each event makes of the subobject that it names. @type {Record<string, string | undefined>} */
const STATE_AFTER = {
  construct: "building",
  copy: "building",
  move: "building",
  constructed: "built",
  destroy: "dying",
  destroyed: "gone",
};

/** @type {Record<string, string>} */
const STATE_WORDS = {
  raw: "raw memory",
  building: "being built",
  built: "built",
  dying: "being destroyed",
  gone: "destroyed",
};

function main() {
  /** @type {Data} */
  const data = JSON.parse(byId("data").textContent);
  setUpCode(data);
  setUpObjects();
  if (data.trace) setUpTrace(data.trace, data.files);
  setUpFrame();
}

// ---- The frame

function setUpFrame() {
  const tabs = all(document, "[role=tab]");
  const panels = tabs.map((tab) => byId(tab.getAttribute("aria-controls") ?? ""));
  const show = (/** @type {number} */ chosen) => {
    tabs.forEach((tab, index) => tab.setAttribute("aria-selected", String(index === chosen)));
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    history.replaceState(null, "", `#/${panels[chosen].id}`);
    const start = all(panels[chosen], "#source, [aria-pressed=true], #events, .scrolls[tabindex]").at(0);
    start?.focus();
  };
  tabs.forEach((tab, index) => tab.addEventListener("click", () => show(index)));
  onKeys(document.body, Object.fromEntries(tabs.map((_, index) => [String(index + 1), () => show(index)])));
  const named = panels.findIndex((panel) => `#/${panel.id}` === location.hash);
  show(Math.max(0, named));

  byId("theme").addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
}

// ---- Source and lowered C

/** @param {Data} data */
function setUpCode({ files, lowered }) {
  const source = listFiles(byId("source"), files);
  const sourceLines = source.flat();
  const loweredLines = highlight(lowered.map((line) => line.text).join("\n"));
  const origins = lowered.map(({ from }) => (from ? source[from[0]][from[1] - 1] : undefined));
  loweredLines.forEach((line, index) => {
    line.classList.toggle("added", Boolean(lowered[index]?.reason));
    byId("lowered").append(line);
  });

  /** Marks a source line and all that it became. */
  const link = (/** @type {HTMLElement | undefined} */ origin, /** @type {HTMLElement} */ current) => {
    const results = loweredLines.filter((_, index) => origin && origins[index] === origin);
    mark(byId("code"), "linked", origin ? [origin, ...results] : []);
    mark(byId("code"), "current", [current]);
    return results;
  };
  const chooseSource = makeChoosable(byId("source"), sourceLines, (index) => {
    const results = link(sourceLines[index], sourceLines[index]);
    // A function's body says more than its prototype.
    reveal(results.find((line) => line.textContent.startsWith("/*")) ?? results[0]);
    const commented = lowered.filter(({ text }, at) => origins[at] === sourceLines[index] && text.endsWith("*/"));
    const reasons = new Set(commented.map((line) => line.reason));
    const count = results.length === 1 ? "1 line" : `${results.length} lines`;
    const summary = `Line ${sourceLines[index].dataset.number} became ${results.length ? count : "no line"} of C`;
    byId("reason").textContent = [summary, ...[...reasons].filter(Boolean).slice(0, 3)].join(" · ");
  });
  makeChoosable(byId("lowered"), loweredLines, (index) => {
    link(origins[index], loweredLines[index]);
    reveal(origins[index]);
    const plain = origins[index] ? `From line ${origins[index].dataset.number}` : "No line of the source asks for this";
    byId("reason").textContent = lowered[index]?.reason ?? plain;
  });
  onKeys(byId("code"), { ArrowLeft: () => byId("source").focus(), ArrowRight: () => byId("lowered").focus() });

  // The page opens on the line for which the compiler did the most kinds of work.
  const work = new Map(sourceLines.map((line) => [line, new Set()]));
  lowered.forEach(({ text, reason }, index) => {
    if (reason && origins[index]?.textContent.includes("(") && text.includes(");")) work.get(origins[index])?.add(reason);
  });
  chooseSource(indexOfLargest([...work.values()].map((reasons) => reasons.size)));
}

/**
 * Fills a listing, and returns the lines of each file.
 * @param {HTMLElement} listing
 * @param {SourceFile[]} files
 */
function listFiles(listing, files) {
  return files.map((file) => {
    if (files.length > 1) listing.append(make("div", "file", file.name));
    const lines = highlight(file.text.replaceAll("\r", "").replace(/\n$/, ""));
    lines.forEach((line, index) => {
      line.dataset.number = String(index + 1);
      listing.append(line);
    });
    return lines;
  });
}

/**
 * Colours C or C++, and returns an element for each line.
 * @param {string} text
 */
function highlight(text) {
  const lines = [make("div", "line")];
  const add = (/** @type {string} */ piece, /** @type {string} */ kind) =>
    piece.split("\n").forEach((row, index) => {
      if (index > 0) lines.push(make("div", "line"));
      if (row) lines[lines.length - 1].append(kind ? make("span", kind, row) : row);
    });
  let end = 0;
  for (const token of text.matchAll(TOKEN)) {
    add(text.slice(end, token.index), "");
    add(token[0], ["comment", "literal"].find((kind) => token.groups?.[kind]) ?? "keyword");
    end = token.index + token[0].length;
  }
  add(text.slice(end), "");
  return lines;
}

/**
 * Lets the mouse and the arrow keys choose among the lines of a listing.
 * @param {HTMLElement} listing
 * @param {HTMLElement[]} lines
 * @param {(index: number) => void} onChoice
 */
function makeChoosable(listing, lines, onChoice) {
  const choose = (/** @type {number} */ wanted) => {
    const index = Math.max(0, Math.min(lines.length - 1, wanted));
    onChoice(index);
    reveal(lines[index]);
  };
  const move = (/** @type {number} */ distance) => () => {
    const here = listing.querySelector(".current") ?? listing.querySelector(".linked");
    choose(lines.findIndex((line) => line === here) + distance);
  };
  lines.forEach((line, index) => line.addEventListener("click", () => choose(index)));
  onKeys(listing, { ArrowDown: move(1), ArrowUp: move(-1), Home: () => choose(0), End: () => choose(lines.length) });
  return choose;
}

// ---- Objects

function setUpObjects() {
  const nodes = all(document, "[data-choice]");
  const articles = all(document, "#objects article");
  const figures = articles.map((article) => all(article, "figure"));
  const abis = all(document, "#abis input");
  let chosen = indexOfLargest(figures.map((drawn) => drawn[0].querySelectorAll("rect").length));
  const show = () => {
    nodes.forEach((node, index) => node.setAttribute("aria-pressed", String(index === chosen)));
    articles.forEach((article, index) => (article.hidden = index !== chosen));
    figures[chosen]?.forEach((figure, index) => {
      figure.hidden = !abis[index].matches(":checked");
      all(byId("abis"), "small")[index].textContent = figure.dataset.size ?? "";
    });
  };
  const topDown = [...nodes].sort((one, other) => Number(one.getAttribute("y")) - Number(other.getAttribute("y")));
  nodes.forEach((node, index) => {
    node.addEventListener("focus", () => {
      chosen = index;
      show();
    });
    const move = (/** @type {number} */ distance) => () => topDown[topDown.indexOf(node) + distance]?.focus();
    const turn = (/** @type {number} */ distance) => () =>
      abis.at((abis.findIndex((abi) => abi.matches(":checked")) + distance) % abis.length)?.click();
    onKeys(node, { ArrowDown: move(1), ArrowUp: move(-1), ArrowRight: turn(1), ArrowLeft: turn(-1) });
  });
  abis.forEach((abi) => abi.addEventListener("change", show));
  show();
}

// ---- The trace

/**
 * @param {Trace} trace
 * @param {SourceFile[]} files
 */
function setUpTrace(trace, files) {
  /** @type {TraceEvent[]} */
  const events = [...trace.events, { event: "end", text: trace.ending }];
  const steps = events.flatMap((event, index) => (wording(event) ? [index] : []));
  const source = listFiles(byId("traced-source"), files);
  const slider = /** @type {HTMLInputElement} */ (byId("position"));
  const output = new TextEncoder().encode(trace.output);
  const lines = steps.map((index) => {
    const line = make("div", `line ${events[index].event}`, wording(events[index]));
    line.style.setProperty("--depth", String(Math.min(events[index].depth ?? 0, 12)));
    byId("events").append(line);
    return line;
  });
  const go = makeChoosable(byId("events"), lines, (step) => {
    const { file, line = 0, output: written } = events[steps[step]];
    const place = source[files.findIndex(({ name }) => name === file)]?.[line - 1];
    mark(byId("trace"), "current", place ? [lines[step], place] : [lines[step]]);
    reveal(place);
    slider.value = String(step);
    byId("count").textContent = `${step + 1} of ${steps.length}`;
    byId("object").replaceChildren(...drawObject(trace, events.slice(0, steps[step] + 1)));
    byId("output").textContent = new TextDecoder().decode(output.subarray(0, written));
    byId("output").scrollTop = byId("output").scrollHeight;
  });
  const back = () => go(slider.valueAsNumber - 1);
  const forward = () => go(slider.valueAsNumber + 1);
  slider.max = String(steps.length - 1);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  byId("back").addEventListener("click", back);
  byId("forward").addEventListener("click", forward);
  onKeys(byId("trace"), { ArrowLeft: back, ArrowRight: forward });
  go(0);
}

/**
 * The ends of constructions and destructions come without text. Only a whole object's is worth a step.
 * @param {TraceEvent} event
 */
function wording({ event, text, object, class: className, part }) {
  return text || (part === className ? `${object} is ${event === "constructed" ? "complete" : "gone"}` : "");
}

/**
 * The object that was last spoken of, as these events have left it.
 * @param {Trace} trace
 * @param {TraceEvent[]} past
 */
function drawObject({ classes, tables }, past) {
  const { object, class: className = "" } = past.findLast((event) => event.object && event.class) ?? {};
  const parts = classes.find(([name]) => name === className)?.[1];
  if (!object || !parts) return [];
  const own = past.filter((event) => event.object === object);

  const drawCell = (/** @type {Part} */ part) => {
    const cell = make("div", "cell", part.label);
    cell.dataset.offset = String(part.offset);
    const store = own.findLast((event) => event.event === "vptr" && event.offset === part.offset);
    if (!part.points_to || !store) return cell;
    const table = tables.find(({ symbol }) => symbol === store.vtable);
    cell.classList.toggle("changed", store === past.at(-1));
    cell.append(make("div", "target", `→ ${table?.title ?? store.vtable} [${store.index}]`));
    for (const entry of table?.entries.slice(store.index) ?? []) {
      if (entry.value) break;
      if (entry.text !== "null") cell.append(make("div", "slot", entry.text));
    }
    return cell;
  };
  /** @type {(part: Part, outer: string) => HTMLElement} */
  const drawSubobject = ({ label, offset, role, parts: inner = [] }, outer) => {
    const last = own.findLast((event) => STATE_AFTER[event.event] && event.part === label && event.offset === offset);
    // A base with a trivial constructor or destructor has no events, and follows the object around it.
    const state = outer === "gone" || (outer === "built" && !last) ? outer : (last && STATE_AFTER[last.event]) || "raw";
    const frame = make("div", `subobject ${state}`);
    frame.append(make("small", "", STATE_WORDS[state]), make("b", "", label), role ? ` ${role}` : "");
    for (const part of inner) {
      if (part.kind !== "padding") frame.append(part.kind === "base" ? drawSubobject(part, state) : drawCell(part));
    }
    return frame;
  };
  const whole = { kind: "base", label: className, offset: 0, parts };
  return [make("h3", "", object), drawSubobject(whole, own.some((event) => STATE_AFTER[event.event]) ? "" : "built")];
}

// ---- Helpers

/** @param {number[]} numbers */
function indexOfLargest(numbers) {
  return numbers.indexOf(numbers.reduce((largest, number) => Math.max(largest, number), 0));
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} className
 */
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * Moves a class name to these elements from all others under `root`.
 * @param {HTMLElement} root
 * @param {string} className
 * @param {HTMLElement[]} elements
 */
function mark(root, className, elements) {
  all(root, `.${className}`).forEach((element) => element.classList.remove(className));
  elements.forEach((element) => element.classList.add(className));
}

/**
 * Scrolls a line's listing, if the line is out of sight or at its edge.
 * @param {HTMLElement | undefined} line
 */
function reveal(line) {
  const listing = line?.parentElement;
  if (!line || !listing) return;
  const top = line.offsetTop - listing.scrollTop;
  if (top < 0 || top > listing.clientHeight - 3 * line.offsetHeight) {
    listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, (() => void) | undefined>} actions by the name of the key
 */
function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}

main();
