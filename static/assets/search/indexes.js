// Looks terms up in the parts of the index, through Pagefind.

import { bare } from "./query.js";

/**
 * @typedef {{ raw_url: string, content: string }} Fragment
 * @typedef {{ id: string, score: number, words: number[], data: () => Promise<Fragment> }} Match
 * @typedef {{ search: (query: string, options?: object) => Promise<{ results: Match[] }> }} Pagefind
 * @typedef {{ languages: Record<string, { hash: string }>, sources?: Record<string, string> }} Entry
 * @typedef {(term: string) => Promise<Match[]>} LookUp
 */

/** A shorter term would find too much as the beginning of other words. */
const SHORTEST_BEGINNING = 3;
/** The part of its score that a page keeps if the term only begins its words. */
const BEGINNING_WEIGHT = 0.25;

// Pagefind takes a piece of the index that it could not load for an empty one, so the failures are counted here.
let failures = 0;
const plainFetch = globalThis.fetch;
globalThis.fetch = (/** @type {RequestInfo | URL} */ resource, /** @type {RequestInit | undefined} */ options) => {
  const answer = plainFetch(resource, options);
  if (/\.pf_(index|filter)$/.test(String(resource))) {
    answer.then(({ ok }) => ok || (failures += 1)).catch(() => (failures += 1));
  }
  return answer;
};

/**
 * @param {URL} folder
 * @returns {Promise<Entry>}
 */
export async function entryOf(folder) {
  return (await fetch(`${folder}pagefind-entry.json`, { cache: "no-cache" })).json();
}

/**
 * Loads all parts of a language's index. It and the function that it gives both reject when a file cannot be loaded.
 * @param {URL} folder
 * @param {Entry} entry
 * @param {string} tag in lower case
 * @param {string} [missingIn] asks for only those pages that this other language lacks
 * @returns {Promise<LookUp>}
 */
export async function load(folder, entry, tag, missingIn) {
  const parts = Object.entries(entry.languages).filter(([name]) => name === tag || name.startsWith(`${tag}-x-part`));
  const edition = parts[0]?.[1].hash;
  if (!edition) return async () => [];
  // One copy of the script holds one stemmer, so each language imports its own.
  const { createInstance } = await import(`${folder}pagefind.js?${edition}`);
  const metaCacheTag = parts.map(([, { hash }]) => hash.slice(-6)).join("");
  /** @type {Pagefind[]} */
  const instances = [];
  for (const [name] of parts) {
    instances.push(inLanguage(name, () => createInstance({ basePath: folder.pathname, noWorker: true, metaCacheTag })));
    // The first part starts the engine that the others share.
    if (instances.length === 1) await instances[0]?.search("");
  }
  await Promise.all(instances.map((instance) => instance.search("")));
  const options = missingIn ? { filters: { missing: missingIn } } : {};
  return async (term) => {
    const before = failures;
    const matches = await Promise.all(instances.map((instance) => matchesOf(instance, term, options)));
    if (failures !== before) throw new Error("a piece of the index could not be loaded");
    return matches.flat();
  };
}

/**
 * Pagefind picks its index by the page's language, which it reads at once, and takes no other word for it.
 * @template T
 * @param {string} tag
 * @param {() => T} create
 */
function inLanguage(tag, create) {
  const html = document.documentElement;
  const own = html.lang;
  html.lang = tag;
  try {
    return create();
  } finally {
    html.lang = own;
  }
}

/**
 * For a word that it does not have, Pagefind offers any word that begins it: "the" for "theory". Those are dropped.
 * @param {Pagefind} pagefind
 * @param {string} term
 * @param {object} options
 */
async function matchesOf(pagefind, term, options) {
  const { results: exact } = await pagefind.search(`"${term}"`, options);
  if (term.includes(" ") || (exact.length && term.length < SHORTEST_BEGINNING)) return exact;
  const whole = new Set(exact.map(({ id }) => id));
  const { results: begun } = await pagefind.search(term, options);
  const results = begun.map((match) => (whole.has(match.id) ? match : { ...match, score: match.score * BEGINNING_WEIGHT }));
  const [best] = results;
  if (exact.length || !best) return results;
  const words = (await best.data()).content.split(" ");
  return best.words.some((at) => resembles(term, words[at] ?? "")) ? results : [];
}

/**
 * Whether an indexed word begins with the term, or with all but a short ending of it.
 * @param {string} term
 * @param {string} word
 */
function resembles(term, word) {
  const letters = bare(term);
  return bare(word).startsWith(letters.slice(0, Math.max(4, letters.length - 3)));
}
