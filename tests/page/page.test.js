// Drives the page of `glassc explain` in headless Chromium. It needs a debug build of glassc.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const glassc = join(process.env.CARGO_TARGET_DIR ?? join(repository, "target"), "debug/glassc");
const diamond = join(repository, "examples/5-construction.cpp");
const scratch = mkdtempSync(join(tmpdir(), "glassc-page-"));
// Chromium's sandbox does not start under root, which CI may be.
const browser = await puppeteer.launch({ executablePath: "/usr/bin/chromium", args: process.getuid() ? [] : ["--no-sandbox"] });

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

function save(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** A test of one page, which must also raise no error and ask for nothing but itself. */
function testPage(name, commandLine, check) {
  test(name, async () => {
    const file = join(scratch, "page.html");
    execFileSync(glassc, ["explain", ...commandLine, "-o", file], { stdio: "pipe" });
    const page = await browser.newPage();
    const seen = [];
    page.on("request", (request) => request.url().startsWith("data:") || seen.push(request.url()));
    page.on("pageerror", (error) => seen.push(error.message));
    page.on("console", (message) => seen.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    const shown = (selector) =>
      page.$$eval(selector, (found) => found.filter((it) => it.checkVisibility()).map((it) => it.textContent).join("\n"));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const choose = (selector, text) =>
      page.$$eval(selector, (found, text) => found.find((it) => it.textContent.includes(text)).click(), text);
    await check({ page, shown, press, choose });
    assert.deepEqual(seen, [pathToFileURL(file).href]);
    await page.close();
  });
}

testPage("lines are linked both ways, with their reasons", [diamond], async ({ shown, press, choose }) => {
  await choose("#source .line", "valve.open();");
  assert.match(await shown("#lowered .linked"), /vptr\[\d\]\.function/);
  await press("ArrowDown");
  assert.match(await shown("#lowered .linked"), /printf/);
  await choose("#lowered .line", "Part__ctor(&this->Part, 3)");
  assert.match(await shown("#source .linked"), /Pump\(\) : Part\(3\)/);
  assert.match(await shown("#reason"), /only the most derived class/);
});

testPage("the keyboard switches class and ABI", [diamond], async ({ shown, press }) => {
  await press("2");
  assert.match(await shown("figure"), /struct Pump\s+size 56, .*\(itanium\)/);
  await press("ArrowRight");
  assert.match(await shown("figure"), /\(msvc-x86\)[^]*vbptr/);
  await press("ArrowDown");
  assert.match(await shown("figure"), /struct Valve\s.*\(msvc-x86\)/);
});

testPage("symbols are taken apart", [diamond], async ({ shown, press }) => {
  await press("3");
  assert.match(await shown(".piece"), /^hn16_adjust by -16$/m);
});

testPage("stepping shows the vptrs change, and change back", [diamond, "--run"], async ({ shown, press, choose }) => {
  await press("4");
  assert.equal(await shown(".target"), "");
  await choose("#events .vptr", "");
  assert.match(await shown(".target"), /^→ vtable for Part \[2\]$/);
  await press("ArrowLeft");
  assert.equal(await shown(".target"), "");
  await choose("#events .line", "Pump::open");
  assert.match(await shown(".target"), /^(→ vtable for Pump \[\d+\]\n?){3}$/);
  await press("End");
  assert.match(await shown("#object > .gone > small"), /destroyed/);
});

const endless = save("long.cpp", "struct A { A() {} ~A() {} };\nint main() { for (int i = 0; i < 9000; ++i) A a; }");
testPage("a long trace says that it is cut", [endless, "--run"], async ({ shown, press }) => {
  await press("4");
  assert.match(await shown("#events .end"), /cut after \d+ events/);
});

const markup = "</div></script><img src=x onerror=console.log(1)><!-- &amp;";
const program = `#include <cstdio>\ntemplate <class T> struct b { b() { std::puts("${markup}"); } };\nint main() { b<int> it; }`;
testPage("markup stays text", [save("<img>.cpp", program), "--run"], async ({ page, shown, press }) => {
  assert.ok((await shown("#source")).includes(markup) && (await shown("#lowered")).includes(markup));
  await press("4", "End");
  assert.equal(await shown("#output"), `${markup}\n`);
  assert.equal(await page.$("img, int"), null);
});

const gbk = save("gbk.cpp", Buffer.from("// \xb6\xd4\xcf\xf3\nint main() {}", "latin1"));
testPage("a file that is not UTF-8 names the flag", [gbk], async ({ shown }) => {
  assert.match(await shown("#advice"), /-finput-charset=GBK/);
});
testPage("with the flag its text is shown", [gbk, "-finput-charset=GBK"], async ({ shown }) => {
  assert.match(await shown("#source"), /对象/);
  assert.equal(await shown("#advice"), "");
});

testPage("the theme follows the system until it is switched", [diamond], async ({ page }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  assert.equal(await paper(), "rgb(20, 24, 31)");
  await page.click("#theme");
  assert.equal(await paper(), "rgb(255, 255, 255)");
});
