// A site whose source language is at the root: redirects, the language menu, the 404 page and search.

import assert from "node:assert/strict";
import { test } from "node:test";

import { browser } from "./harness.js";
import { serve } from "./own-site.js";

const address = await serve([], {
  "content/site.toml": `title = "Test"\nbase_url = "https://example.org/"\nlanguages = ["en", "de"]\nsource_at_root = true
[redirects]\n"old/" = "setup.md#on-linux"\n"plain/" = "setup.md"\n`,
  "content/en/index.md": "# Home\n",
  "content/en/setup.md": "# Setup\n\nPenguins.\n\n## On Linux\n",
  "content/de/setup.md": "# Start\n\nPinguine.\n\n## Unter Linux\n",
  "content/en/walrus.md": "# Walrus\n",
});

test("a redirect keeps the reader's query, and their section unless it names its own", async () => {
  const page = await browser.newPage();
  for (const [from, to] of [
    ["old/?a=1#gone", "setup/?a=1#on-linux"],
    ["de/old/", "de/setup/#unter-linux"],
    ["plain/#on-linux", "setup/#on-linux"],
  ]) {
    await page.goto(address + from, { waitUntil: "commit" });
    await page.waitForURL(address + to);
  }
});

test("the root is a page for every reader, and the menu leads between the languages", async () => {
  const page = await browser.newPage({ locale: "de" });
  await page.goto(address);
  for (const [name, path] of [["Deutsch", "de/"], ["English", ""]]) {
    await page.locator(".switcher summary").click();
    await page.locator(".switcher").getByRole("link", { name }).click();
    await page.waitForURL(address + path);
  }
});

test("the 404 page is in the language of the address", async () => {
  const page = await browser.newPage();
  for (const [path, language] of [["de/none/", "de"], ["none/", "en"], ["deep/", "en"]]) {
    await page.goto(address + path);
    assert.equal(await page.locator("html").getAttribute("lang"), language);
  }
});

test("search leads to the reader's language, for an untranslated page too", async () => {
  const page = await browser.newPage();
  for (const [home, word, found] of [["", "linux", "setup/"], ["de/", "linux", "de/setup/"], ["de/", "walrus", "de/walrus/"]]) {
    await page.goto(address + home);
    await page.locator(".search-open").click();
    await page.keyboard.type(word);
    await page.locator("dialog ol a").first().waitFor();
    const pages = await page.locator("dialog ol a").evaluateAll((links) => links.map((link) => link.pathname));
    assert.deepEqual([...new Set(pages)], [`/${found}`]);
  }
});
