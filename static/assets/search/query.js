// Reads a query into clauses: the words and phrases to look for.

import { fold, isSingle, wordsOf } from "./terms.js";

/**
 * A clause has its place in the query, and is met in one of these ways:
 *
 * - A `word` by its term, other forms, or words that begin with it. `joined` are the longer words that have it as a
 *   part, such as `nimsum` for both clauses of `nim-sum`. It `isPart` if it was typed so, as the first of them.
 * - A `name` from code as it is written, or else by its parts in a row.
 * - A `phrase` by its parts in a row. `within` is the run without spaces that it was cut from. A dotted name is a
 *   phrase too, and if no page has it, the clauses of its words are taken `otherwise`.
 *
 * A clause `isTight` if only punctuation joins it to the one before, as in `nim-sum`.
 *
 * @typedef {{ kind: "word" | "name" | "phrase", start: number, end: number, term: string, parts: string[], joined: string[], within?: string[], quoted?: boolean, isPart?: boolean, isTight?: boolean, otherwise?: Clause[] }} Clause
 * @typedef {import("./terms.js").Word} Word
 */

/** Languages that join an article or a preposition to the next word. */
const ELIDING = ["ca", "fr", "it"];
const QUOTED = /["“”„«»「][^"“”„«»「」]+["“”«»」]/gu;
/** An option, or a word with an underscore, a capital within it, or both letters and digits. */
const NAME = /^-|_|\p{Ll}\p{Lu}|\p{L}\p{Nd}|\p{Nd}\p{L}/u;

/**
 * The words that make a question of a topic. The page that answers it need not have them.
 * @type {Record<string, string>}
 */
const FILLERS = {
  ar: "كيف ما ماذا لماذا هل هو هي",
  cs: "co jak jaka jaky je jsou kdo kolik proc to",
  de: "das dem den der des die ein eine einem einen einer es gibt ich ist man sind viel viele vom von warum was welche welcher wer wie",
  en: "a an are can do does how i is many much of the there to what which who why",
  es: "como cual cuantas cuanto cuantos de del el es hay la las los por que quien se son un una",
  fa: "آیا است چرا چطور چگونه چه چیست",
  fr: "ce combien comment de des du est la le les on pourquoi que quel quelle qui quoi sont un une",
  hi: "क्या कैसे क्यों कौन है हैं",
  id: "adalah apa apakah bagaimana berapa itu mengapa",
  it: "che chi come cosa dei del della delle dello di e gli i il la le lo perche quale quante quanti quanto si sono un una",
  ja: "とは どう なぜ の は を 何",
  ko: "무엇 무엇인가 어떻게 왜",
  nl: "de een er het hoe hoeveel ik is van waarom wat welke wie zijn",
  pl: "co czy czym dlaczego ile jak jaka jaki jest kto sa sie to",
  pt: "a as como da de do e o os por qual quanto quantos que quem sao um uma",
  ru: "зачем как какая какой кто ли почему сколько такое что это",
  tr: "mi nasıl ne neden nedir",
  uk: "навіщо скільки таке хто це чи чому що як яка який",
  zh: "为什么 什么 什麼 吗 嗎 如何 怎么 怎麼 是 為什麼 的",
};

const blank = (/** @type {string} */ text) => " ".repeat(text.length);
const partsOf = (/** @type {Word[]} */ words) => words.flatMap((word) => word.parts.map(({ term }) => term));

/** @returns {Clause} */
function phraseOf(/** @type {Word[]} */ words) {
  // By its parts, `"--frozen"` would be any `frozen`.
  const parts = words.length > 1 ? partsOf(words) : words.map(({ term }) => term);
  return { kind: "phrase", start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0, term: "", parts, joined: [] };
}

/**
 * Puts neighbours into one list where `belongs` says so.
 * @template T
 * @param {T[]} items
 * @param {(item: T, before: T) => boolean} belongs
 */
function runsOf(items, belongs) {
  /** @type {T[][]} */
  const runs = [];
  for (const item of items) {
    const before = runs.at(-1)?.at(-1);
    if (before && belongs(item, before)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

/**
 * Cuts a run without spaces into the words of the browser's dictionary. A run in which it knows none is one phrase.
 * @param {Word[]} letters
 * @param {string} query
 * @param {string} language
 */
function unspaced(letters, query, language) {
  const segments = new Intl.Segmenter(language, { granularity: "word" }).segment(query);
  const words = runsOf(letters, (letter, before) => segments.containing(letter.start)?.index === segments.containing(before.start)?.index);
  const phrases = words.length === letters.length ? [letters] : words;
  return phrases.map((word) => ({ ...phraseOf(word), term: partsOf(word).join(""), within: partsOf(letters) }));
}

/** @returns {Clause[]} */
function spaced(/** @type {Word} */ word) {
  const { start, end, term } = word;
  if (NAME.test(word.text)) return [{ kind: "name", start, end, term, parts: partsOf([word]), joined: [] }];
  // The parts of a number say nothing of the number, and one letter says little of a word.
  const parts = /\p{L}/u.test(term) ? word.parts.filter((part) => part.term.length > 1) : [];
  return (parts.length ? parts : [word]).map(({ start, end, term }) => {
    const joined = term === word.term ? [] : [word.term];
    return { kind: "word", start, end, term, parts: [term], joined, isPart: parts.length > 1 };
  });
}

/**
 * @param {string} query
 * @param {string} language the first part of a tag
 * @returns {{ clauses: Clause[], fillers: number }} with the number of words that were left out
 */
export function clausesOf(query, language) {
  const words = wordsOf(query);
  const quoted = [...query.matchAll(QUOTED)].map(({ 0: text, index }) => words.filter(({ start }) => start > index && start < index + text.length));
  const phrases = quoted.filter((words) => words.length).map((words) => ({ ...phraseOf(words), quoted: true }));

  let rest = query.replace(QUOTED, blank);
  if (ELIDING.includes(language)) rest = rest.replace(/\p{L}+['’ʼ](?=\p{L})/gu, blank);
  const isDotted = (/** @type {Word} */ word, /** @type {Word} */ before) => /^\w(\.|::)\w$/.test(rest.slice(before.end - 1, word.start + 1));
  const isUnspaced = (/** @type {Word} */ word, /** @type {Word} */ before) => word.start === before.end && isSingle(word.text) && isSingle(before.text);
  const runs = runsOf(wordsOf(rest).filter(({ term }) => term), (word, before) => isDotted(word, before) || isUnspaced(word, before));
  const loose = runs.flatMap((run) => {
    if (isSingle(run[0]?.text ?? "")) return unspaced(run, rest, language);
    return run.length > 1 ? [{ ...phraseOf(run), otherwise: run.flatMap(spaced) }] : run.flatMap(spaced);
  });

  const fillers = FILLERS[language]?.split(" ").map(fold) ?? [];
  const topic = [...phrases, ...loose.filter(({ term }) => !fillers.includes(term))].sort((a, b) => a.start - b.start);
  topic.forEach((second, at) => {
    const first = topic[at - 1];
    if (!first) return;
    second.isTight = /^\p{P}+$/u.test(query.slice(first.end, second.start));
    // A reader may type a compound as two words. A shorter second word would pass for an ending of the first.
    if (first.kind !== "word" || second.kind !== "word" || !/^(\p{L}{4}|\d{3}$)/u.test(second.term)) return;
    for (const { joined } of [first, second]) joined.push(first.term + second.term);
  });
  return topic.length ? { clauses: topic, fillers: phrases.length + loose.length - topic.length } : { clauses: loose, fillers: 0 };
}
