// Finds a query's words in a text, and picks the stretch to show.

import { wordsOf } from "./terms.js";

/**
 * @typedef {import("./lookup.js").Marked & { weight: number }} Wanted what one clause found, and how much it counts
 * @typedef {{ start: number, end: number, wanted: Wanted }} Mark
 * @typedef {{ text: string, marked: boolean }} Piece
 */

const EXCERPT_LETTERS = 160;
const LEAD_LETTERS = 50;

/**
 * @param {string} text
 * @param {Wanted[]} all
 * @returns {Mark[]} in the order of the text; they may overlap
 */
export function marksOf(text, all) {
  const words = wordsOf(text);
  const parts = words.flatMap(({ start, end, parts }) => parts.map(({ term }) => ({ start, end, term })));
  const inRow = (/** @type {string[]} */ phrase = []) =>
    parts.flatMap(({ start }, at) => {
      const last = phrase.length && phrase.every((term, offset) => parts[at + offset]?.term === term) && parts[at + phrase.length - 1];
      return last ? [{ start, end: last.end }] : [];
    });
  const marks = all.flatMap((wanted) => {
    const terms = new Set(wanted.terms);
    const ways = [words.filter((word) => word.terms.some(([term]) => terms.has(term))), inRow(wanted.within), inRow(wanted.phrase)];
    return (ways.find((places) => places.length) ?? []).map(({ start, end }) => ({ start, end, wanted }));
  });
  return marks.sort((a, b) => a.start - b.start);
}

/** The first mark from which an excerpt shows the weightiest clauses, and the closest together. */
export function bestMark(/** @type {Mark[]} */ marks) {
  const weights = marks.map(({ start }, at) => {
    const within = (/** @type {number} */ letters) => {
      const shown = marks.slice(at, at + letters).filter((mark) => mark.start < start + letters);
      return [...new Set(shown.map(({ wanted }) => wanted))].reduce((sum, { weight }) => sum + weight, 0);
    };
    return within(EXCERPT_LETTERS - LEAD_LETTERS) + within(LEAD_LETTERS / 2);
  });
  return marks[weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0))];
}

/**
 * @param {string} text
 * @param {Wanted[]} wanted
 * @returns {Piece[]}
 */
export function excerptOf(text, wanted) {
  const marks = marksOf(text, wanted);
  const first = bestMark(marks)?.start ?? 0;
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
    // Words without a space between them share one mark.
    const before = mark.start === shown && pieces.at(-1)?.marked ? pieces.pop()?.text : undefined;
    pieces.push(plain(shown, mark.start), { text: (before ?? "") + text.slice(mark.start, mark.end), marked: true });
    shown = mark.end;
  }
  return [...pieces, plain(shown, end), { text: isCut ? "\u00a0…" : "", marked: false }];
}
