// The tabs, the theme and the table of keys.

import { recall, remember } from "script/address.js";
import { all, byId } from "script/dom.js";
import { describe, listen } from "script/keys.js";

/**
 * @import {Binding} from "script/keys.js"
 * @typedef {{bindings: Binding[], enter: () => void}} View `enter` takes the focus, when the view comes into sight
 */

/**
 * @param {Record<string, () => View | undefined>} makers by the id of the panel. Each is called when that is first shown.
 * @param {string} first the panel to show, unless the address names one
 */
export function showViews(makers, first) {
  const names = Object.keys(makers);
  /** @type {Map<string, View | undefined>} */
  const views = new Map();
  let shown = names.find((name) => name === recall("view")) ?? first;

  const show = (/** @type {string} */ chosen) => {
    for (const name of names) {
      byId(`${name}-tab`).ariaSelected = String(name === chosen);
      byId(name).hidden = name !== chosen;
    }
    shown = chosen;
    remember("view", chosen);
    if (!views.has(chosen)) views.set(chosen, makers[chosen]());
    byId(`${chosen}-tab`).focus();
    views.get(chosen)?.enter();
  };
  const showKeys = () => {
    all(byId("keys"), "table")[0].replaceChildren(...bindings().map(describe));
    /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
  };
  /** @returns {Binding[]} */
  const bindings = () => [
    ...(views.get(shown)?.bindings ?? []),
    { help: "Choose a view", keys: Object.fromEntries(names.map((name, index) => [index + 1, () => show(name)])) },
    { help: "Light or dark", keys: { t: switchTheme } },
    { help: "These keys", keys: { "?": showKeys } },
  ];

  names.forEach((name) => byId(`${name}-tab`).addEventListener("click", () => show(name)));
  byId("help").addEventListener("click", showKeys);
  byId("theme").addEventListener("click", switchTheme);
  listen(bindings);
  setTheme(recall("theme") ?? "");
  show(shown);
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((recall("theme") ?? system) === "dark" ? "light" : "dark");
}

/** @param {string} theme the system's, if it is empty */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}
