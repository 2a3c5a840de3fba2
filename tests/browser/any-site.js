// What holds for every page of documentation, on the built site that PROOFPRESS_PUBLIC names.
// PROOFPRESS_PAGES, a regular expression, picks among the pages' files.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PUBLIC, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";

const isWanted = (file) => file.endsWith(".html") && new RegExp(process.env.PROOFPRESS_PAGES ?? "").test(file);
const hasSidebar = (file) => readFileSync(path.join(PUBLIC, file), "utf8").includes('<body class="with-sidebar');
const files = readdirSync(PUBLIC, { recursive: true }).filter(isWanted).filter(hasSidebar).sort();
assert.ok(files.length > 0, `${PUBLIC} has no such page of documentation`);

/** Runs in the page. Finds the text that is neither shown nor in a block that the reader can unfold. A claim's links back are no text. */
function lostText() {
  const parts = [...document.querySelectorAll(".prose :is(p, li, pre, td, h2, h3)")];
  return parts.filter((part) => !part.checkVisibility() && !part.closest("details:not([open]), [hidden], .cited, .print-copy, .print-copy + *")).map((part) => part.outerHTML.slice(0, 100));
}

for (const file of files) {
  test(`${file} passes axe, fits a phone in both directions, and is whole in print and without scripts`, async () => {
    const page = await open(file, { width: 320, hasTouch: true, reducedMotion: "reduce" });
    await page.evaluate(() => document.querySelectorAll("main details").forEach((details) => (details.open = true)));
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);

    await page.evaluate(() => document.querySelectorAll("html, article").forEach((part) => (part.dir = part.dir === "rtl" ? "ltr" : "rtl")));
    for (const width of [320, 960, 1216]) {
      await page.setViewportSize({ width, height: 800 });
      await assertNoSidewaysScroll(page);
    }
    await page.emulateMedia({ colorScheme: "dark" });
    await assertAccessible(page);

    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await page.evaluate(lostText), []);
    assert.equal(await page.locator(":is(.sidebar, .sections, .contents, .site-tools):visible").count(), 0);

    const plain = await open(file, { width: 320, javaScriptEnabled: false });
    await assertNoSidewaysScroll(plain);
    assert.deepEqual(await plain.evaluate(lostText), []);
    await plain.locator(".sidebar-open").click();
    assert.ok(await plain.locator(".sidebar li a:visible").count());
  });
}
