// Times the steps of pages of `glassc explain --run`, from the key to the finished layout, in each browser.
// Prints a line for each page and browser: its name, the number of steps, and the median and slowest step in ms.

import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { BROWSERS, openTab, SIZES } from "../tests/page/browsers.js";

/** Runs in the page: some steps forward and back at each of several places in the run. */
async function timeSteps() {
  const slider = document.getElementById("position");
  const times = [];
  for (const share of [0, 0.25, 0.5, 0.75, 0.98]) {
    slider.value = Math.floor(slider.max * share);
    slider.dispatchEvent(new Event("input"));
    for (const key of [...Array(20).fill("ArrowRight"), ...Array(20).fill("ArrowLeft")]) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      // A task that is posted from an animation frame runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
  }
  times.sort((one, other) => one - other);
  return [Number(slider.max) + 1, times[times.length / 2], times.at(-1)];
}

for (const browser of BROWSERS) {
  const tab = await openTab(browser);
  await tab.setViewport(SIZES.desktop);
  for (const page of process.argv.slice(2)) {
    await tab.goto(pathToFileURL(page).href);
    console.log(`${basename(page, ".html")}/${browser}`, ...(await tab.evaluate(timeSteps)));
  }
  await tab.browser().close();
}
