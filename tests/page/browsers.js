// The browsers and window sizes in which the page is tested and timed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export const SIZES = { desktop: { width: 1280, height: 720 }, phone: { width: 390, height: 780 } };

export const BROWSERS = ["chromium", "firefox"];

/** The page must work offline, and the browser has nothing to ask anyone. */
const OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"];

/** What ends a browser that hangs. A busy machine needs more than Puppeteer's half minute to start one. */
const PATIENCE_MS = 300_000;

export async function openTab(name) {
  // Chromium's sandbox does not start under root, which CI may be.
  const options =
    name === "firefox"
      ? { browser: "firefox", executablePath: onPath("firefox-esr", "firefox"), extraPrefsFirefox: { "network.dns.disabled": true } }
      : { executablePath: onPath("chromium", "google-chrome"), args: [...OFFLINE, ...(process.getuid() ? [] : ["--no-sandbox"])] };
  const browser = await puppeteer.launch({ ...options, timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS });
  const tab = await browser.newPage();
  tab.setDefaultTimeout(PATIENCE_MS);
  return tab;
}

function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}
