// Draws the classic pictures into a folder, as slides: `npm run slides -- FOLDER`.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openTab, SIZES } from "./browsers.js";
import { explain, program } from "./pages.js";

/** By program: the text of the caption that each slide stops at, one after the other. */
const SLIDES = {
  "linked-list": ["delete second"],
  "shallow-copy": ["std::cout"],
  "growing-vector": ["jam", "move Order#2"],
  "shared-cycle": ["with 'ann'"],
  diamond: ["vptr of Copier#1::Scanner", "vptr of Copier#1::Device"],
  coroutine: ["i = 2", "std::cout"],
};

/** Runs in the page. */
function stepTo(text) {
  const [caption, forward] = ["caption", "forward"].map((id) => document.getElementById(id));
  while (!caption.textContent.includes(text)) {
    if (forward.ariaDisabled === "true") throw new Error(`no caption has ${text}`);
    forward.click();
  }
}

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
const tab = await openTab("chromium");
await tab.setViewport(SIZES.desktop);
for (const [name, stops] of Object.entries(SLIDES)) {
  await tab.goto(`${explain([program(`${name}.cpp`), "--run"])}#show=filling`);
  for (const text of stops) await tab.evaluate(stepTo, text);
  await tab.evaluate(() => document.activeElement.blur());
  await (await tab.$("#stage")).screenshot({ path: join(folder, `${name}.png`) });
}
await tab.browser().close();
