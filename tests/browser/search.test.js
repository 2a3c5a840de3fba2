import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { PUBLIC, SITE, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";
import { resultsOf, search } from "./searching.js";

async function openSearch(address, options) {
  const page = await open(address, options);
  await page.locator(".search-open").click();
  return page;
}

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

test("the script makes the terms that the index has", async () => {
  const rows = readFileSync(new URL("../search-terms.tsv", import.meta.url), "utf8").trim().split("\n").slice(1).map((row) => row.split("\t"));
  const script = readdirSync(`${PUBLIC}/assets/search`).find((name) => name.startsWith("terms."));
  const made = await (await open("en/")).evaluate(async ([address, rows]) => {
    const { wordsOf } = await import(address);
    const positionsOf = ({ parts, terms }) => parts.map((_, at) => terms.flatMap(([term, offset]) => (offset === at ? term : [])).join("/"));
    return rows.map(([text]) => [text, wordsOf(text).flatMap(positionsOf).join(" ")]);
  }, [`${SITE}assets/search/${script}`, rows]);
  assert.deepEqual(made, rows.map(([text, terms]) => [text, terms.normalize("NFD")]));
});

test("the excerpt marks the rare word of a query, and not all that begins like a short one", async () => {
  const page = await openSearch("en/");
  for (const [query, marked] of [["a Bouton", "bouton"], ["a", "a"]]) {
    const { results } = await search(page, query);
    const marks = new Set(results.flatMap((result) => result.marks).map((mark) => mark.toLowerCase().replace(/’s$/, "")));
    assert.deepEqual([...marks], [marked]);
  }
});

test("nonsense finds nothing, though a page has its beginning or a common word of the query", async () => {
  const page = await openSearch("en/");
  for (const query of ["theology", "aardvark", "heap zzyzx", "qwrt plmk", "unfibonacci", "NIM_NO_SUCH_THING", "?!", '"', '""']) {
    const { state, results } = await search(page, query);
    assert.deepEqual([state, results], ["none", []], query);
  }
  assert.equal((await search(page, "knaps")).state, "found");
});

test("nothing of the index is loaded until search is opened", async () => {
  const page = await open("en/nim/");
  await page.locator(".search-open:enabled").waitFor();
  const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /search[-/]/.test(name)).length);
  assert.equal(await loaded(), 0);
  await page.locator(".search-open").click();
  await search(page, "heap");
  assert.ok((await loaded()) > 0);
});

test("without JavaScript there is no search control", async () => {
  const page = await open("en/", { javaScriptEnabled: false });
  assert.equal(await page.locator(".search-open").count(), 1);
  assert.equal(await page.locator(".search-open:visible, .search:visible").count(), 0);
});

test("by keyboard: Escape closes and returns the focus, and the arrows reach a result", async () => {
  const page = await open("en/contact/");
  await page.locator(".search-open:enabled").press("Enter");
  assert.ok(await hasFocus(page.getByRole("searchbox")));
  await page.keyboard.type("knapsack");
  await page.locator(".search [data-state=found]").waitFor();
  await page.keyboard.press("Escape");
  assert.ok(await page.locator(".search").isHidden());
  assert.ok(await hasFocus(page.locator(".search-open")));
  for (const key of ["Space", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(`${SITE}en/knapsack/**`);
});

test("a typo is corrected and a missing word is named, and both are said", async () => {
  const page = await openSearch("en/");
  const { results } = await search(page, "knapsack table");
  for (const query of ["knapsakc table", "knapsack tabble", "napsack table", "nkapsack table"]) {
    assert.deepEqual(await search(page, query), { state: "found", said: `Showing results for “knapsack table”. Pages found: ${results.length}`, results }, query);
  }
  assert.match((await search(page, "Huffmna PREFXI")).said, /“Huffman PREFIX”/);
  await assertAccessible(page, ".search");
  const [first] = (await search(page, "Kraft inequality")).results;
  assert.deepEqual([first.address, first.missing], [`${SITE}en/huffman/#kraft`, "Not on this page: inequality"]);
  await assertAccessible(page, ".search");
});

test("a shortcut opens search anywhere on a page, and Escape leaves the page and the focus where they were", async () => {
  const page = await open("en/nim/");
  await page.locator(".search-open:enabled").waitFor();
  const link = page.locator("main a:visible").last();
  await link.focus();
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 1000);
  for (const key of ["/", "Control+k", "Meta+k"]) {
    await page.keyboard.press(key);
    assert.ok(await hasFocus(page.getByRole("searchbox")), key);
    await page.keyboard.press("Escape");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    assert.deepEqual([await page.evaluate(() => scrollY), await hasFocus(link)], [scrolled, true], key);
  }
});

test("typing after the arrows goes on in the box, and Enter there follows the first result of what was typed last", async () => {
  const page = await openSearch("en/");
  await search(page, "prefix");
  for (const key of ["ArrowDown", "Backspace", "ArrowDown", "x", "ArrowDown", "Space"]) await page.keyboard.press(key);
  assert.equal(await page.getByRole("searchbox").inputValue(), "prefix ");
  await page.getByRole("searchbox").fill("Bouton");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${SITE}en/nim/#red-columns`);
  assert.match(await page.locator("mark.search-word").first().textContent(), /^Bouton/);
});

test("a failure to load is said, and the next query tries again", async () => {
  const page = await open("en/");
  await page.route("**/search-index/en.json", (route) => route.fulfill({ body: "Sign in to this network" }));
  await page.locator(".search-open").click();
  await page.getByRole("status").filter({ hasText: "could not be loaded" }).waitFor();
  await page.unrouteAll();
  await page.getByRole("searchbox").fill("heap");
  await page.locator(".search [data-state=found]").waitFor();
});

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}: it fits 320 px in German, works by touch and passes axe`, async () => {
    const page = await open("de/", { width: 320, colorScheme, hasTouch: true });
    await page.locator(".search-open:enabled").waitFor();
    await assertNoSidewaysScroll(page);
    await assertAccessible(page, ".site-header");
    await page.locator(".search-open").tap();
    assert.equal((await search(page, "der")).state, "found");
    assert.equal(await page.locator(".search").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), 0);
    await assertAccessible(page, ".search");
    await page.locator(".search-close").tap();
    assert.ok(await page.locator(".search").isHidden());
  });
}

async function assertBackKeepsResults(from) {
  const page = await openSearch(from);
  const { results } = await search(page, "misère");
  const link = page.locator(".search li > a[href$='/nim/#misere-rule']");
  await link.click();
  await page.waitForURL(`${SITE}en/nim/#misere-rule`);
  await page.waitForFunction(() => !document.querySelector(".search").open && Math.abs(document.getElementById("misere-rule").getBoundingClientRect().top) < 130);
  await page.evaluate(() => void setTimeout(() => history.back()));
  await page.waitForFunction(() => document.activeElement.matches(".search li > a[href$='/nim/#misere-rule']"));
  return { page, results };
}

test("a result leads to its section, on this page or another, and Back brings the results again", async () => {
  for (const from of ["en/contact/", "en/nim/"]) {
    const { page, results } = await assertBackKeepsResults(from);
    assert.deepEqual([await page.getByRole("searchbox").inputValue(), await resultsOf(page)], ["misère", results]);
    await page.keyboard.press("Escape");
    await page.reload();
    await page.locator(".search-open:enabled").waitFor();
    assert.ok(await page.locator(".search").isHidden());
  }
});

test("a result on the same page keeps the query, where a card has its game", async () => {
  const page = await openSearch("en/nim/?kept=1");
  await search(page, "misère");
  await page.locator(".search li > a[href*='/nim/']").click();
  await page.waitForURL(`${SITE}en/nim/?kept=1#*`);
});
