// The script of the page of `glassc explain`. A user's text enters the document only as `textContent`.

import { codeView } from "script/code.js";
import { readCode, readRun } from "script/data.js";
import { showViews } from "script/frame.js";
import { memoryView } from "script/memory/view.js";
import { objectsView } from "script/objects.js";
import { symbolsView } from "script/symbols.js";

const code = readCode();
const run = readRun();
const makers = {
  code: () => codeView(code),
  objects: objectsView,
  symbols: symbolsView,
  memory: () => run && memoryView(run, code.files),
};
showViews(makers, run ? "memory" : "code");
