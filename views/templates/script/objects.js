// The inheritance graph, and the chosen class under the chosen ABIs.

import { recall, recallIndex, remember, rememberIndex } from "script/address.js";
import { all, byId, clamp, indexOfLargest, marker, reveal } from "script/dom.js";
import { panning } from "script/keys.js";
import { search } from "script/search.js";

/** @returns {import("script/frame.js").View | undefined} */
export function objectsView() {
  const articles = all(byId("objects"), "article");
  if (articles.length === 0) return undefined;
  const [graph] = all(byId("graph"), ".scrolls");
  const nodes = all(graph, ".node");
  const choices = nodes.slice(0, articles.length);
  const boxes = /** @type {HTMLInputElement[]} */ (all(byId("abis"), "input"));
  const [markRelated, markFound, markDiffering] = [marker("related"), marker("found"), marker("differs")];
  const topDown = [...choices.keys()].sort((one, other) => heightOf(nodes[one]) - heightOf(nodes[other]));
  /** The classes that the arrow keys go through. */
  let candidates = topDown;
  let chosen = recallIndex("class", articles.length) ?? indexOfLargest(articles.map((it) => all(it, "figure:first-child rect").length));
  /** In the order in which they were chosen. */
  let abis = [...new Set(recall("abi")?.split(" "))].map((name) => boxes.findIndex((box) => box.value === name)).filter((index) => index >= 0);

  /** @param {number} index */
  function chooseClass(index) {
    chosen = index;
    rememberIndex("class", chosen);
    choices.forEach((node, at) => {
      node.setAttribute("aria-pressed", String(at === chosen));
      node.tabIndex = at === chosen ? 0 : -1;
      articles[at].hidden = at !== chosen;
    });
    const edges = all(graph, ".edge").filter((edge) => endsOf(edge).includes(chosen));
    const relatives = edges.flatMap(endsOf).map((end) => nodes[end]);
    edges.forEach((edge) => edge.parentNode?.append(edge));
    markRelated([...edges, ...relatives]);
    reveal(graph, [nodes[chosen], ...relatives]);
    chooseAbis(abis.length > 0 ? abis : [0]);
  }

  /** @param {number[]} indices */
  function chooseAbis(indices) {
    if (indices.length > 0) abis = indices;
    remember("abi", abis.map((index) => boxes[index].value).join(" "));
    const figures = all(articles[chosen], "figure");
    figures.forEach((figure, index) => {
      boxes[index].checked = abis.includes(index);
      boxes[index].nextElementSibling?.replaceChildren(figure.dataset.size ?? "");
      figure.hidden = !abis.includes(index);
    });
    figures[0].parentElement?.classList.toggle("comparing", abis.length > 1);
    const first = Math.min(...abis);
    const known = new Set(all(figures[first], "[data-key]").map((part) => part.dataset.key));
    const differing = figures.map((figure) => all(figure, "[data-key]").filter((part) => known.size > 0 && !known.has(part.dataset.key)));
    markDiffering(differing.flat());
    all(articles[chosen], ".difference").forEach((note, index) => {
      note.textContent = differing[index].length > 0 ? `A red edge marks what differs from ${boxes[first].value}.` : "";
    });
    reveal(byId("abis"), [boxes[abis[abis.length - 1]].labels?.[0]]);
  }

  const enter = () => nodes[chosen].focus({ preventScroll: true });
  const move = (/** @type {number} */ distance) => () => {
    chooseClass(candidates[clamp(candidates.indexOf(chosen) + distance, 0, candidates.length - 1)]);
    if (!document.activeElement?.matches("[type=search]")) enter();
  };
  /** Exchanges the ABI that was chosen last, so that the others can be compared with each in turn. */
  const turn = (/** @type {number} */ distance) => () => {
    const kept = abis.slice(0, -1);
    const free = [...boxes.keys()].filter((index) => !kept.includes(index));
    chooseAbis([...kept, free[(free.indexOf(abis[kept.length]) + distance + free.length) % free.length]]);
  };
  const find = (/** @type {number[] | undefined} */ found = []) => {
    markFound(found.map((index) => nodes[index]));
    candidates = found.length > 0 ? topDown.filter((index) => found.includes(index)) : topDown;
    if (found.length > 0) chooseClass(found[indexOfLargest(found.map((index) => -names[index].length))]);
  };

  const names = choices.map((node) => node.textContent);
  choices.forEach((node, index) => {
    node.setAttribute("role", "button");
    node.addEventListener("click", () => chooseClass(index));
  });
  boxes.forEach((box, index) =>
    box.addEventListener("change", () => chooseAbis(box.checked ? [...abis, index] : abis.filter((abi) => abi !== index))),
  );
  chooseClass(chosen);
  return {
    enter,
    bindings: [
      { help: "Choose a class", keys: { ArrowUp: move(-1), ArrowDown: move(1), Home: move(-Infinity), End: move(Infinity) } },
      { help: "Choose an ABI. Tick several to see them side by side", keys: { ArrowLeft: turn(-1), ArrowRight: turn(1) } },
      search("class-search", names, find, enter),
      panning(() => [byId("classes"), ...all(articles[chosen], ".sheet")]),
    ],
  };
}

/** @param {Element} node */
function heightOf(node) {
  return Number(node.getAttribute("y"));
}

/** @param {HTMLElement} edge */
function endsOf(edge) {
  return (edge.dataset.key ?? "").split(" ").map(Number);
}
