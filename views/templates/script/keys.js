// The keyboard. Keys act wherever the focus is, unless the control that has it needs them.

import { make } from "script/dom.js";

/** @typedef {{help: string, keys: Record<string, (() => void) | undefined>}} Binding */

/** @type {Record<string, string | undefined>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", PageUp: "Page Up", PageDown: "Page Down" };
const PAN_PIXELS = 80;

/** @param {() => Binding[]} bindings those that hold at the moment */
export function listen(bindings) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || isForControl(event)) return;
    const key = event.shiftKey && event.key.length > 1 ? `Shift ${event.key}` : event.key;
    const action = bindings().find(({ keys }) => Object.hasOwn(keys, key))?.keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  if (target.matches("[type=search]")) return !isVertical && key !== "Enter";
  if (target.matches("select, pre, #reason, #caption")) return isVertical;
  return target.closest("dialog[open]") !== null || (key === "Enter" && target.matches("button, summary"));
}

/**
 * @param {() => HTMLElement[]} panes
 * @returns {Binding}
 */
export function panning(panes) {
  const pan = (/** @type {number} */ across, /** @type {number} */ down) => () =>
    panes().forEach((pane) => pane.scrollBy(across * PAN_PIXELS, down * PAN_PIXELS));
  return {
    help: "Scroll the picture",
    keys: { "Shift ArrowLeft": pan(-1, 0), "Shift ArrowRight": pan(1, 0), "Shift ArrowUp": pan(0, -1), "Shift ArrowDown": pan(0, 1) },
  };
}

/**
 * A row of the table of keys.
 * @param {Binding} binding
 */
export function describe({ help, keys }) {
  const caps = Object.keys(keys).map((key) => make("kbd", "", key.replace(/\w+$/, (name) => KEY_CAPS[name] ?? name)));
  return make("tr", "", make("td", "", ...caps), make("td", "", help));
}
