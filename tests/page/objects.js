import assert from "node:assert/strict";
import { testEverywhere, testPage } from "./harness.js";
import { example, program } from "./pages.js";

testEverywhere("the keyboard chooses a class, and ABIs side by side", [example("5-construction.cpp")], async ({ page, press, shown, checkAccessibility }) => {
  await press("2");
  assert.match(await shown("figure"), /struct Pump\s+size 56, .*\(itanium\)/);
  await press("ArrowRight");
  assert.match(await shown("figure"), /Visual C\+\+[^]*\(msvc-x86\)[^]*vbptr/);
  await press("ArrowDown");
  assert.match(await shown("figure"), /struct Valve\s.*\(msvc-x86\)/);
  await press("Tab", " ");
  assert.match(await shown("figcaption"), /^itanium .*\nmsvc-x86 .*differs from itanium/);
  assert.match(await shown(".differs"), /^vbptr/m);
  const tops = await page.$$eval("article:not([hidden]) figure:not([hidden])", (figures) => figures.map((it) => it.offsetTop));
  assert.equal(tops[0] === tops[1], page.viewport().width > 800);
  await checkAccessibility();
});

testPage("among thirty classes one is found, legible, with its edges", [program("thirty-classes.cpp")], async ({ page, press, shown, inSight }) => {
  await press("2", "/");
  await page.keyboard.type("tableview");
  await press("Enter");
  assert.equal(await inSight(".node:focus"), "gui::TableView");
  assert.deepEqual(new Set((await shown(".node.related")).split("\n")), new Set(["gui::ListView", "gui::Serializable", "gui::TableView"]));
  assert.equal(await page.$$eval(".edge.related", (edges) => new Set(edges.map((edge) => edge.dataset.key)).size), 2);
  const scales = (drawings) => drawings.filter((it) => it.checkVisibility()).map((it) => it.getScreenCTM().a);
  assert.deepEqual(await page.$$eval("#graph svg, article:not([hidden]) svg", scales), [1, 1]);
  assert.doesNotMatch(await inSight("figure text"), /overrides/);
  await press("Shift+ArrowDown");
  for (let count = 0; count < 16 && !(await inSight("figure text")).includes("overrides"); ++count) await press("Shift+ArrowRight");
  assert.match(await inSight("figure text"), /overrides/);
});

testPage("two local classes of one name have two pictures", [program("two-local-classes.cpp")], async ({ press, shown }) => {
  await press("2", "End");
  assert.match(await shown("article"), /double x[^]*two-local-classes.cpp:6/);
  await press("ArrowUp");
  assert.match(await shown("article"), /int a[^]*two-local-classes.cpp:5/);
});

testPage("a closure is a class", [example("lessons/closures.cpp")], async ({ press, shown }) => {
  await press("2", "End");
  assert.match(await shown("article"), /closure .*lambda[^]*passed .*[^]*noexcept/);
});
