// Picks the sections of a page that answer a query, and the stretch of text to show.

import { wordsOf } from "./terms.js";

/**
 * @typedef {import("./terms.js").Word} Word
 * @typedef {{ id: string, heading: string, text: string }} Section
 * @typedef {{ text: string, marked: boolean }} Piece
 * @typedef {{ start: number, end: number, clause: number }} Mark
 */

/**
 * What one clause of the query found on the page: any of some terms, or a phrase of single letters.
 * @typedef {Set<string> | string[]} Found
 */

const EXCERPT_LETTERS = 160;
const LEAD_LETTERS = 50;

/** What a section scores for having the whole query in each way. Having it all in one excerpt scores one. */
const SCORES = { heading: 3, title: 1.5, name: 6, phrase: 2.5, first: 0.5, repeats: 0.5 };
/** The share of a title's words with which a query names the page. */
const NAMING_DENSITY = 0.5;
/** What may stand between two words of a phrase: a space, or short words such as "of the". */
const WITHIN_PHRASE = /^(?:\p{Zs}\p{L}{1,3}){0,2}\p{Zs}?$/u;

/**
 * @param {Word[]} words
 * @param {Found[]} found
 * @returns {Mark[]}
 */
function marksOf(words, found) {
  return words.flatMap(({ start, end, terms }, at) =>
    found.flatMap((wanted, clause) => {
      if (wanted instanceof Set) return terms.some((term) => wanted.has(term)) ? [{ start, end, clause }] : [];
      const last = words[at + wanted.length - 1];
      return last && wanted.every((letter, offset) => words[at + offset]?.whole === letter) ? [{ start, end: last.end, clause }] : [];
    }),
  );
}

const clausesIn = (/** @type {Mark[]} */ marks) => [...new Set(marks.map((mark) => mark.clause))];
const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * The mark from which an excerpt shows the weightiest clauses, and the closest together.
 * @param {Mark[]} marks
 * @param {(marks: Mark[]) => number} weigh
 */
function bestStretch(marks, weigh) {
  let best = { start: 0, weight: 0 };
  marks.forEach(({ start }, at) => {
    const within = (/** @type {number} */ letters) => weigh(marks.slice(at, at + letters).filter((mark) => mark.start < start + letters));
    const weight = (within(EXCERPT_LETTERS - LEAD_LETTERS) + within(LEAD_LETTERS / 2)) / 2;
    if (weight > best.weight) best = { start, weight };
  });
  return best;
}

/**
 * Counts the clauses that somewhere follow the clause before them, as they do in the query.
 * @param {string} text
 * @param {Mark[]} marks
 */
function linksIn(text, marks) {
  const follows = (/** @type {Mark} */ mark, /** @type {Mark | undefined} */ before) =>
    before?.clause === mark.clause - 1 && WITHIN_PHRASE.test(text.slice(before.end, mark.start));
  return clausesIn(marks.filter((mark, at) => follows(mark, marks[at - 1]))).length;
}

/**
 * The sections that have the most of the query, best first, each with its excerpt. Scores compare across pages.
 * @param {Section[]} sections
 * @param {Found[]} found
 * @param {string} language the first part of a tag
 */
export function rank(sections, found, language) {
  const marked = sections.map((section) => {
    const heading = wordsOf(section.heading, language);
    const [inHeading, inText] = [marksOf(heading, found), marksOf(wordsOf(section.text, language), found)];
    return { section, inHeading, inText, own: [...inHeading, ...inText], headingWords: heading.length };
  });
  // The title speaks for every section.
  const covered = marked.map(({ own }) => (own.length ? clausesIn([...own, ...(marked[0]?.inHeading ?? [])]) : []));
  // A word that every section has tells little about any of them.
  const weights = found.map((_, clause) => 1 / Math.max(1, covered.filter((clauses) => clauses.includes(clause)).length));
  const weigh = (/** @type {Mark[]} */ marks) => sum(clausesIn(marks).map((clause) => weights[clause] ?? 0)) / sum(weights);
  const most = Math.max(...covered.map((clauses) => clauses.length));
  const candidates = marked.filter((_, at) => covered[at]?.length === most && (most > 0 || at === 0));
  const scored = candidates.map(({ section, inHeading, inText, headingWords }, at) => {
    const stretch = bestStretch(inText, weigh);
    const density = Math.min(1, inHeading.length / Math.max(1, headingWords));
    // A reader who types a page's name, or most of it, wants the page from its start.
    const isNamed = !section.id && weigh(inHeading) === 1 && density >= NAMING_DENSITY;
    const heading = weigh(inHeading) ** 2 * ((section.id ? SCORES.heading : isNamed ? SCORES.name : SCORES.title) + density);
    const phrase = Math.max(linksIn(section.heading, inHeading), linksIn(section.text, inText)) / Math.max(1, found.length - 1);
    const repeats = sum(weights.map((weight, clause) => weight * (1 - 2 / (2 + inText.filter((mark) => mark.clause === clause).length)))) / sum(weights);
    // A page explains a word where it first uses it.
    const first = at === 0 ? SCORES.first : 0;
    const score = (heading + stretch.weight + SCORES.phrase * phrase + SCORES.repeats * repeats + first) * (most / found.length);
    return { section, score, excerpt: () => excerptOf(section.text, inText, stretch.start) };
  });
  return scored.sort((a, b) => b.score - a.score);
}

/**
 * @param {string} text
 * @param {Mark[]} marks
 * @param {number} first the place of the first mark to show
 * @returns {Piece[]}
 */
function excerptOf(text, marks, first) {
  const lead = text.slice(Math.max(0, first - LEAD_LETTERS), first);
  const fromSentence = /^.*(?:\n|[.!?] |[。！？])(.*)$/su.exec(lead)?.[1] ?? (lead.length === first ? lead : undefined);
  const start = first - (fromSentence ?? lead.replace(/^\S{0,20}\s|^[\udc00-\udfff]/, "")).length;
  const stretch = text.slice(start, start + EXCERPT_LETTERS);
  const isCut = start + stretch.length < text.length;
  const end = start + (isCut ? stretch.replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "") : stretch).length;

  // Cells and list items end without a full stop, and would run into one another.
  const plain = (/** @type {number} */ from, /** @type {number} */ to) => ({
    text: text.slice(from, to).replace(/\n/g, (_, at) => (/[.!?:;…。]/.test(text[from + at - 1] ?? "") ? " " : " · ")),
    marked: false,
  });
  const pieces = [{ text: fromSentence === undefined ? "… " : "", marked: false }];
  let shown = start;
  for (const mark of marks) {
    if (mark.start < shown || mark.end > end) continue;
    pieces.push(plain(shown, mark.start), { text: text.slice(mark.start, mark.end), marked: true });
    shown = mark.end;
  }
  return [...pieces, plain(shown, end), { text: isCut ? "\u00a0…" : "", marked: false }];
}
