// Finds the word that a reader meant, when no page has the one that was typed.

import { fold } from "./terms.js";

/** From these lengths on, a word may have one slip, and two. */
const LETTERS_FOR_SLIPS = [4, 9];
/** Another form of a word shares this many letters with it, and ends in at most so many others. */
const FORM = { stem: 5, ending: 3 };
/** Where the spellings fill no more files than this, a slip in the first letter is found too. */
const FEW_FILES = 12;

/**
 * Counts the letters to add, drop, replace or swap with a neighbour, to get from one word to the other.
 * @param {string} a
 * @param {string} b
 * @param {number} most beyond which the answer is infinite
 * @returns {number}
 */
function slipsBetween(a, b, most) {
  if (Math.abs(a.length - b.length) > most) return Infinity;
  if (a === b) return 0;
  if (most === 0) return Infinity;
  const at = sharedLength(a, b);
  const after = (/** @type {number} */ inA, /** @type {number} */ inB) => 1 + slipsBetween(a.slice(at + inA), b.slice(at + inB), most - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return Math.min(after(1, 0), after(0, 1), after(1, 1), isSwap ? after(2, 2) : Infinity);
}

/**
 * @param {string} a
 * @param {string} b
 */
function sharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/**
 * Gives the commonest of the nearest words, as the site spells it.
 * @param {import("./files.js").Part} part
 * @param {string} term
 * @returns {Promise<string | undefined>}
 */
export async function correct(part, term) {
  const name = term.replace(/^-+/, "");
  const most = LETTERS_FOR_SLIPS.filter((letters) => name.length >= letters).length;
  if (!most || /\d/.test(term)) return undefined;
  const distanceTo = (/** @type {string} */ other) => {
    const shared = sharedLength(term, other);
    const isForm = shared >= FORM.stem && Math.max(term.length, other.length) - shared <= FORM.ending;
    // Two slips at the start would turn `unreliable` into `reliable`.
    return Math.min(slipsBetween(term, other, shared ? most : 1), isForm ? most + 1 : Infinity);
  };
  // Most slips spare the first letter. The second is first if the two were swapped, or the first is one too many.
  const hyphens = term.slice(0, -name.length);
  for (const beginning of [hyphens + name[0], part.spellingFiles <= FEW_FILES ? "" : hyphens + name[1]]) {
    const words = (await part.spellings(beginning)).map(([word, count]) => ({ word, count, distance: distanceTo(fold(word)) }));
    const [best] = words.filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance || b.count - a.count);
    if (best) return best.word;
  }
  return undefined;
}
