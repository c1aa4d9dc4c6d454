import assert from "node:assert/strict";
import { example, testEverywhere } from "./harness.js";

testEverywhere("a run is stepped through", [example("5-construction.cpp"), "--run"], async ({ press, pressUntil, shown, checkAccessibility }) => {
  await pressUntil("ArrowRight", "#caption", /vptr/);
  await checkAccessibility();
  await press("End");
  assert.match(await shown("#caption"), /exited with status 0/);
});
