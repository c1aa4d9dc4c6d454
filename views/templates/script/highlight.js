// Colours for C and C++.

import { make } from "script/dom.js";

const KEYWORDS = new Set(
  `alignas alignof asm auto bool break case catch char char8_t char16_t char32_t class co_await co_return co_yield
  concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else
  enum explicit export extern false final float for friend goto if inline int long mutable namespace new noexcept
  nullptr operator override private protected public reinterpret_cast requires return short signed sizeof static
  static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename union
  unsigned using virtual void volatile wchar_t while
  NULL ON_THROW CLEANUP TRY CATCH CATCH_ALL NOEXCEPT HAS_LANDING_PADS`.split(/\s+/),
);

const COMMENT = /\/\/(?:\\\n|.)*|\/\*[^]*?(?:\*\/|$)/.source;
const RAW_STRING = /R"(?<delimiter>[^\s()\\]{0,16})\([^]*?(?:\)\k<delimiter>"|$)/.source;
const QUOTED = /"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/.source;
const NUMBER = /\.?\d(?:[eEpP][+-]|'?\w|\.)*/.source;
const TOKEN = new RegExp(
  `(?<comment>${COMMENT})|(?<literal>(?:u8|[uUL])?(?:${RAW_STRING}|${QUOTED})|${NUMBER})|(?<directive>#[ \\t]*\\w+)|(?<unbroken>->)|\\w+`,
  "g",
);

/**
 * Returns an element for each line.
 * @param {string} text
 */
export function highlight(text) {
  const lines = [make("div", "line")];
  const add = (/** @type {string} */ piece, /** @type {string} */ kind) =>
    piece.split("\n").forEach((row, index) => {
      if (index > 0) lines.push(make("div", "line"));
      if (row) lines[lines.length - 1].append(kind ? make("span", kind, row) : row);
    });
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const isKeyword = groups.directive || KEYWORDS.has(token);
    const kind = isKeyword ? "keyword" : ["comment", "literal", "unbroken"].find((name) => groups[name]);
    if (!kind) continue;
    add(text.slice(end, index), "");
    add(token, kind);
    end = index + token.length;
  }
  add(text.slice(end), "");
  for (const line of lines) {
    const indent = line.textContent.replaceAll("\t", "    ").search(/\S/);
    if (indent > 0) line.style.setProperty("--indent", String(indent));
  }
  return lines;
}

/**
 * Whether a line holds more than comments.
 * @param {HTMLElement} line
 */
export function hasCode(line) {
  return [...line.childNodes].some((node) => !(node instanceof Element && node.matches(".comment")) && node.textContent?.trim());
}
