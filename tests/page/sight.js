// Functions that run in the page, and read the memory picture from its geometry, as an eye would.

/** Each arrow as `head → Node#1`, or with `↛` if it is drawn broken. */
export function arrows() {
  const canvas = document.getElementById("canvas").getBoundingClientRect();
  const scale = Number(document.getElementById("canvas").style.scale);
  const isNear = (one, other) => Math.abs(one - other) <= 2;
  const nameOf = (cell) => cell?.firstElementChild.querySelector(".label")?.textContent ?? "nothing";
  const cells = [...document.querySelectorAll("#canvas .cell")].map((cell) => {
    const [box, head] = [cell, cell.firstElementChild].map((element) => element.getBoundingClientRect());
    const [left, right] = [box.left, box.right].map((x) => (x - canvas.left) / scale);
    const [top, bottom] = [head.top, head.bottom].map((y) => (y - canvas.top) / scale);
    return { cell, left, right, top, bottom };
  });
  return [...document.querySelectorAll("#arrows .link")].map((link) => {
    const shaft = link.querySelector(".shaft");
    const [start, tip] = [0, shaft.getTotalLength()].map((length) => shaft.getPointAtLength(length));
    const holds = ({ left, right, top, bottom }, { x, y }) => left - 1 <= x && x <= right + 1 && top <= y && y <= bottom;
    const source = cells.findLast((box) => holds(box, start));
    const target = cells.findLast((box) =>
      box.cell.parentElement.matches(".strip")
        ? holds(box, { x: tip.x, y: tip.y - 10 })
        : (isNear(box.left, tip.x) || isNear(box.right, tip.x)) && box.top <= tip.y && tip.y <= box.bottom,
    );
    return `${nameOf(source?.cell)} ${link.matches(".dangling") ? "↛" : "→"} ${nameOf(target?.cell)}`;
  }).sort();
}

/** Goes through the whole run and back, and says what is wrong with any picture on the way. */
export function flaws() {
  const found = new Set();
  const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const canvas = document.getElementById("canvas");
  const look = (step) => {
    const [origin, scale] = [canvas.getBoundingClientRect(), Number(canvas.style.scale)];
    const blocks = [...canvas.querySelectorAll(".block")].map((block) => block.getBoundingClientRect());
    const isWithin = (start, length, end) => start < length * scale && length * scale < end;
    const holds = (box, { x, y }) => isWithin(box.left - origin.x, x, box.right - origin.x) && isWithin(box.top - origin.y, y, box.bottom - origin.y);
    const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    if (blocks.some((one, index) => blocks.slice(0, index).some((other) => overlap(one, other)))) found.add(`${step}: blocks overlap`);
    const shafts = [...canvas.querySelectorAll(".shaft")];
    if (shafts.length !== canvas.querySelectorAll(".dot").length) found.add(`${step}: a pointer has no arrow`);
    for (const shaft of shafts) {
      const points = Array.from({ length: 21 }, (_, index) => shaft.getPointAtLength((shaft.getTotalLength() * index) / 20));
      const isOwn = (box) => [-3, 3].some((slack) => [points[0], points[20]].some(({ x, y }) => holds(box, { x: x + slack, y })));
      if (blocks.some((box) => !isOwn(box) && points.some((point) => holds(box, point)))) found.add(`${step}: an arrow crosses a block`);
    }
    const sight = document.getElementById("picture").getBoundingClientRect();
    const marked = [...canvas.querySelectorAll(".changed, .concerned")];
    if (marked.length > 0 && !marked.some((cell) => overlap(cell.getBoundingClientRect(), sight))) found.add(`${step}: no change is in sight`);
    return `${canvas.textContent} ${marked.length} ${shafts.map((shaft) => shaft.getAttribute("d")).sort()}`;
  };
  const pictures = [];
  press("Home");
  for (let step = 0; step <= document.getElementById("position").max; ++step, press("ArrowRight")) pictures.push(look(step));
  for (let step = pictures.length - 1; step >= 0; --step, press("ArrowLeft")) {
    if (look(step) !== pictures[step]) found.add(`${step}: it looks different on the way back`);
  }
  return [...found];
}
