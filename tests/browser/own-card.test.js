// A site's own card, in examples/compressors. PROOFPRESS names the program (default: the release build).

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { preview } from "./own-site.js";
import { REPOSITORY } from "./paths.js";

const EXAMPLE = `${REPOSITORY}examples/compressors/`;

test("a site's own card draws its state in the page's language", async () => {
  const address = await preview(EXAMPLE);
  const page = await browser.newPage({ viewport: { width: 320, height: 800 } });
  await page.goto(`${address}de/speed/`);
  const card = page.locator("[data-card][data-ready]");

  const results = JSON.parse(readFileSync(`${EXAMPLE}results/quick.json`, "utf8")).results.sort((a, b) => a.mean - b.mean);
  const { format } = new Intl.NumberFormat("de", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  for (const chosen of results.toReversed()) {
    const { tool } = chosen.parameters;
    await card.getByRole("radio", { name: tool, exact: true }).check();
    const ratios = results.map(({ mean }) => format(mean / chosen.mean));
    assert.deepEqual(await card.locator("[data-ratio]").allTextContents(), ratios);
    assert.equal(await card.getByRole("status").textContent(), `Die Zeit von ${tool} ist die Einheit.`);
  }
  await assertAccessible(page, "main");
  await assertNoSidewaysScroll(page);
});
