// Opens pages in each browser at each size.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { BROWSERS, openTab, SIZES } from "./browsers.js";
import { explain } from "./pages.js";

/** By browser. */
const tabs = {};

after(() => Promise.all(Object.values(tabs).map((tab) => tab.browser().close())));

/** A test in each browser at each size. */
export function testEverywhere(name, commandLine, check) {
  BROWSERS.forEach((browser) => Object.keys(SIZES).forEach((size) => testIn(browser, size, name, commandLine, check)));
}

/** A test in each browser and at each size, in half the time. */
export function testPage(name, commandLine, check) {
  Object.keys(SIZES).forEach((size, index) => testIn(BROWSERS[index], size, name, commandLine, check));
}

/** The page must also raise no error, ask for nothing but itself, and fit the window's width. */
function testIn(browser, size, name, commandLine, check) {
  test(`${name} (${browser}, ${size})`, async (context) => {
    const [url, page, seen] = [explain(commandLine), (tabs[browser] ??= await openTab(browser)), []];
    await page.goto("about:blank");
    const listeners = Object.entries({
      request: (request) => request.url().startsWith("data:") || request.url().startsWith(url) || seen.push(request.url()),
      pageerror: (error) => seen.push(error.message),
      console: (message) => seen.push(message.text()),
    });
    listeners.forEach(([event, listener]) => page.on(event, listener));
    context.after(() => listeners.forEach(([event, listener]) => page.off(event, listener)));
    await page.setViewport(SIZES[size]);
    await page.goto(url);
    await check(user(page));
    assert.deepEqual(seen, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SIZES[size].width);
  });
}

/** What a reader can do and see. */
function user(page) {
  /** Each of `keys` may be `Shift+Enter`. */
  const press = async (...keys) => {
    for (const chord of keys) {
      const [key, ...held] = chord.split("+").reverse();
      for (const modifier of held) await page.keyboard.down(modifier);
      await page.keyboard.press(key);
      for (const modifier of held) await page.keyboard.up(modifier);
    }
  };
  /** The text of what is displayed, an element to a line. */
  const shown = (selector) =>
    page.evaluate((selector) => {
      return [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility()).map((it) => it.textContent).join("\n");
    }, selector);
  /** The same for what no scrolling hides, even in part. */
  const inSight = (selector) =>
    page.evaluate((selector) => {
      const isInSight = (element) => {
        const box = element.getBoundingClientRect();
        for (let pane = element.parentElement; pane; pane = pane.parentElement) {
          const { left, top, right, bottom } = pane.getBoundingClientRect();
          const isOutside = box.left < left - 1 || box.top < top - 1 || box.right > right + 1 || box.bottom > bottom + 1;
          if (isOutside && (getComputedStyle(pane).overflow === "auto" || pane === document.body)) return false;
        }
        return true;
      };
      const found = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility() && isInSight(it));
      return found.map((it) => it.textContent).join("\n");
    }, selector);
  const click = async (selector, text = "") => {
    const find = (selector, text) => [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && it.textContent.includes(text));
    await (await page.evaluateHandle(find, selector, text)).click();
  };
  /** Presses a key until the text of an element matches. */
  const pressUntil = async (key, selector, pattern) => {
    for (let count = 0; !pattern.test(await shown(selector)); ++count) {
      assert.ok(count < 200, `${selector} never shows ${pattern}`);
      await press(key);
    }
  };
  /** Waits until the address holds some text, since the page writes it at intervals. */
  const reload = async (text) => {
    await page.waitForFunction((text) => location.hash.includes(text), { polling: 20 }, text);
    await page.reload();
  };
  /** In both themes. */
  const checkAccessibility = async () => {
    await page.evaluate(axe.source);
    for (let theme = 0; theme < 2; ++theme) {
      const audit = async () => {
        document.getElementById("theme").click();
        const { violations } = await globalThis.axe.run({ resultTypes: ["violations"], preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
      };
      assert.deepEqual(await page.evaluate(audit), []);
    }
  };
  return { page, press, pressUntil, click, shown, inSight, reload, checkAccessibility };
}
