// The list of mangled names.

import { all, byId } from "script/dom.js";
import { search } from "script/search.js";

/** @returns {import("script/frame.js").View | undefined} */
export function symbolsView() {
  const symbols = all(byId("symbols"), ".symbol");
  if (symbols.length === 0) return undefined;
  const enter = () => byId("symbol-list").focus();
  const filter = (/** @type {number[] | undefined} */ found) => {
    const shown = new Set(found ?? symbols.keys());
    symbols.forEach((symbol, index) => (symbol.hidden = !shown.has(index)));
  };
  const names = all(byId("symbols"), ".symbol h2").map((heading) => heading.textContent);
  return { enter, bindings: [search("symbol-search", names, filter, enter)] };
}
