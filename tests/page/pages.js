// Makes pages with `glassc explain`. It needs a debug build of glassc, or another in `GLASSC_BINARY`.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const glassc = process.env.GLASSC_BINARY ?? join(process.env.CARGO_TARGET_DIR ?? join(repository, "target"), "debug/glassc");
const scratch = mkdtempSync(join(tmpdir(), "glassc-page-"));
/** By command line. */
const pages = new Map();

process.on("exit", () => rmSync(scratch, { recursive: true }));

export const program = (name) => join(repository, "tests/page/programs", name);
export const example = (name) => join(repository, "examples", name);

export function save(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Returns the page's address. */
export function explain(commandLine) {
  const key = commandLine.join(" ");
  if (!pages.has(key)) {
    const file = join(scratch, `${pages.size}.html`);
    execFileSync(glassc, ["explain", "-o", file, ...commandLine], { stdio: "pipe" });
    pages.set(key, pathToFileURL(file).href);
  }
  return pages.get(key);
}
