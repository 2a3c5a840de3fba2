// Splits text into words and folds them into terms, as src/search/terms.rs does for the index.
// tests/search-terms.tsv holds the two equal.

/**
 * `term` is the whole word folded, and `parts` are its pieces, of which there is at least one.
 * `terms` are all that find the word, each with the number of parts before it.
 * @typedef {{ text: string, start: number, end: number, term: string }} Part
 * @typedef {Part & { parts: Part[], terms: [string, number][] }} Word
 */

const UNSPACED = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46々ぁ-ゖァ-ヺー\u3400-\u9fff\uf900-\ufaffｦ-ﾝ\u{1f1e6}-\u{1f1ff}\u{20000}-\u{323af}";
const SINGLE = `(?:[${UNSPACED}]|(?!\\p{L})\\p{Extended_Pictographic})`;
const LETTER = `(?:(?![ʼ${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`;
const JOINT = "(?:[-_'’ʼ·\u00ad\u2010\u2011–\u2060]|\u200c|\u200d)";
const SEPARATOR = "[.,\u00a0\u2009\u202f\u066b\u066c]";
const OPTION = `(?<!${LETTER}|-)--?(?=[a-zA-Z])`;
const JOINED = `${LETTER}+(?:(?:${JOINT}|(?<=\\p{Nd})${SEPARATOR}(?=\\p{Nd}))${LETTER}+)*`;

const WORD = new RegExp(`${SINGLE}[\\p{M}ﾞﾟ]*|(?:${OPTION})?(?:[a-zA-Z](?:\\+\\+|#)|${JOINED})`, "gu");
const PART = new RegExp(`\\p{Nd}+|(?:(?!\\p{Nd})${LETTER})+?(?:(?<=\\p{Lowercase})(?=\\p{Uppercase})|(?=\\p{Nd})|(?!${LETTER}))`, "gu");
const NUMBER = new RegExp(`\\p{Nd}+(?:${SEPARATOR}\\p{Nd}+)+`, "gu");
const STARTS_SINGLE = new RegExp(`^${SINGLE}`, "u");
const BEFORE_THOUSANDS = new RegExp(`${SEPARATOR}(?=(?:.*${SEPARATOR})?\\p{Nd}{3}(?!\\p{Nd}))`, "gu");
const SEPARATORS = new RegExp(SEPARATOR, "gu");
const DROPPED = new RegExp(`[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]|ـ|(?!${LETTER}|${SINGLE})[^+#]`, "gu");

/** @type {Record<string, string>} */
const FOLDED = { ł: "l", ø: "o", đ: "d", ı: "i", ς: "σ", œ: "oe", ß: "ss", ی: "ي", ى: "ي", ک: "ك" };

/** Whether the text starts with an emoji or in a script without spaces, where each letter is a word. */
export const isSingle = (/** @type {string} */ text) => STARTS_SINGLE.test(text);

/** Each script's digits stand in a row, from zero. */
function digitValue(/** @type {string} */ digit) {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below += 1;
  return String(below % 10);
}

/** Gives all spellings of a word one form. */
export function fold(/** @type {string} */ word) {
  if (/^[a-zA-Z\d]*$/.test(word)) return word.toLowerCase();
  const groups = word.replace(BEFORE_THOUSANDS, "").split(SEPARATORS);
  const folded = groups.map((group) =>
    group
      .normalize("NFKD")
      .toLowerCase()
      .replace(DROPPED, "")
      .replace(/[^a-z0-9]/gu, (letter) => FOLDED[letter] ?? letter)
      .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60))
      .replace(/(?![0-9])\p{Nd}/gu, digitValue),
  );
  return (/^-*/.exec(word)?.[0] ?? "") + folded.join(".");
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @param {number} from where the text starts in a longer one
 * @returns {Part[]}
 */
function matches(text, pattern, from = 0) {
  return [...text.matchAll(pattern)].map(({ 0: text, index }) => ({ text, start: from + index, end: from + index + text.length, term: fold(text) }));
}

/** @returns {Word[]} */
export function wordsOf(/** @type {string} */ text) {
  return matches(text, WORD).map((word) => {
    const name = { ...word, term: word.term.replace(/^-+/, "") };
    const parts = isSingle(word.text) || /[+#]$/.test(word.text) ? [name] : matches(word.text, PART, word.start);
    const numbers = matches(word.text, NUMBER, word.start);
    /** @type {[string, number][]} */
    const terms = parts.flatMap((part, offset) => {
      const starting = [...(offset ? [] : [word, name]), ...numbers.filter(({ start }) => start === part.start), part];
      return [...new Set(starting.map(({ term }) => term))].map((term) => /** @type {[string, number]} */ ([term, offset]));
    });
    return { ...word, parts, terms };
  });
}
