// What holds for every page of the site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { LANGUAGES, PREFIX, PUBLIC, SITE, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";

const MODULES = ["nim/", "alpha-beta/", "huffman/", "knapsack/", "wythoff/", "kayles/"];

for (const language of LANGUAGES) {
  test(`every ${language} page fits 320 pixels and passes axe in both themes`, async () => {
    for (const name of ["", "contact/", ...MODULES]) {
      const page = await open(`${language}/${name}`, { width: 320, reducedMotion: "reduce" });
      await assertNoSidewaysScroll(page);
      await page.evaluate(() => document.querySelectorAll("main details").forEach((details) => (details.open = true)));
      await assertNoSidewaysScroll(page);
      await assertAccessible(page);
      await page.setViewportSize({ width: 1280, height: 800 });
      await page.emulateMedia({ colorScheme: "dark" });
      await assertNoSidewaysScroll(page);
      await assertAccessible(page);
      await page.close();
    }
  });
}

test("the root page and the 404 page pass axe in both themes", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open("404.html", { width: 320, colorScheme });
    await assertAccessible(page);
    await assertNoSidewaysScroll(page);
    await page.route("**/choose-language.*", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
    await page.goto(SITE);
    assert.equal(await page.getByRole("link").count(), LANGUAGES.length);
    await assertAccessible(page);
  }
});

test("the root page picks the reader's language, or the first", async () => {
  for (const [locale, expected] of [["uk-UA", "uk"], ["de-CH", "de"], ["ja", "en"]]) {
    const page = await open("en/contact/", { locale });
    await page.goto(SITE, { waitUntil: "commit" });
    await page.waitForURL(`${SITE}${expected}/`);
  }
});

test("the switcher names each language in itself and stays on the page", async () => {
  const page = await open("de/huffman/", { width: 320 });
  await page.locator(".switcher summary").press("Enter");
  const names = ["English", "Deutsch", "Русский", "Українська", "Français", "Español", "Italiano", "Polski"];
  assert.deepEqual(await page.locator(".switcher a").allTextContents(), names);
  await assertNoSidewaysScroll(page);
  await assertAccessible(page, "header");
  await page.getByRole("link", { name: "Polski" }).click();
  await page.waitForURL(`${SITE}pl/huffman/`);
});

test("a module page with all that it loads is under 100 KB gzipped, the maths font aside", async () => {
  for (const address of MODULES.flatMap((name) => [`en/${name}`, `ru/${name}`, `uk/${name}`])) {
    const page = await open(address);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname));
    const files = [`${address}index.html`, ...loaded.filter((file) => !file.endsWith(".woff2")).map((file) => file.slice(PREFIX.length))];
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(PUBLIC, file))).length, 0);
    assert.ok(files.length > 3 && bytes < 100_000, `${address}: ${bytes} bytes in ${files.length} files`);
    await page.close();
  }
});

test("figures follow the theme, and print is dark on white without the navigation", async () => {
  const page = await open("en/nim/", { colorScheme: "dark" });
  const ink = () => page.locator("figure text.ink").first().evaluate((text) => Number(getComputedStyle(text).fill.match(/\d+/)[0]));
  assert.ok((await ink()) > 200);
  await page.emulateMedia({ media: "print" });
  assert.ok((await ink()) < 60);
  assert.equal(await page.locator(".site-tools").isVisible(), false);
});
