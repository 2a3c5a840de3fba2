// Reads a query into clauses, all of which a page must meet.

import { isUnspaced, withRegularForm, wordsOf } from "./terms.js";

/**
 * A word of the query with the ways to meet it, best first. Each is a list of terms, of which any one will do.
 * In a script without spaces, the one term is a phrase of single letters with spaces between.
 * @typedef {string[][]} Clause
 */

/** Languages that join an article or a preposition to the next word. */
const ELIDING = ["ca", "fr", "it"];
/** Languages that write compounds as one word, which readers often type as two. */
const COMPOUNDING = ["da", "de", "fi", "nb", "nl", "no", "sv"];

/**
 * Endings to take off a term, which then finds every word that begins with the rest. Pagefind has no Ukrainian
 * stemmer, and its others miss the endings that have a diacritic, and the Polish "t" that turns into "cie".
 * @type {Record<string, string>}
 */
const ENDINGS = {
  pl: "[oó]w|ek|(?:a|i|ie)[cć]|[ai]l[aoy]?|aj[aą]|(?<=.{5})(?:t|cie)",
  ru: "[еоиы]й|[ое]к",
  uk: "[аяиі]ми|[ое]ві|ь?ого|ь?ому|[оеє]ю|[аяиі]х|[аяоеиі]м|[ії]в|[еиі]й|ої|ок|е[нц]ь|ці|[аиія]ти|[аиія](?:в|л[аио])|[аяую]?ють|[аяиу]ть|[ау]є|[аеєиіїйоуьюя]",
};

/**
 * The words that make a question of a topic. The page that answers it need not have them.
 * @type {Record<string, string>}
 */
const FILLERS = {
  de: "das dem den der des die ein eine einem einen einer es gibt ich ist man sind viel viele vom von warum was welche welcher wer wie",
  en: "a an are can do does how i is many much of the there to what which who why",
  es: "como cual cuantas cuanto cuantos de del el es hay la las los por que quien se son un una",
  fr: "ce combien comment de des du est la le les on pourquoi que quel quelle qui quoi sont un une",
  it: "che chi come cosa dei del della delle dello di e gli i il la le lo perche quale quante quanti quanto si sono un una",
  pl: "co czy czym dlaczego ile jak jaka jaki jest kto sa sie to",
  ru: "зачем как какая какой кто ли почему сколько такое что это",
  uk: "навіщо скільки таке хто це чи чому що як яка який",
};

/** Takes the diacritics off. */
export const bare = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * @param {string} query
 * @param {string} language the first part of a tag
 * @returns {Clause[]}
 */
export function clausesOf(query, language) {
  const text = ELIDING.includes(language) ? query.replace(/\p{L}+['’ʼ](?=\p{L})/gu, "") : query;
  const ending = ENDINGS[language] && new RegExp(`^(.{3,}?)(?:${ENDINGS[language]})$`);
  const formsOf = (/** @type {string} */ term) => [...new Set(withRegularForm(term, language).map((form) => (ending ? form.replace(ending, "$1") : form)))];
  const fillers = bare(FILLERS[language] ?? "").split(" ");
  /** @type {{ word: string, clause: Clause }[]} */
  const read = [];
  let phraseEnd = -1;
  for (const { start, end, whole, parts } of wordsOf(text, language)) {
    if (isUnspaced(whole)) {
      const word = start === phraseEnd ? `${read.pop()?.word} ${whole}` : whole;
      read.push({ word, clause: [[word]] });
      phraseEnd = end;
    } else if (whole) {
      // A joined word is met whole, or else by each of its parts. The parts of a number say nothing of the number.
      const words = parts.length && /\D/.test(whole) ? parts : [whole];
      read.push(...words.map((word) => ({ word, clause: [...new Set([whole, word])].map(formsOf) })));
    }
  }
  const topic = read.filter(({ word }) => !fillers.includes(bare(word)));
  for (const [at, second] of COMPOUNDING.includes(language) ? topic.entries() : []) {
    const first = topic[at - 1];
    // A shorter second word would pass for an ending of the first.
    if (first && /^\p{L}{4}/u.test(second.word)) for (const { clause } of [first, second]) clause.at(-1)?.push(first.word + second.word);
  }
  return (topic.length ? topic : read).map(({ clause }) => clause);
}
