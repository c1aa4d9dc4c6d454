import assert from "node:assert/strict";
import { testEverywhere } from "./harness.js";
import { program } from "./pages.js";

testEverywhere("symbols are found and taken apart", [program("symbols.cpp")], async ({ page, press, shown, checkAccessibility }) => {
  const groupsOf = async (name) => {
    await press("/");
    await page.keyboard.type(name);
    await press("Enter");
    return (await shown(".group")).replaceAll(/\n +/g, " ").replaceAll(/ +$/gm, "");
  };
  await press("3");
  assert.match(await groupsOf("int (*)[3]"), /^parameter 1 Ppointer to A3_array of 3 iint$/m);
  assert.match(await groupsOf("len<"), /^parameter 1 Rreference to Aarray of length T0_template parameter N _of Kconst T_template parameter T$/m);
  assert.match(await groupsOf("twice"), /^return type DTdecltype of ploperator\+ fp_parameter 1 fp_parameter 1 Eend$/m);
  assert.match(await groupsOf("_ZTch"), /Tccovariant thunk hn16_adjust this by -16 h16_adjust the result by 16$/m);
  assert.match(await groupsOf("operator<("), /^parameter 1 Rreference to Kconst S_Grid again$/m);
  await checkAccessibility();
});
