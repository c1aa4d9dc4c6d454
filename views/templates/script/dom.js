// Finding, making, marking and revealing elements.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Gives an element these children, and leaves those alone that it has, so that they need no new layout.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  [...parent.children].forEach((child) => wanted.has(child) || child.remove());
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Returns a function that moves a class name to the elements that it is given.
 * @param {string} className
 */
export function marker(className) {
  /** @type {(Element | undefined)[]} */
  let marked = [];
  return (/** @type {(Element | undefined)[]} */ elements) => {
    const kept = new Set(elements);
    marked.forEach((element) => kept.has(element) || element?.classList.remove(className));
    marked = elements;
    marked.forEach((element) => element?.classList.toggle(className, true));
  };
}

const SIGHT_MARGIN = 24;

/**
 * Scrolls as little as brings the elements into sight. Where not all fit, the earlier ones win.
 * @param {HTMLElement} pane
 * @param {(Element | undefined)[]} elements
 */
export function reveal(pane, elements) {
  const sight = pane.getBoundingClientRect();
  const boxes = elements.flatMap((element) => element?.getBoundingClientRect() ?? []);
  const across = shift(boxes.map((box) => [box.left - sight.left, box.right - sight.left]), pane.clientWidth);
  const down = shift(boxes.map((box) => [box.top - sight.top, box.bottom - sight.top]), pane.clientHeight);
  pane.scrollBy(across, down);
}

/**
 * @param {number[][]} stretches each with its start and end
 * @param {number} room
 */
function shift(stretches, room) {
  let [least, most] = [-Infinity, Infinity];
  for (const margin of [0, Math.min(SIGHT_MARGIN, room / 4)]) {
    for (const [start, end] of stretches) {
      const [from, to] = [Math.min(end + margin - room, start), start - margin];
      if (Math.max(least, from) <= Math.min(most, to)) [least, most] = [Math.max(least, from), Math.min(most, to)];
    }
  }
  return clamp(0, least, most);
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

/** @param {number[]} numbers */
export function indexOfLargest(numbers) {
  return numbers.reduce((best, number, index) => (number > numbers[best] ? index : best), 0);
}

/**
 * `1 line`, `2 lines`
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
