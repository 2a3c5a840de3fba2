// Answers a query from the index. It does not touch the page, so it runs in Node too.

import { excerptOf } from "./excerpt.js";
import { once, openPart, readJson, runningSums, unpack } from "./files.js";
import { lookUpEach } from "./lookup.js";
import { clausesOf } from "./query.js";
import { rank, weightsOf } from "./rank.js";
import { correct } from "./spelling.js";

/**
 * @typedef {import("./files.js").Part} Part
 * @typedef {{ root: string, parts: { name: string, only?: string }[] }} Contents
 *   A language's own part of the index, and then the source language's for `only` the pages that it lacks.
 * @typedef {{ address: string, heading: string }} Place The top of a page has no heading.
 * @typedef {Place & { title: string, excerpt: import("./excerpt.js").Piece[], others: Place[], missing: string[], foreign?: string, wanted: import("./excerpt.js").Wanted[] }} Result
 *   `missing` are the words of the query that the page lacks. `foreign` is its language, if it has not been translated.
 * @typedef {{ total: number, results: Result[], corrected?: string }} Answer
 */

const OTHER_SECTIONS = 2;
/** Where some page has every word, one that lacks some is shown only if it ranks among so many. */
const PLACES_FOR_PARTIAL = 3;

/**
 * Starts to load the index of a language. The function that it gives rejects when a file cannot be loaded.
 * @param {URL} root
 * @param {string} tag
 * @returns {(query: string, count: number) => Promise<Answer>} which describes the first `count` results
 */
export function connect(root, tag) {
  const folder = `${root}search-index/`;
  const open = once((/** @type {string} */ name) => openPart(folder, name));
  /** @type {Contents | undefined} */
  let known;
  return async (query, count) => {
    const ask = async (/** @type {Contents} */ contents) => {
      const parts = await Promise.all(contents.parts.map(async ({ name, only }) => ({ part: await open(name), only: only ? new Set(runningSums(unpack(only))) : undefined })));
      return answer(parts, query, count, root + contents.root);
    };
    // The site may have been published again, so each query checks that, while it goes ahead with what is known.
    const [before, early] = [JSON.stringify(known), known && ask(known)];
    early?.catch(() => {});
    const latest = (known = await readJson(`${folder}${tag}.json`, { cache: "no-cache" }));
    return early && JSON.stringify(latest) === before ? early : ask(latest);
  };
}

/**
 * @param {{ part: Part, only?: Set<number> }} searched
 * @param {string} query
 */
async function lookUpAll({ part, only }, query) {
  const { clauses, fillers } = clausesOf(query, part.language.replace(/-.*/, "").toLowerCase());
  const found = await lookUpEach(part, clauses);
  for (const { hits } of only ? found : []) {
    for (const section of hits.keys()) if (!only?.has(part.pageOf[section] ?? 0)) hits.delete(section);
  }
  return { part, found, fillers, foreign: only && part.language };
}

/**
 * Replaces each word that no page has, in any language, by the word that was likely meant.
 * @param {string} query
 * @param {Awaited<ReturnType<typeof lookUpAll>>[]} looked
 */
async function corrected(query, looked) {
  const all = looked.flatMap(({ found }) => found);
  const isKnown = (/** @type {number} */ start) => all.some(({ clause, hits }) => hits.size && clause.start <= start && start < clause.end);
  const unknown = (looked[0]?.found ?? []).map(({ clause }) => clause).filter(({ start }) => !isKnown(start));
  const meant = await Promise.all(unknown.map(async ({ term }) => (await Promise.all(looked.map(({ part }) => correct(part, term)))).find(Boolean)));
  return unknown.reduceRight((text, { start, end }, at) => {
    const [typed, word] = [text.slice(start, end), meant[at]];
    return text.slice(0, start) + (word ? casedLike(typed, word) : typed) + text.slice(end);
  }, query);
}

/**
 * @param {string} typed
 * @param {string} word in lower case
 */
function casedLike(typed, word) {
  if (!/^\p{Lu}/u.test(typed)) return word;
  return /\p{Ll}/u.test(typed) ? word.replace(/^./u, (first) => first.toUpperCase()) : word.toUpperCase();
}

/**
 * @param {{ part: Part, only?: Set<number> }[]} parts
 * @param {string} typed
 * @param {number} count
 * @param {string} base the address of the language's pages
 * @returns {Promise<Answer>}
 */
async function answer(parts, typed, count, base) {
  let looked = await Promise.all(parts.map((part) => lookUpAll(part, typed)));
  const query = await corrected(typed, looked);
  if (query !== typed) looked = await Promise.all(parts.map((part) => lookUpAll(part, query)));

  const ranked = looked.flatMap((of) => rank(of.part, of.found, of.fillers).map((page, place) => ({ ...page, place, of })));
  const hasWhole = ranked.some(({ missing }) => !missing.length);
  const shown = ranked.filter(({ missing, place }) => !missing.length || !hasWhole || place < PLACES_FOR_PARTIAL);

  const describe = async (/** @type {(typeof shown)[number]} */ { page, sections: numbers, missing, of: { part, found, foreign } }) => {
    const sections = await Promise.all(numbers.slice(0, 1 + OTHER_SECTIONS).map(part.section));
    const { address, title, text } = /** @type {import("./files.js").Section} */ (sections[0]);
    // A heading that another follows at once has no text of its own to show.
    const next = (numbers[0] ?? 0) + 1;
    const shown = text || (next < part.lengths.length - part.pages.length && part.pageOf[next] === page ? (await part.section(next)).text : "");
    const top = { address: base + address, heading: "" };
    const [best = top, ...others] = sections.map(({ id, heading }) => (id ? { address: `${top.address}#${encodeURIComponent(id)}`, heading } : top));
    const weights = weightsOf(part, found);
    const wanted = found.map(({ marked }, at) => ({ ...marked, weight: weights[at] ?? 0 }));
    return {
      ...best,
      title: title || decodeURI(address),
      excerpt: excerptOf(shown, wanted),
      others: others.filter(({ heading }) => heading),
      missing: missing.map(({ clause }) => query.slice(clause.start, clause.end)),
      foreign,
      wanted,
    };
  };
  const results = await Promise.all(shown.slice(0, count).map(describe));
  return { total: shown.length, results, corrected: query !== typed && shown.length ? query : undefined };
}
