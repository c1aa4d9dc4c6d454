// The reader's choices, kept after the `#` of the page's address, so that a reload or a link finds them again.

/** Browsers refuse a page that changes its address much more often. */
const PAUSE_MS = 150;

const choices = new URLSearchParams(location.hash.slice(1));
let isPausing = false;

/** @param {string} name */
export function recall(name) {
  return choices.get(name) ?? undefined;
}

/**
 * @param {string} name
 * @param {number} count of the things to choose from
 */
export function recallIndex(name, count) {
  const index = Number.parseInt(recall(name) ?? "") - 1;
  return index >= 0 && index < count ? index : undefined;
}

/**
 * @param {string} name
 * @param {string} value nothing, if it is empty
 */
export function remember(name, value) {
  if (value) choices.set(name, value);
  else choices.delete(name);
  if (!isPausing) write();
}

/**
 * @param {string} name
 * @param {number} index
 */
export function rememberIndex(name, index) {
  remember(name, String(index + 1));
}

function write() {
  isPausing = location.hash.slice(1) !== String(choices);
  if (!isPausing) return;
  history.replaceState(null, "", `#${choices}`);
  setTimeout(write, PAUSE_MS);
}

// Only the reader changes the address in a way that raises this event.
addEventListener("hashchange", () => location.reload());
