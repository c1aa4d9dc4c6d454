import assert from "node:assert/strict";
import { testEverywhere, testPage } from "./harness.js";
import { program, save } from "./pages.js";
import { arrows, flaws } from "./sight.js";

const run = (name) => [program(`${name}.cpp`), "--run"];

/** A test of one of the classic pictures, which is also checked at every step, forwards and backwards. */
function testScene(title, name, check) {
  testPage(title, run(name), async (user) => {
    await check({ ...user, joined: () => user.page.evaluate(arrows) });
    assert.deepEqual(await user.page.evaluate(flaws), []);
  });
}

testEverywhere("a run is stepped through by line and by event", run("linked-list"), async ({ press, click, shown, inSight, checkAccessibility }) => {
  await press("l", "ArrowRight", "ArrowRight");
  assert.match(await inSight("#traced-source .current"), /for \(int value/);
  assert.match(await shown("#canvas .changed"), /^headNode\*null$/);
  await press("e", "ArrowRight");
  assert.match(await shown("#caption"), /new allocates 16 bytes for Node#1/);
  assert.match(await inSight(".heap .head"), /^Node#1raw memory/);
  assert.match(await shown("#traced-source .caller"), /push\(head, value\)/);
  await click("#forward");
  await checkAccessibility();
  await click("#traced-source .line", "delete second");
  await press("ArrowDown", "Enter");
  assert.match(await shown("#caption"), /^line 19runs nextstd::cout << head->value/);
  assert.equal(await shown("#output"), "");
  await press("End");
  assert.equal(await inSight("#output"), "10\n");
  assert.match(await shown("#caption"), /exited with status 0/);
});

testScene("a linked list", "linked-list", async ({ click, joined, shown }) => {
  await click("#traced-source .line", "head->next = second");
  assert.deepEqual(await joined(), ["head → Node#3", "next → Node#1", "next → Node#2", "second → Node#2"]);
  await click("#traced-source .line", "std::cout");
  assert.deepEqual((await joined()).filter((arrow) => arrow.startsWith("second")), ["second ↛ Node#2"]);
  assert.match(await shown(".block.freed > .head"), /^Node#2freed$/);
});

testScene("a shallow copy", "shallow-copy", async ({ press, click, joined, shown }) => {
  await click(`#traced-source [data-number="15"]`);
  assert.deepEqual(await joined(), ["cells → 0", "cells → 0"]);
  assert.equal(await shown(".strip .changed .datum"), "7");
  await click(`#traced-source [data-number="17"]`);
  assert.deepEqual(await joined(), ["cells ↛ 0"]);
  await press("End");
  assert.match(await shown("#traced-source .faulty"), /^ {4}std::cout/);
  assert.deepEqual(await joined(), ["cells ↛ 0"]);
});

testScene("a growing vector", "growing-vector", async ({ page, press, pressUntil, click, joined, shown }) => {
  await click("#traced-source .line", "jam");
  assert.equal(await shown(".heap .block"), "");
  await pressUntil("ArrowRight", "#caption", /move Order#2/);
  assert.match(await shown(".heap .changed > .head"), /Order#2moved from[^]*""[^]*Order#7[^]*"tea"|Order#7[^]*"tea"[^]*Order#2moved from/);
  await click(`#traced-source [data-number="16"]`);
  assert.deepEqual(await joined(), ["first ↛ [0]"]);
  await page.focus("#picture");
  await press("Tab", "Enter", "ArrowRight");
  assert.match(await shown(".container"), /size3capacity4/);
  assert.equal(await page.$eval(":focus", (button) => button.ariaLabel), "The inside of orders");
  assert.deepEqual(await joined(), ["data → [0]", "first → [0]"]);
});

testScene("a cycle of shared_ptr", "shared-cycle", async ({ page, click, joined, shown }) => {
  await click("#traced-source .line", "bob.reset");
  assert.deepEqual(await joined(), ["bob → Person#2", "partner → Person#1", "partner → Person#2", "watcher → Person#2"]);
  assert.equal(await shown(".heap .remark"), "2 owners\n1 owner");
  assert.equal(await page.$$eval(".heap .block", (blocks) => new Set(blocks.map((block) => block.offsetLeft)).size), 1);
  assert.equal(await shown("#next-fault"), "Go to the leak");
});

testScene("a virtual diamond under construction", "diamond", async ({ click, joined, shown }) => {
  await click("#traced-source .line", "dpi = 600");
  assert.equal(await shown(".base > .head"), "Printerbasealive\nScannerbasebeing built\nDevicevirtual basealive");
  assert.deepEqual(await joined(), ["this → Scanner", "vptr → [3]", "vptr → [3]", "vptr → [6]"]);
  assert.match(await shown(".vtable > .head"), /construction vtable for Scanner in Copier/);
});

testScene("a suspended coroutine", "coroutine", async ({ click, joined, shown }) => {
  await click("#traced-source .line", "std::cout");
  assert.deepEqual(await joined(), ["handle → squares()#1"]);
  assert.match(await shown(".heap .block"), /suspended at line 25promisepromise_type#1currentint1countint3iint1$/);
  assert.match(await shown("#traced-source .suspended"), /co_yield/);
});

const ring = save("ring.cpp", `struct Node { Node* next; };
int main() {
    Node *first = new Node, *last = first;
    for (int i = 0; i < 8; ++i) last = last->next = new Node;
    last->next = first;
}`);
testPage("a long list goes on in further rows", [ring, "--run"], async ({ page, click, inSight }) => {
  await click("#traced-source .line", "last->next = first");
  if (page.viewport().width > 800) assert.equal((await inSight(".heap .block")).split("\n").length, 9);
  assert.deepEqual(await page.evaluate(flaws), []);
});

testPage("a picture fills the window on request", run("linked-list"), async ({ page, press, click, inSight }) => {
  await click("#traced-source .line", "delete second");
  const [joined, width] = [await page.evaluate(arrows), () => page.$eval(".heap .block", (block) => block.getBoundingClientRect().width)];
  const before = await width();
  await press("z");
  assert.equal((await inSight("#canvas .block")).split("\n").length, 4);
  assert.equal((await width()) > before, page.viewport().width > 800);
  assert.deepEqual(await page.$eval("#picture", (pane) => [pane.scrollWidth - pane.clientWidth, pane.scrollHeight - pane.clientHeight]), [0, 0]);
  assert.deepEqual(await page.evaluate(arrows), joined);
  assert.deepEqual(await page.evaluate(flaws), []);
});

const tables = save("tables.cpp", `#include <map>
int seen[1000] = {4, 5}, grid[2][2] = {{1, 2}, {3, 4}};
int main() {
    std::map<char, int> ages{{'a', 7}};
    int &corner = grid[1][1], *cursor = seen + 10;
    return 0;
}`);
testPage("arrays and maps take little room", [tables, "--run"], async ({ click, shown, checkAccessibility }) => {
  await click("#traced-source .line", "return");
  assert.equal(await shown(".static .more"), "and 89 the same\n900 more");
  assert.equal(await shown(".row .datum"), "1\n2\n3\n4\n'a'\n7");
  assert.equal(await shown(".remark"), "4\nat [10]");
  await checkAccessibility();
});

const padded = save("padded.cpp", "struct S { char c; int n; };\nS s{'A', 258};\nint main() {}");
testPage("bytes stand beside their parts", [padded, "--run"], async ({ press, shown, checkAccessibility }) => {
  await press("b");
  assert.equal(await shown(".static .block .cell"), "+041cchar'A'\n+100 00 00padding\n+402 01 00 00nint258");
  await checkAccessibility();
});

testPage("a crash is the last step, with all the output", run("crash"), async ({ press, shown, inSight, checkAccessibility }) => {
  await press("f");
  assert.match(await shown("#caption"), /'p', which is null/);
  await press("f");
  assert.match(await inSight("#traced-source .faulty"), /p->value/);
  assert.match(await shown("#caption"), /which is null.*SIGSEGV/);
  assert.match(await shown("#output"), /walking the list\nvalue 1\nvalue 2\nvalue $/);
  await checkAccessibility();
});

const talkative = save("talkative.cpp", `#include <cstdio>\nint main() {${"\n".repeat(50)}std::puts("${"a\\n".repeat(9)}"); throw 1;\n}`);
testPage("output that takes room does not hide the line", [talkative, "--run"], async ({ press, shown, inSight }) => {
  await press("End");
  assert.match(await inSight("#traced-source .faulty"), /throw 1/);
  assert.match(await shown("#caption"), /nothing catches the int.*SIGABRT \(aborted\)\.$/);
});

const long = save("long.cpp", `struct Node { int n; Node* next; };
int main(int, char** arguments) {
    Node* head = nullptr;
    for (int i = 0; i < 150; ++i) head = new Node{i, head};
    for (int i = 0; i < 20000; ++i)
        ++head->n;
    return *arguments[1] - 'x';
}`);
testPage("a long run and a large heap say what is left out", [long, "--run", "--", "x"], async ({ press, click, shown }) => {
  assert.match(await shown(".advice"), /cut: \d+ steps/);
  await press("End", "ArrowLeft", "ArrowLeft");
  await click("#traced-source .line", "return");
  assert.match(await shown(".heap .block"), /^Node#150nint20149/);
  assert.equal(await shown(".heap .more"), "50 blocks not drawn");
  await click("summary", "Input");
  assert.equal(await shown("#input"), "argv[1] x\n");
});
