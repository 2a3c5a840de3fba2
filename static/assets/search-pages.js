// Finds the pages that have every word of a query, and the section of each to lead to.

import { rank } from "./search/excerpt.js";
import { entryOf, load } from "./search/indexes.js";
import { clausesOf } from "./search/query.js";

/**
 * @typedef {import("./search/indexes.js").Match} Match
 * @typedef {import("./search/query.js").Clause} Clause
 * @typedef {{ address: string, heading: string }} Place The top of a page has no heading.
 * @typedef {Place & { title: string, excerpt: import("./search/excerpt.js").Piece[], others: Place[], foreign?: string }} Result
 *   `foreign` is the language of a page that has not been translated.
 * @typedef {() => Promise<Result>} Hit
 */

const OTHER_SECTIONS = 2;
/** So many pages are put in order by their best sections. The dialog shows as many at once, so no more is loaded. */
const LEADING_PAGES = 8;
/** The power of a page's own score, by which that of its best section is multiplied. */
const PAGE_POWER = 0.5;
/** The part of its score that a page keeps if it has only the parts of a joined word. */
const PARTS_WEIGHT = 0.25;

/**
 * Loads the index of a language. It and the function that it gives both reject when a file cannot be loaded.
 * @param {URL} root
 * @param {string} tag
 * @returns {Promise<(query: string) => Promise<Hit[]>>}
 */
export async function connect(root, tag) {
  const folder = new URL("pagefind/", root);
  const entry = await entryOf(folder);
  const own = tag.toLowerCase();
  const source = entry.sources?.[own];

  /** @param {string} [foreign] */
  const finder = async (foreign) => {
    const lookUp = await (foreign ? load(folder, entry, foreign, own) : load(folder, entry, own));
    const language = (foreign ?? own).replace(/-.*/, "");
    return async (/** @type {string} */ query) => {
      const clauses = clausesOf(query, language);
      const pages = inAll(await Promise.all(clauses.map((clause) => matchesOf(clause, lookUp))));
      pages.sort((a, b) => scoreOf(b) - scoreOf(a));
      // An untranslated page is published under the reader's language too.
      const addressOf = (/** @type {string} */ path) => root + (foreign ? path.replace(/^[^/]*/, tag) : path);
      const read = (/** @type {Match[]} */ matches) => describe(matches, clauses, language, folder, addressOf);
      /** @type {Promise<(Result & { score: number })[]> | undefined} */
      let leading;
      return pages.map((matches, at) => async () => {
        leading ??= Promise.all(pages.slice(0, LEADING_PAGES).map(read)).then((results) => results.sort((a, b) => b.score - a.score));
        return { ...((await leading)[at] ?? (await read(matches))), foreign };
      });
    };
  };
  const finders = await Promise.all(source ? [finder(), finder(source)] : [finder()]);

  return async (query) => {
    const hits = (await Promise.all(finders.map((find) => find(query)))).flat();
    // A server may answer for a file of an earlier index with some page of its own.
    if (!hits.length && JSON.stringify(await entryOf(folder)) !== JSON.stringify(entry)) throw new Error("the index has changed");
    return hits;
  };
}

/**
 * The pages that meet a clause, each in the first way that it does.
 * @param {Clause} clause
 * @param {import("./search/indexes.js").LookUp} lookUp
 */
async function matchesOf(clause, lookUp) {
  const ways = await Promise.all(clause.map(async (terms) => inAny(await Promise.all(terms.map(lookUp)))));
  const weighed = ways.flatMap((matches, at) => matches.map((match) => ({ ...match, score: match.score * (at ? PARTS_WEIGHT : 1) })));
  return [...new Map(weighed.reverse().map((match) => [match.id, match])).values()];
}

/**
 * For each page that some list has, its best score and all of its words.
 * @param {Match[][]} lists
 */
function inAny(lists) {
  /** @type {Map<string, Match>} */
  const pages = new Map();
  for (const match of lists.flat()) {
    const { score = 0, words = [] } = pages.get(match.id) ?? {};
    pages.set(match.id, { ...match, score: Math.max(score, match.score), words: words.concat(match.words) });
  }
  return [...pages.values()];
}

/**
 * For each page that all lists have, its match in each.
 * @param {Match[][]} lists
 */
function inAll(lists) {
  const byPage = lists.map((list) => new Map(list.map((match) => [match.id, match])));
  const pages = (lists[0] ?? []).map(({ id }) => byPage.flatMap((matches) => matches.get(id) ?? []));
  return pages.filter((matches) => matches.length === lists.length);
}

/** @param {Match[]} matches those of one page */
function scoreOf(matches) {
  return matches.reduce((score, match) => score + match.score, 0);
}

/**
 * @param {Match[]} matches one for each clause
 * @param {Clause[]} clauses
 * @param {string} language
 * @param {URL} folder
 * @param {(path: string) => string} addressOf
 */
async function describe(matches, clauses, language, folder, addressOf) {
  const { raw_url: url, content } = await /** @type {Match} */ (matches[0]).data();
  const [path = "", textName] = url.split("?");
  /** @type {import("./search/excerpt.js").Section[]} */
  const sections = await (await fetch(`${folder}text/${textName}.json`)).json();
  const terms = content.split(" ");
  const found = matches.map(({ words }, at) => {
    const letters = clauses[at]?.[0]?.[0]?.split(" ") ?? [];
    return letters.length > 1 ? letters : new Set(words.map((word) => terms[word] ?? ""));
  });
  const ranked = rank(sections, found, language).slice(0, 1 + OTHER_SECTIONS);
  const top = { address: addressOf(path), heading: "" };
  const [best = top, ...others] = ranked.map(({ section: { id, heading } }) => (id ? { address: `${top.address}#${encodeURIComponent(id)}`, heading } : top));
  const score = (ranked[0]?.score ?? 0) * scoreOf(matches) ** PAGE_POWER;
  return { ...best, score, title: sections[0]?.heading || path, excerpt: ranked[0]?.excerpt() ?? [], others: others.filter(({ heading }) => heading) };
}
