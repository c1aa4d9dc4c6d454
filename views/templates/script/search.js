// A field that finds things by name.

import { inputById } from "script/dom.js";

/** @import {Binding} from "script/keys.js" */

/**
 * @param {string} id of the field, which an `<output>` follows
 * @param {string[]} names
 * @param {(found: number[] | undefined) => void} onSearch gets the names that hold the text, unless there is no text
 * @param {() => void} leave
 * @returns {Binding}
 */
export function search(id, names, onSearch, leave) {
  const field = inputById(id);
  field.addEventListener("input", () => {
    const text = field.value.trim().toLowerCase();
    const found = text ? names.flatMap((name, index) => (name.toLowerCase().includes(text) ? [index] : [])) : undefined;
    field.nextElementSibling?.replaceChildren(found ? `${found.length} of ${names.length}` : "");
    onSearch(found);
  });
  const enter = () => {
    field.focus();
    field.select();
  };
  return { help: "Find by name, and leave the field", keys: { "/": enter, Enter: leave } };
}
