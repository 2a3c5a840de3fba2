// Turns text into terms, as src/search/terms.rs does for the index. tests/search-terms.tsv holds the two equal.

/**
 * A word at its place in a text. Its terms are itself, its parts, and the regular forms of those.
 * @typedef {{ start: number, end: number, whole: string, parts: string[], terms: string[] }} Word
 */

const UNSPACED = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uff66-\uff9d\u{20000}-\u{323af}";
const JOINT = "(?:[-_'’ʼ·\u00ad\u2010\u2011\u2013\u2060]|\u200c|\u200d)";
const SEPARATOR = "[.,\u00a0\u2009\u202f\u066b\u066c]";
const PART = `(?:\\p{Nd}+(?:${SEPARATOR}\\p{Nd}+)+|(?![ʼ${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`;
const WORD = new RegExp(`[${UNSPACED}][\\p{M}ﾞﾟ]*|${PART}(?:${JOINT}${PART})*(?:\\+\\+|#)?`, "gu");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const NO_LETTER = /[^\p{L}\p{M}\p{N}]|[ʼـ]/gu;

/** @type {Record<string, string>} */
const FOLDED = { "+": "plus", "#": "sharp", ł: "l", ø: "o", đ: "d", ı: "i", ς: "σ", œ: "oe", ß: "ss", ی: "ي", ى: "ي", ک: "ك" };

/** @type {Record<string, Record<string, string>>} */
const IRREGULAR_ENDINGS = {
  es: { ces: "z" },
  fr: { eux: "eu", oux: "ou" },
  pl: { ów: "", ek: "k", el: "l" },
  ru: { ей: "", ой: "", ий: "", ый: "", ок: "к", ек: "к" },
  uk: { ок: "к", ці: "к", ень: "н", ець: "ц" },
};

/** Whether the text starts in a script without spaces, where each letter is a word. */
export const isUnspaced = (/** @type {string} */ text) => STARTS_UNSPACED.test(text);

/** Each script's digits stand in a row, from zero. */
function digitValue(/** @type {string} */ digit) {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below += 1;
  return String(below % 10);
}

/** Gives all spellings of a word one form. */
function fold(/** @type {string} */ word) {
  return word
    .normalize("NFKC")
    .replaceAll("İ", "i")
    .toLowerCase()
    .replace(/[^a-z0-9]/gu, (letter) => FOLDED[letter] ?? letter)
    .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60))
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(NO_LETTER, "");
}

/**
 * The term, and then its regular form if it has one.
 * @param {string} term
 * @param {string} language the first part of a tag
 */
export function withRegularForm(term, language) {
  for (const [ending, regular] of Object.entries(IRREGULAR_ENDINGS[language] ?? {})) {
    const form = term.slice(0, -ending.length) + regular;
    if (term.endsWith(ending) && [...form].length >= 3) return [term, form];
  }
  return [term];
}

/**
 * @param {string} text
 * @param {string} language the first part of a tag
 * @returns {Word[]}
 */
export function wordsOf(text, language) {
  return [...text.matchAll(WORD)].map(({ 0: word, index: start }) => {
    const whole = fold(word);
    const pieces = word.replace(/(\p{Lowercase})(?=\p{Uppercase})/gu, "$1 ").split(NO_LETTER);
    const parts = pieces.length > 1 ? pieces.map(fold).filter((part) => part !== whole && [...part].length > 1) : [];
    const terms = [whole, ...parts].flatMap((term) => withRegularForm(term, language));
    return { start, end: start + word.length, whole, parts, terms };
  });
}
