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
      return pages.map((matches) => async () => ({ ...(await describe(matches, clauses, language, folder, addressOf)), foreign }));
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
  const ways = await Promise.all(clause.map(async (terms) => inAll(await Promise.all(terms.map(lookUp))).map(joined)));
  return [...new Map(ways.reverse().flat().map((match) => [match.id, match])).values()];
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

/** @param {Match[]} matches those of one page */
function joined(matches) {
  return matches.reduce((a, b) => ({ ...a, score: a.score + b.score, words: a.words.concat(b.words) }));
}

/**
 * @param {Match[]} matches one for each clause
 * @param {Clause[]} clauses
 * @param {string} language
 * @param {URL} folder
 * @param {(path: string) => string} addressOf
 */
async function describe(matches, clauses, language, folder, addressOf) {
  const { raw_url: url, content } = await joined(matches).data();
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
  return { ...best, title: sections[0]?.heading || path, excerpt: ranked[0]?.excerpt() ?? [], others: others.filter(({ heading }) => heading) };
}
