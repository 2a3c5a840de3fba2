// Search on sites made for the purpose, under `proofpress serve`: other scripts, missing pages, names from code, tabs.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, browser } from "./harness.js";
import { scratchFolder, serve } from "./own-site.js";
import { search } from "./searching.js";

/** Serves pages, given by their paths in content/, and gives a function that opens search in a language. */
async function searchable(languages, pages, site) {
  const files = Object.entries(pages).map(([file, text]) => [`content/${file}`, text]);
  const address = await serve(languages, Object.fromEntries(files), { search: true, site });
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
  en: ["Call readFile or read_to_string in C++ v3.12.1 by e-mail 🚀", { "3.12.1": "v3.12.1", "🚀": "🚀", to_string: "read_to_string", "c++": "C++", file: "readFile", read_to_string: "read_to_string", email: "e-mail" }],
  de: ["Das Rucksack&shy;problem ist groß.", { Problem: "Rucksack\u00adproblem", Rucksackproblem: "Rucksack\u00adproblem", GROSS: "groß" }],
  fr: ["Ce jeu a mille\u00a0ou 1\u202f092 coups.", { jeux: "jeu", 1092: "1\u202f092", "1 092": "1\u202f092", "1.092": "1\u202f092" }],
  es: ["Un método voraz, dos veces.", { voraces: "voraz", vez: "veces" }],
  cs: ["Tři hromádky a jedna řada.", { hromádka: "hromádky", rady: "řada" }],
  zh: ["先声明请求体，再读取。", { 请求体: "请求体", 声明读取: ["声明", "读取"], 如何读取: "读取" }],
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
      assert.deepEqual(results.map((result) => [placeOf(result), result.marks]), [[`${language}/words/#there`, [marked].flat()]], query);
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

test("an index in many files finds the words of each, and a phrase of very common ones", async () => {
  const names = [..."abcdefghijklmnopq"];
  const rare = (name) => Array.from({ length: 150 }, (_, number) => `${name}${number}`).join(" ");
  const pageOf = (name) => [`en/${name}.md`, `# Page\n\nThe heaps of zq${name}${name}x. ${rare(name)}\n\n${"tick tock then ".repeat(300)}${name === "k" ? "tock tick" : ""}\n`];
  const page = await (await searchable(["en"], Object.fromEntries([["en/index.md", "# The theology\n"], ...names.map(pageOf)])))("en");
  const fetched = new Set();
  page.on("request", (request) => fetched.add(request.url()));
  const count = (kind) => [...fetched].filter((address) => address.includes(`/search-index/${kind}/`)).length;
  assert.equal((await search(page, "heap")).said, `Pages found: ${names.length}`);
  assert.equal((await search(page, "tock tick")).said, `Pages found: ${names.length}`);
  assert.equal(count("positions"), 0);
  assert.deepEqual((await search(page, '"tock tick"')).results.map(placeOf), ["en/k/"]);
  for (const name of names.slice(0, 6)) {
    assert.deepEqual((await search(page, `heap zq${name}${name}x ${name}99`)).results.map(placeOf), [`en/${name}/`]);
  }
  assert.ok(count("positions") === 2 && count("terms") > 3);
});

test("a name from code is found as it is written, and quotation marks ask for a phrase", async () => {
  const page = await (await searchable(["en"], {
    "en/index.md": "# Home\n\nThe uv cache dir is frozen, and there is no such thing as a lock. A file.\n\n    File <frozen importlib> 0.1.10\n",
    "en/a.md": "# A\n\nPass `--frozen` or set `UV_CACHE_DIR`, since 0.11.0, for the lock file.\n",
  }))("en");
  const EXPECTED = {
    "--frozen": ["en/a/"],
    '"--frozen"': ["en/a/"],
    "--froz": ["en/a/"],
    frozen: ["en/", "en/a/"],
    UV_CACHE_DIR: ["en/a/"],
    UV_CAHCE_DIR: ["en/a/"],
    UV_NO_SUCH_THING: [],
    "0.11.0": ["en/a/"],
    "lock file": ["en/", "en/a/"],
    '"lock file"': ["en/a/"],
    "„the lock“": ["en/a/"],
    '"file lock"': [],
    '"lock file" importlib': ["en/a/"],
    '"lokc file"': [],
    '"home the"': [],
  };
  for (const [query, places] of Object.entries(EXPECTED)) {
    assert.deepEqual((await search(page, query)).results.map(placeOf).sort(), places, query);
  }
});

test("the folders of a page count among its words, by name and by title, and a folder's own page comes first", async () => {
  const page = await (await searchable(["en"], {
    "en/index.md": "# Home\n",
    "en/a/cache.md": "# Cache\n\nIt is kept.\n",
    "en/howto/index.md": "# Recipes\n\nSome recipes.\n",
    "en/howto/cache.md": "# Cache\n\nIt is kept.\n",
    "en/howto/more.md": "# More recipes\n\nSome recipes.\n",
  }))("en");
  for (const [query, place] of [["cache", "en/a/cache/"], ["cache howto", "en/howto/cache/"], ["cache recipe", "en/howto/cache/"], ["recipes", "en/howto/"]]) {
    const [first] = (await search(page, query)).results;
    assert.deepEqual([placeOf(first), first.missing], [place, undefined], query);
  }
});

test("a word in a closed tab or a folded block is opened, marked and in view, from another page or the same", async () => {
  const filler = "Nothing to see.\n\n".repeat(60);
  const tabs = '=== "Linux"\n\n    Use apt.\n\n=== "Windows"\n\n    ```sh\n    winget install --exact stones\n    ```\n';
  const page = await (await searchable(["en"], {
    "en/index.md": "# Home\n",
    "en/setup.md": `# Setup\n\n${filler}## Install {#install}\n\n${filler}${tabs}\n## Trouble {#trouble}\n\n??? note "More"\n\n    Firewalls block it.\n\n${filler}`,
  }))("en");
  for (const [query, marked] of [["--exact", "--exact"], ["firewall", "Firewalls"]]) {
    await page.keyboard.press("Control+k");
    await search(page, query);
    await page.keyboard.press("Enter");
    await page.waitForFunction((marked) => {
      const marks = [...document.querySelectorAll("main mark")];
      const { top, bottom } = marks[0]?.getBoundingClientRect() ?? {};
      return marks.map((mark) => mark.textContent).join("") === marked && marks[0].checkVisibility() && getComputedStyle(marks[0]).display === "inline" && top > 0 && bottom < innerHeight;
    }, marked);
    await page.locator(".search-open:enabled").waitFor();
  }
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Windows");
  assert.equal(await page.evaluate(() => localStorage.getItem("proofpress-tabs")), null);
});

test("an index that is replaced under an open page is loaded again", async () => {
  const site = scratchFolder();
  const page = await (await searchable(["en"], { "en/index.md": "# Home\n\nHeaps of stones.\n" }, site))("en");
  // A published page is not told of a new build.
  await page.route("**/.proofpress/reload.js*", (route) => route.abort());
  await page.reload();
  await page.locator(".search-open").click();
  assert.equal((await search(page, "heaps")).results[0].excerpt, "Heaps of stones.");
  writeFileSync(`${site}/content/en/index.md`, "# Home\n\nHeaps of matches.\n");
  while (!(await (await page.request.get(page.url())).text()).includes("matches")) await page.waitForTimeout(50);
  assert.equal((await search(page, "heaps")).results[0].excerpt, "Heaps of matches.");
});

test("a piece of the index that does not load is said, and the next query tries again", async () => {
  const page = await (await searchable(["en"], { "en/index.md": "# Home\n\nHeaps.\n" }))("en");
  for (const kind of ["spellings", "terms", "text"]) {
    for (const fail of [(route) => route.fulfill({ status: 503 }), (route) => route.fulfill({ body: "<h1>Not found</h1>" }), (route) => route.abort()]) {
      await page.route(`**/search-index/${kind}/*`, fail);
      assert.equal((await search(page, "haeps")).state, "failed", kind);
      await page.unrouteAll();
    }
  }
  assert.equal((await search(page, "haeps")).state, "found");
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
