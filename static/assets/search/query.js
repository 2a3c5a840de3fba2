// Reads a query into clauses, all of which a page must meet.

import { isUnspaced, withRegularForm, wordsOf } from "./terms.js";

/**
 * A word of the query with the ways to meet it, each a list of terms that must all be found.
 * In a script without spaces, the one term is a phrase of single letters with spaces between.
 * @typedef {string[][]} Clause
 */

/** Languages that join an article or a preposition to the next word. */
const ELIDING = ["ca", "fr", "it"];

/**
 * Endings to take off a term, which then finds every word that begins with the rest. Pagefind has no Ukrainian
 * stemmer, and its others miss the endings that have a diacritic.
 * @type {Record<string, string>}
 */
const ENDINGS = {
  pl: "[oó]w|ek|(?:a|i|ie)[cć]|[ai]l[aoy]?|aj[aą]",
  ru: "[еоиы]й|[ое]к",
  uk: "[аяиі]ми|[ое]ві|ь?ого|ь?ому|[оеє]ю|[аяиі]х|[аяоеиі]м|[ії]в|[еиі]й|ої|ок|е[нц]ь|ці|[аиія]ти|[аиія](?:в|л[аио])|[аяую]?ють|[аяиу]ть|[ау]є|[аеєиіїйоуьюя]",
};

/**
 * @param {string} query
 * @param {string} language the first part of a tag
 * @returns {Clause[]}
 */
export function clausesOf(query, language) {
  const text = ELIDING.includes(language) ? query.replace(/\p{L}+['’ʼ](?=\p{L})/gu, "") : query;
  const ending = ENDINGS[language] && new RegExp(`^(.{3,}?)(?:${ENDINGS[language]})$`);
  const stem = (/** @type {string} */ term) => (ending ? term.replace(ending, "$1") : term);
  /** @type {Clause[]} */
  const clauses = [];
  let phraseEnd = -1;
  for (const { start, end, whole, parts } of wordsOf(text, language)) {
    if (isUnspaced(whole)) {
      const before = start === phraseEnd ? `${clauses.pop()?.[0]?.[0]} ` : "";
      clauses.push([[before + whole]]);
      phraseEnd = end;
    } else if (whole) {
      const forms = new Set(withRegularForm(whole, language).map(stem));
      // The parts of a number say nothing of the number.
      const byParts = parts.length && /\D/.test(whole) ? [parts.map(stem)] : [];
      clauses.push([...[...forms].map((form) => [form]), ...byParts]);
    }
  }
  return clauses;
}
