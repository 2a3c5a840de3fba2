// Search on sites made for the purpose, under `proofpress serve`: other scripts, missing pages, an index in parts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, browser } from "./harness.js";
import { serve } from "./own-site.js";
import { search } from "./searching.js";

/** Serves pages, given by their paths in content/, and gives a function that opens search in a language. */
async function searchable(languages, pages) {
  const files = Object.entries(pages).map(([file, text]) => [`content/${file}`, text]);
  const address = await serve(languages, Object.fromEntries(files), { search: true });
  return async (language) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 800 } });
    await page.goto(`${address}${language}/`);
    await page.locator(".search-open").click();
    return page;
  };
}

const placeOf = ({ address }) => address.replace(/^http:\/\/[^/]*\//, "");

/** For each language a sentence, and queries with the words that each must mark in it. */
const SPELLINGS = {
  en: ["Call readFile or read_to_string in C++ by e-mail.", { "c++": "C++", file: "readFile", read_to_string: "read_to_string", email: "e-mail" }],
  de: ["Das Rucksack&shy;problem ist groß.", { Problem: "Rucksack\u00adproblem", Rucksackproblem: "Rucksack\u00adproblem", GROSS: "groß" }],
  fr: ["Ce jeu a mille\u00a0ou 1\u202f092 coups.", { jeux: "jeu", 1092: "1\u202f092", "1 092": "1\u202f092", "1.092": "1\u202f092" }],
  es: ["Un método voraz, dos veces.", { voraces: "voraz", vez: "veces" }],
  tr: ["Işık ve İkili.", { ışık: "Işık", IŞIK: "Işık", ikili: "İkili" }],
  el: ["Ένας σωρός.", { ΣΩΡΟΣ: "σωρός" }],
  fa: ["من کتاب می\u200cخواهم ۴۲", { "می\u200cخواهم": "می\u200cخواهم", میخواهم: "می\u200cخواهم", كتاب: "کتاب", 42: "۴۲" }],
  ja: ["山の石と、石の山でゲームをする。", { 石の山: "石の山", げーむ: "ゲーム", ｹﾞｰﾑ: "ゲーム" }],
};

test("case, script variants and joined words are folded alike in the index and the query", async () => {
  const pages = Object.entries(SPELLINGS).flatMap(([language, [sentence]]) => [
    [`${language}/index.md`, `# ${language}\n\nCats count cards: c, cc, ${language}.\n`],
    [`${language}/words.md`, `# W${language}\n\nX${language}.\n\n## S${language} {#there}\n\n${sentence}\n`],
  ]);
  const openSearch = await searchable(Object.keys(SPELLINGS), Object.fromEntries(pages));
  for (const [language, [, queries]] of Object.entries(SPELLINGS)) {
    const page = await openSearch(language);
    for (const [query, marked] of Object.entries(queries)) {
      const { results } = await search(page, query);
      assert.deepEqual(results.map((result) => [placeOf(result), result.marks]), [[`${language}/words/#there`, [marked]]], query);
    }
    await page.close();
  }
});

test("a language that lacks a page finds the source's, by the source's rules and marked so", async () => {
  const openSearch = await searchable(["en", "de", "fr"], {
    "en/index.md": "# Home\n\nWinning at Nim.\n",
    "en/rules.md": "# Rules\n\nRead on.\n\n## Ending\n\nWho wins Nim?\n",
    "de/index.md": "# Start\n\nBei Nim gewinnen.\n",
  });
  const german = await openSearch("de");
  const found = async (page, query) => (await search(page, query)).results.map((result) => [placeOf(result), result.language]);
  assert.deepEqual(await found(german, "nim"), [["de/", undefined], ["de/rules/#ending", "Englisch"]]);
  await assertAccessible(german, ".search");
  assert.deepEqual(await found(german, "winning"), [["de/rules/#ending", "Englisch"]]);
  assert.deepEqual(await found(german, "gewinnt"), [["de/", undefined]]);
  assert.equal(await german.locator("html").getAttribute("lang"), "de");
  assert.deepEqual((await found(await openSearch("fr"), "winning")).sort(), [["fr/", "anglais"], ["fr/rules/#ending", "anglais"]]);
});

test("an index in parts finds the pages of every part, and no others", async () => {
  const names = [..."abcdefghijklmnopq"];
  const pageOf = (name) => [`en/${name}.md`, `# Page\n\nThe heaps of zq${name}${name}x.\n\n${"🎲".repeat(1 << 16)}\n`];
  const openSearch = await searchable(["en"], Object.fromEntries([["en/index.md", "# The theology\n"], ...names.map(pageOf)]));
  const page = await openSearch("en");
  const entry = await (await page.request.get(new URL("../pagefind/pagefind-entry.json", page.url()).href)).json();
  assert.equal(Object.keys(entry.languages).length, 2);
  assert.equal((await search(page, "heap")).said, `Pages found: ${names.length}`);
  assert.equal((await search(page, "theology")).said, "Pages found: 1");
  for (const name of names.slice(0, 6)) {
    assert.deepEqual((await search(page, `heap zq${name}${name}x`)).results.map(placeOf), [`en/${name}/`]);
  }
});

test("a piece of the index that does not load is said, and the next query tries again", async () => {
  const page = await (await searchable(["en"], { "en/index.md": "# Home\n\nHeaps.\n" }))("en");
  for (const fail of [(route) => route.fulfill({ status: 503 }), (route) => route.abort()]) {
    await page.route("**/*.pf_index", fail);
    assert.equal((await search(page, "heap")).state, "failed");
    await page.unrouteAll();
  }
  assert.equal((await search(page, "heap")).state, "found");
});

test("markup in a page stays text, and many results come a few at a time and stay on Back", async () => {
  const text = "<img src=x> &amp; <b>tag</b>";
  const pageOf = (_, number) => [`en/p${number}.md`, `# \`<i>A</i>\`\n\n## \`<u>\` {#u}\n\n\`${text}\`\n`];
  const page = await (await searchable(["en"], Object.fromEntries([["en/index.md", "# Home\n"], ...Array.from({ length: 11 }, pageOf)])))("en");
  const { said, results } = await search(page, "tag");
  assert.deepEqual([said, results.length, results[0].title, results[0].excerpt], ["Pages found: 11", 8, "<i>A</i>", text]);
  assert.equal(await page.locator(".search :is(img, b, i, u)").count(), 0);
  await page.locator(".search-more").click();
  await page.locator(".search-more").waitFor({ state: "hidden" });
  assert.equal(await page.locator(".search li").count(), 11);
  await page.locator(".search li:nth-child(9) a:focus").click();
  await page.waitForURL("**/#u");
  await page.goBack();
  await page.locator(".search li:nth-child(9) a:focus").waitFor();
  assert.equal(await page.locator(".search li").count(), 11);
});
