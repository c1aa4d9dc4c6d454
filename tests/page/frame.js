import assert from "node:assert/strict";
import { testPage } from "./harness.js";
import { example, save } from "./pages.js";

const diamond = [example("5-construction.cpp"), "--run"];

testPage("a reload keeps view, class, ABI, step and theme", diamond, async ({ page, press, shown, reload }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await press("ArrowRight", "ArrowRight", "2", "End", "ArrowRight", "t");
  const figure = await shown("figure");
  await reload("theme=dark");
  assert.equal(await shown("figure"), figure);
  assert.equal(await paper(), "rgb(20, 24, 31)");
  await press("4");
  assert.match(await shown("#count"), /^3 of/);
});

testPage("keys work after a click, and are listed", diamond, async ({ press, click, shown }) => {
  await click("h1");
  await press("ArrowRight");
  await click("#theme");
  await press("ArrowRight");
  assert.match(await shown("#count"), /^3 of/);
  await click("[role=tab]", "Objects");
  await click("figcaption");
  await press("ArrowRight", "?");
  assert.match(await shown("figcaption"), /^msvc-x86/);
  assert.match(await shown("#keys tr"), /^↑↓HomeEndChoose a class$/m);
  await press("Escape", "ArrowLeft");
  assert.match(await shown("figcaption"), /^itanium/);
});

testPage("Tab reaches every control of every view", diamond, async ({ page, press }) => {
  const visit = () => {
    globalThis.unvisited.delete(document.activeElement);
    return [...globalThis.unvisited].map((control) => control.outerText || control.id || control.tagName);
  };
  for (const view of ["1", "2", "3", "4"]) {
    await page.evaluate(() => document.activeElement.blur());
    await press(view);
    await page.evaluate(() => {
      const controls = [...document.querySelectorAll("button:not([role=tab]), input, select, summary, .listing")];
      globalThis.unvisited = new Set(controls.filter((control) => control.checkVisibility()));
      document.querySelector("[role=tab][aria-selected=true]").focus();
    });
    for (let count = 0; count < 40 && (await page.evaluate(visit)).length > 0; ++count) await press("Tab");
    assert.deepEqual(await page.evaluate(visit), []);
  }
});

const markup = "</div></script><img src=x onerror=console.log(1)><!-- &amp;";
const marked = `#include <cstdio>
#include <string>
template <class T> struct b { b() { std::puts("${markup}"); } };
int main() { std::string text = "<img src=x>"; b<int> it; }`;
testPage("markup stays text", [save("<img>.cpp", marked), "--run"], async ({ page, press, shown }) => {
  await press("End");
  assert.equal(await shown("#output"), `${markup}\n`);
  await press("1");
  assert.ok((await shown("#source")).includes(markup) && (await shown("#lowered")).includes(markup));
  await press("2", "3");
  assert.equal(await page.$("img, int"), null);
});

const gbk = save("gbk.cpp", Buffer.from("// \xb6\xd4\xcf\xf3\nint main() {}", "latin1"));
testPage("a file that is not UTF-8 names the flag, and empty views say why", [gbk], async ({ press, shown }) => {
  assert.match(await shown("#advice"), /-finput-charset=GBK/);
  for (const [key, why] of [["2", /no class/], ["3", /No name/], ["4", /--run/]]) {
    await press(key);
    assert.match(await shown(".empty"), why);
  }
});
testPage("with the flag its text is shown", [gbk, "-finput-charset=GBK"], async ({ shown }) => {
  assert.match(await shown("#source"), /对象/);
  assert.equal(await shown("#advice"), "");
});
