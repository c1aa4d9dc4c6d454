import assert from "node:assert/strict";
import { testEverywhere, testPage } from "./harness.js";
import { example, program, save } from "./pages.js";

const diamond = [example("5-construction.cpp")];
const wrapped = [program("wrapped-statements.cpp")];

testEverywhere("lines are linked both ways, with their reasons", diamond, async ({ press, click, shown, inSight, checkAccessibility }) => {
  await click("#source .line", "valve.open();");
  assert.match(await inSight("#lowered .linked"), /vptr\[\d\]\.function/);
  await press("ArrowDown");
  assert.match(await inSight("#lowered .linked"), /printf/);
  await click("#lowered .line", "Part__ctor(&this->Part, 3)");
  assert.match(await inSight("#source .linked"), /Pump\(\) : Part\(3\)/);
  assert.match(await shown("#reason"), /only the most derived class/);
  await checkAccessibility();
});

testPage("the later lines of a statement lead to its C", wrapped, async ({ click, shown }) => {
  const cases = [
    [16, /A__ctor/], [34, /if \(k > 0/], [38, /return .*\(b, 3, 4\)/], [41, /int r = k \+/], [51, /} while/], [53, /for \(int i/],
  ];
  for (const [line, lowered] of cases) {
    await click(`#source [data-number="${line}"]`);
    assert.match(await shown("#lowered .linked"), lowered);
    assert.match(await shown("#reason"), /carries on line \d+, which became \d+ line/);
  }
  await click(`#source [data-number="31"]`);
  assert.match(await shown("#reason"), /became no line of C/);
});

testPage("the keyboard keeps its place, and reaches all of a line's C", wrapped, async ({ page, press, click, shown, inSight }) => {
  await click(`#source [data-number="15"]`);
  await press("ArrowRight", "ArrowDown");
  assert.equal(await inSight("#lowered .current"), "void A__ctor(struct A *this)");
  await press("ArrowLeft");
  const unseen = new Set((await shown("#lowered .linked")).split("\n"));
  for (let place = 0; place < 3; ++place) {
    await press("Enter");
    (await inSight("#lowered .linked")).split("\n").forEach((line) => unseen.delete(line));
  }
  assert.deepEqual([...unseen], []);
  const cutOff = (panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).map((pane) => pane.id);
  assert.deepEqual(await page.$$eval("#source, #lowered, #reason", cutOff), []);
});

testPage("a header of constants is listed", [program("header-of-constants/main.cpp")], async ({ click, shown, inSight }) => {
  assert.match(await shown(".file"), /config\.h$/m);
  await click("#lowered .line", "double fee");
  assert.equal(await inSight("#source .linked"), "static double fee = 0.5;");
});

const literals = save("literals.cpp", `const char* a = R"x(one " /* )"\ntwo)x"; int b = 1'000; auto c = u8'"'; // d \\\ne`);
testPage("raw strings and digit separators are coloured", [literals], async ({ shown }) => {
  assert.equal(await shown("#source .literal"), `R"x(one " /* )"\ntwo)x"\n1'000\nu8'"'`);
  assert.equal(await shown("#source .comment"), "// d \\\ne");
});

const sources = [program("two-sources/main.cpp"), program("two-sources/shape.cpp"), "-I", program("two-sources/include")];
testPage("several sources share one listing", sources, async ({ click, shown, inSight }) => {
  assert.match(await shown(".file"), /^.*main.cpp\n.*shape.h\n.*shape.cpp$/);
  await click("#lowered .line", "return s * this->w_");
  assert.match(await inSight("#source .linked"), /^int Shape::area\(int s\)/);
});
