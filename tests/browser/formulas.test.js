// Braces, lines and arrows are drawn as wide as what they span.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNoSidewaysScroll, browser } from "./harness.js";
import { serve } from "./own-site.js";

const COMMANDS = ["underbrace", "overbrace", "overline", "underline", "overrightarrow", "xrightarrow", "xleftarrow", "xmapsto", "xleftrightarrow"];
// What they span is invisible, so all the ink is their own.
const formulas = COMMANDS.map((command) => `$$\\${command}{\\phantom{${"a+".repeat(15)}a}}$$`);
const site = await serve(["en"], { "content/en/a.md": `# A\n\n${formulas.join("\n\n")}\n\nIn a line, $\\overline{a+b}$.\n` });

/** Runs in the page. Returns the share of a picture's columns in which a pixel is dark. */
async function inkedShare(bytes) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  const columns = new Set();
  for (let pixel = 0; pixel < width * height; pixel++) if (data[4 * pixel] < 190) columns.add(pixel % width);
  return columns.size / width;
}

for (const forcedColors of ["none", "active"]) {
  test(`wide braces, lines and arrows are whole and make nothing scroll, with forced colours ${forcedColors}`, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 1200 }, forcedColors });
    await page.goto(`${site}en/a/`);
    await page.evaluate(() => document.fonts.ready);
    for (const [index, command] of COMMANDS.entries()) {
      const formula = page.locator(".formula").nth(index);
      const { x, width } = await formula.locator("mphantom").first().boundingBox();
      const picture = await page.screenshot({ clip: { ...(await formula.boundingBox()), x, width } });
      assert.ok((await page.evaluate(inkedShare, [...picture])) > 0.95, command);
      assert.equal(await formula.evaluate((element) => element.scrollWidth - element.clientWidth), 0, command);
    }
    await assertNoSidewaysScroll(page);
  });
}
