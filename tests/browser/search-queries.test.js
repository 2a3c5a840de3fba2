// What readers of each language type, and where it must lead them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { LANGUAGES, SITE, open } from "./harness.js";
import { search } from "./searching.js";

/** The first result must lead to the section. Nothing after "#" is the top of the page, and "|" parts sections that answer equally well. */
const ROWS = readFileSync(new URL("search-queries.tsv", import.meta.url), "utf8").trim().split("\n").slice(2).map((row) => row.split("\t"));

/** For each language, forms of words that are all over a page, and so must find it at any section. */
const FORMS = {
  en: { nim: ["heaps", "winning heap"], "alpha-beta": ["trees", "alpha–beta"], huffman: ["Huffman’s"], knapsack: ["knapsacks"] },
  de: { nim: ["Haufens"], "alpha-beta": ["Bäumen", "Baumen"], huffman: ["Codeworts"], knapsack: ["Rucksäcke"] },
  ru: { nim: ["кучами", "кучей"], "alpha-beta": ["деревом"], huffman: ["кодами"], knapsack: ["рюкзаками"] },
  uk: { nim: ["купками", "купкою", "купці"], "alpha-beta": ["деревами"], huffman: ["кодами"], knapsack: ["ящиками"] },
  fr: { nim: ["gagnantes"], "alpha-beta": ["l’arbre", "l'arbre", "arbres", "beta"], huffman: ["codes"], knapsack: ["gloutons"] },
  es: { nim: ["montones", "monton"], "alpha-beta": ["árboles", "arbol"], huffman: ["codigos"], knapsack: ["mochilas"] },
  it: { nim: ["mucchi"], "alpha-beta": ["dell’albero", "dell'albero", "alberi"], huffman: ["codici"], knapsack: ["zaini"] },
  pl: { nim: ["kamieniami", "ruchow", "stosem", "latwy"], "alpha-beta": ["drzewami", "lisciami"], huffman: ["dlugosc", "dlugosciami", "kodów"], knapsack: ["plecakami", "wartosciami"] },
};

const lettersOf = (text) => text.match(/\p{L}+/gu) ?? [];

async function openSearch(language) {
  const page = await open(`${language}/`);
  await page.locator(".search-open").click();
  return page;
}

/** Asserts that the results are counted and in the language, and that one shows this page in its own words. Gives that one. */
async function assertShows(page, language, name, { said, results }) {
  const address = `${SITE}${language}/${name}/`;
  const result = results.find((result) => result.address.startsWith(address));
  assert.ok(result, `does not find ${name}`);
  const html = await (await page.request.get(address)).text();
  const { title, text } = await page.evaluate((html) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    return { title: article.querySelector("h1").textContent, text: article.textContent };
  }, html);
  assert.deepEqual(results.filter((result) => !result.address.startsWith(`${SITE}${language}/`)), []);
  assert.deepEqual(said.match(/\d+/g), [String(results.length)]);
  assert.equal(result.title, title);
  assert.deepEqual(lettersOf(result.excerpt).filter((word) => !text.includes(word)), []);
  return result;
}

/** Whether a heading has the beginning of one of the query's longer words. */
function hasWordOf(query, heading) {
  const bare = (text) => text.toLowerCase().normalize("NFD").replace(/[\p{M}-]/gu, "").replaceAll("ł", "l");
  return lettersOf(bare(query)).some((word) => word.length > 2 && bare(heading).includes(word.slice(0, 5)));
}

for (const language of LANGUAGES) {
  test(`${language}: a reader's query leads to its section, and shows why`, async () => {
    const rows = ROWS.filter(([tag]) => tag === language);
    assert.ok(rows.length >= 20, "every language has its queries");
    const page = await openSearch(language);
    const faults = [];
    for (const [, query, place] of rows) {
      const [name, sections] = place.split("#");
      const outcome = await search(page, query);
      try {
        const result = await assertShows(page, language, name, outcome);
        const leadsTo = `leads to ${outcome.results[0].address.replace(SITE, "")}`;
        assert.ok(result === outcome.results[0] && sections.split("|").includes(new URL(result.address).hash.slice(1)), leadsTo);
        const heading = await page.locator(".search li > a").first().evaluate((link) => link.lastChild.textContent);
        assert.ok(result.marks.length || hasWordOf(query, heading), "shows no word of the query");
      } catch (error) {
        faults.push(`${query} (${place}): ${error.message}`);
      }
    }
    assert.deepEqual(faults, []);
  });

  test(`${language}: an inflected word finds its page, shown in the page's own words`, async () => {
    const page = await openSearch(language);
    for (const [name, queries] of Object.entries(FORMS[language])) {
      for (const query of queries) await assert.doesNotReject(assertShows(page, language, name, await search(page, query)), query);
    }
  });
}
