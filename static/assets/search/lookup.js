// Finds the sections that meet the clauses of a query.

import { runningSums, unpack } from "./files.js";

/**
 * How a section meets a clause. `fit` is 1 for the very word and less for its kin, and `heading` is the same for the
 * heading alone. `count` sums the fits in the text. `positions` is empty for a very common word.
 * @typedef {{ fit: number, heading: number, count: number, positions: number[] }} Hit
 * @typedef {Map<number, Hit>} Hits by section
 *
 * What to mark in a text: any of the terms, or else the phrase. If the text has all of `within`, that is marked instead.
 * @typedef {{ terms: string[], phrase?: string[], within?: string[] }} Marked
 * @typedef {{ clause: Clause, hits: Hits, marked: Marked }} Found
 *
 * @typedef {import("./files.js").Entry} Entry
 * @typedef {import("./files.js").Part} Part
 * @typedef {import("./query.js").Clause} Clause
 */

/** `part` is for a part of a joined word that stands alone, where the site has the whole word too. */
const FIT = { form: 0.8, part: 0.5, beginning: 0.3 };
/** A shorter term would find too much as the beginning of other words, or be the stem of too many. */
const SHORTEST = 3;
/** A stem of this length also finds the compounds that begin with it. */
const TELLING = 6;
/** So many files are searched for words that begin with a term: one if it is a word itself, and more if not. */
const FILES = { word: 1, beginning: 6 };

/** @returns {Hits} */
function hitsOf(/** @type {Entry} */ entry, fit = 1) {
  const numbers = unpack(entry.sections);
  const gaps = typeof entry.positions === "string" ? unpack(entry.positions) : [];
  const hits = new Map();
  for (let at = 0, section = 0, used = 0; at < numbers.length; at += 1) {
    const number = numbers[at] ?? 0;
    const [inHeading, count] = [number & 1, number & 2 ? (numbers[++at] ?? 0) : 1];
    section += number >> 2;
    hits.set(section, { fit, heading: fit * inHeading, count: fit * (count - inHeading), positions: runningSums(gaps.slice(used, (used += count))) });
  }
  return hits;
}

/**
 * @param {Map<Entry, number>} fits
 * @returns {Hits}
 */
function hitsOfAny(fits, scale = 1) {
  /** @type {Hits} */
  const all = new Map();
  for (const [entry, fit] of fits) {
    for (const [section, hit] of hitsOf(entry, fit * scale)) {
      const known = all.get(section);
      if (!known) {
        all.set(section, hit);
        continue;
      }
      // `read` finds `read_file` as its part and as its beginning, which is still one word.
      const fresh = hit.positions.filter((position) => !known.positions.includes(position));
      known.fit = Math.max(known.fit, hit.fit);
      known.heading = Math.max(known.heading, hit.heading);
      known.count += hit.count * (hit.positions.length ? fresh.length / hit.positions.length : 1);
      known.positions = known.positions.concat(fresh);
    }
  }
  return all;
}

/**
 * @param {Part} part
 * @param {string[]} terms
 */
async function entriesOf(part, terms) {
  const entries = await Promise.all([...new Set(terms)].map(part.entry));
  return entries.filter((entry) => entry !== undefined);
}

/**
 * For a form that the site lacks, finds its stem or its other forms by the endings that the site's own words have.
 * @param {Part} part
 * @param {string} term
 */
async function guessesAt(part, term) {
  const fitting = part.endings.filter(([ending, instead]) => term.endsWith(ending) && term.length - ending.length + instead.length >= SHORTEST);
  // The shortest ending is the likeliest.
  for (const [ending, instead] of fitting.sort(([a], [b]) => a.length - b.length)) {
    const base = term.slice(0, -ending.length);
    const stem = await part.entry(base + instead);
    const isForm = (/** @type {Entry} */ entry) => base.length >= TELLING || part.endings.some(([other]) => entry.term === base + other);
    const entries = stem ? [stem] : instead ? [] : (await part.begunBy(base, FILES.word)).filter(isForm);
    if (entries.length) return entries;
  }
  return [];
}

/**
 * The entries of a term and its other forms, each with its fit.
 * @param {Part} part
 * @param {string} term
 */
async function formsOf(part, term) {
  const own = await part.entry(term);
  const words = own ? [own] : await guessesAt(part, term);
  const stems = [...words, ...(await entriesOf(part, words.flatMap((word) => word.stems)))];
  const forms = await entriesOf(part, stems.flatMap((stem) => [stem.term, ...stem.forms]));
  return new Map(forms.filter(({ sections }) => sections).map((entry) => [entry, entry === own ? 1 : FIT.form]));
}

/**
 * The same, and the words that begin with the term.
 * @param {Part} part
 * @param {string} term
 */
async function kinOf(part, term) {
  const fits = await formsOf(part, term);
  const isWord = [...fits.values()].includes(1);
  if (isWord && term.replace(/^-+/, "").length < SHORTEST) return fits;
  for (const entry of await part.begunBy(term, isWord ? FILES.word : FILES.beginning)) {
    if (entry.sections && !fits.has(entry)) fits.set(entry, FIT.beginning);
  }
  return fits;
}

/**
 * @param {Part} part
 * @param {string[]} terms
 * @returns {Promise<Hits>}
 */
async function hitsOfPhrase(part, terms) {
  const entries = await Promise.all(terms.map(part.entry));
  if (!entries.every((entry) => entry !== undefined)) return new Map();
  if (entries.length === 1 && entries[0]) return hitsOf(entries[0]);
  const [first, ...later] = (await Promise.all(entries.map(part.withPositions))).map((entry) => hitsOf(entry));
  /** @type {Hits} */
  const hits = new Map();
  for (const [section, hit] of first ?? []) {
    const sets = later.map((hits) => new Set(hits.get(section)?.positions));
    const positions = hit.positions.filter((position) => sets.every((set, at) => set.has(position + at + 1)));
    const heading = Number((positions[0] ?? 0) < (part.headings[section] ?? 0));
    if (positions.length) hits.set(section, { fit: 1, heading, count: positions.length - heading, positions });
  }
  return hits;
}

const termsOf = (/** @type {Map<Entry, number>[]} */ ...fits) => fits.flatMap((entries) => [...entries.keys()].map(({ term }) => term));

/**
 * @param {Part} part
 * @param {Clause} clause
 * @returns {Promise<Found>}
 */
async function lookUp(part, clause) {
  const { kind, term, parts, joined, within, isPart } = clause;
  if (kind === "word") {
    const [own, longer] = await Promise.all([kinOf(part, term), Promise.all(joined.map((term) => formsOf(part, term)))]);
    const hits = hitsOfAny(own, isPart && longer[0]?.size ? FIT.part : 1);
    for (const [section, hit] of longer.flatMap((fits) => [...hitsOfAny(fits)])) {
      const known = hits.get(section);
      if (!known || hit.fit > known.fit || hit.heading > known.heading) hits.set(section, { ...hit, heading: Math.max(hit.heading, known?.heading ?? 0) });
    }
    return { clause, hits, marked: { terms: termsOf(own, ...longer) } };
  }
  for (const name of kind === "name" ? new Set([term, term.replace(/^-+/, "")]) : []) {
    const fits = await kinOf(part, name);
    if (fits.size) return { clause, hits: hitsOfAny(fits), marked: { terms: termsOf(fits) } };
  }
  return { clause, hits: await hitsOfPhrase(part, parts), marked: parts.length > 1 || within ? { terms: [], phrase: parts, within } : { terms: parts } };
}

/**
 * @param {Part} part
 * @param {Clause[]} clauses
 * @returns {Promise<Found[]>}
 */
export async function lookUpEach(part, clauses) {
  const found = await Promise.all(clauses.map((clause) => lookUp(part, clause)));
  return (await Promise.all(found.map((one) => (one.clause.otherwise && !one.hits.size ? lookUpEach(part, one.clause.otherwise) : one)))).flat();
}
