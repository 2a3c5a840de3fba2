// A card's words, numbers and lists, written as the page writes them.

/** @typedef {string | { name: string, rules?: string, forms?: Record<string, string>, zero?: string }} Part */
/** @typedef {"and" | "or"} Conjunction */

/**
 * @typedef {object} Samples What the build printed in the page's language, which the browser's `Intl` may lack.
 * @property {string[]} digits
 * @property {string[]} ones 1, 11, 111 and so on, with their separators.
 * @property {string} negative Minus one.
 * @property {string} point
 * @property {Record<Conjunction, string>} pair A list of two items, each of them `{}`.
 * @property {Record<Conjunction, string>} four The same, of four.
 */

const PLAIN = new Intl.NumberFormat("en", { useGrouping: false });

/**
 * @param {number} value
 * @param {Samples} samples
 */
export function formatNumber(value, { digits, ones, negative, point }) {
  const one = digits[1] ?? "1";
  const inDigits = (/** @type {string} */ plain) => [...plain].map((digit) => digits[Number(digit)] ?? digit);
  const [whole = [], fraction] = PLAIN.format(Math.abs(value)).split(".").map(inDigits);
  // A whole number of four digits is not grouped.
  const sample = whole.length === 4 && !fraction ? undefined : ones[whole.length - 1];
  const grouped = sample?.replaceAll(one, () => whole.shift() ?? "") ?? whole.join("");
  const unsigned = fraction ? grouped + point + fraction.join("") : grouped;
  return value < 0 ? negative.replace(one, unsigned) : unsigned;
}

/**
 * @param {string[]} items
 * @param {Conjunction} conjunction
 * @param {string} language
 * @param {Samples} samples
 */
export function formatList(items, conjunction, language, { pair, four }) {
  const type = conjunction === "or" ? "disjunction" : "conjunction";
  // Only `Intl` knows where the conjunction depends on the next word, as in Spanish.
  if (Intl.ListFormat.supportedLocalesOf(language).length > 0) return new Intl.ListFormat(language, { type }).format(items);
  if (items.length < 2) return items.join("");
  const joints = (items.length === 2 ? pair : four)[conjunction].split("{}");
  const jointBefore = (/** @type {number} */ index) => (index === items.length - 1 ? joints.at(-2) : joints[Math.min(index, 2)]);
  return items.map((item, index) => jointBefore(index) + item).join("") + joints.at(-1);
}

/**
 * @param {Part} part
 * @param {Record<string, number | string>} values
 * @param {(value: number) => string} number
 * @returns {string}
 */
export function fill(part, values, number) {
  if (typeof part === "string") return part;
  const value = values[part.name] ?? "";
  if (typeof value === "string") return value;
  if (part.zero && value === 0) return part.zero.replaceAll("#", number(value));
  if (!part.forms) return number(value);
  const form = part.forms[new Intl.PluralRules(part.rules).select(value)] ?? Object.values(part.forms).at(-1);
  return (form ?? "#").replaceAll("#", number(value));
}

/** As in src/html/unbroken.rs, this many letters fit a line on a phone. */
const LONGEST = 24;

/**
 * Sets an element's text, and keeps numbers that are joined by hyphens, such as the position 7-5-3, on one line.
 * @param {Element} element
 * @param {string} text
 */
export function writeUnbroken(element, text) {
  const whole = (/** @type {string} */ piece) => Object.assign(document.createElement("span"), { className: "unbroken", textContent: piece });
  const pieces = text.split(/(\p{Nd}+(?:-\p{Nd}+)+)/u).map((piece, index) => (index % 2 === 1 && piece.length <= LONGEST ? whole(piece) : piece));
  element.replaceChildren(...pieces.filter(Boolean));
}
