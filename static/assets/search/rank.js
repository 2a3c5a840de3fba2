// Puts the pages in order, and the sections of each. It needs only the index, and none of the text.
//
// A page's score is what it earns as a whole plus that of its best section. The numbers were fitted to real sites'
// links, headings and sentences, and to tests/browser/search-queries.tsv; docs/search.md tells how to measure them.

/**
 * @typedef {import("./files.js").Part} Part
 * @typedef {import("./lookup.js").Found} Found
 * @typedef {(import("./lookup.js").Hit | undefined)[]} Row how one section meets each clause
 * @typedef {{ part: Part, found: Found[], fillers: number, weights: number[] }} Query
 * @typedef {{ top: number, title: number[], rows: [number, Row][], counts: number[] }} Page
 *   `title` has the fit of each clause there, and `counts` the number of sections that meet each.
 * @typedef {{ page: number, sections: number[], missing: Found[], score: number }} Ranked with its best sections first
 */

/** What a page earns for having the whole query in each way. `name` is the last name of its address. */
const PAGE = { words: 0.5, repeats: 5, title: 4, wholeTitle: 1.6, address: 6, name: 1.3, titleOrAddress: 4.9, length: 1.4 };
/** The same for a section. `top` is for the first one, if the title has the query. */
const SECTION = { words: 2.7, repeats: 0.8, heading: 1.8, wholeHeading: 3, top: 3, wholeTop: 2.5, phrase: 1, headingPhrase: 1.6, near: 0.5, first: 0.65 };
/** Among the sections of one page, a phrase earns this much more. */
const PHRASE_WITHIN_PAGE = 1.4;
/** A title that has the words, but far apart, earns this share of `top`. */
const SCATTERED = 0.4;
/** A page that lacks some words must have this share of the query's weight. */
const LEAST_SHARE = 0.4;
/** A word follows another if at most two stand between them, such as "of the". It is near within one excerpt. */
const REACH = { phrase: 2, near: 18 };
/** Only so many of a word's positions in a section are tried as the start of a phrase. */
const MOST_STARTS = 50;

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
const largest = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
const sharesOf = (/** @type {number[]} */ weights) => weights.map((weight) => weight / sum(weights));

/**
 * @param {number[]} weights
 * @param {(clause: number) => number | undefined} value
 */
const weigh = (weights, value) => weights.reduce((total, weight, at) => total + weight * (value(at) ?? 0), 0);

/**
 * Rises from 0 towards 1, as a word's count does in BM25.
 * @param {number} count
 * @param {number} half the count that gives a half
 */
const saturated = (count, half) => count / (count + half);

/**
 * The weight of each clause: rare ones count for more.
 * @param {Part} part
 * @param {Found[]} found
 */
export function weightsOf(part, found) {
  return sharesOf(found.map(({ hits }) => Math.log(1 + part.lengths.length / Math.max(1, hits.size))));
}

/**
 * How much of a section's heading the query makes up, from 0 to 1.
 * @param {Query} query
 * @param {number} section
 * @param {Row} row
 */
function density({ part, found, fillers }, section, row) {
  const words = sum(found.map(({ clause }, at) => (row[at]?.heading ? clause.parts.length : 0)));
  return Math.min(1, (words + (row.every((hit) => hit?.heading) ? fillers : 0)) / (part.headings[section] || 1)) ** 0.7;
}

/**
 * The share of the clauses that stand close to the one before them.
 * @param {Query} query
 * @param {Row} row
 * @param {(gap: number, clause: number, position: number) => boolean} isClose given the number of words between the two
 */
function linked({ found }, row, isClose) {
  const links = row.slice(1).filter((hit, before) => {
    const width = found[before]?.clause.parts.length ?? 1;
    return hit && row[before]?.positions.slice(0, MOST_STARTS).some((start) => hit.positions.some((position) => isClose(position - start - width, before + 1, position)));
  });
  return links.length / Math.max(1, row.length - 1);
}

/**
 * Gives the best section with its score, and then the others that have as many of the clauses.
 * @param {Query} query
 * @param {Page} page
 */
function rankSections(query, { top, title, rows, counts }) {
  const { part, found } = query;
  // A word that every section has tells little about any of them, and the title speaks for every section.
  const weights = sharesOf(query.weights.map((weight, at) => weight / Math.sqrt(title[at] ? rows.length : counts[at] || 1)));
  const covered = rows.map(([, row]) => row.filter((hit, at) => hit || title[at]).length);
  // A page explains a word where it first uses it.
  const first = covered.indexOf(largest(covered));
  // The parts of a compound share one position, which is a gap of -1.
  const follows = (/** @type {number} */ gap, /** @type {number} */ at) => gap >= -1 && gap <= (found[at]?.clause.isTight ? 0 : REACH.phrase);

  const scored = rows.map(([section, row], number) => {
    const inHeading = weigh(weights, (at) => row[at]?.heading);
    const whole = density(query, section, row);
    const phrase = linked(query, row, follows);
    const headingPhrase = phrase && linked(query, row, (gap, at, position) => follows(gap, at) && position < (part.headings[section] ?? 0));
    // A reader who types a page's name wants the page from its start.
    const named = !row.every((hit) => hit?.heading) ? 0 : row.length === 1 || whole === 1 || headingPhrase === 1 ? 1 : SCATTERED;
    const length = (part.lengths[section] ?? 0) / part.average.section;
    const score =
      inHeading ** 2 * (section === top ? named * (SECTION.top + SECTION.wholeTop * whole) : SECTION.heading + SECTION.wholeHeading * whole) +
      SECTION.words * weigh(weights, (at) => Math.max(row[at]?.fit ?? 0, title[at] ?? 0)) +
      SECTION.repeats * weigh(weights, (at) => saturated(row[at]?.count ?? 0, 0.1 + 1.5 * length)) +
      // A longer phrase is less likely to be chance, and one of four words is none.
      SECTION.phrase * phrase ** 2 * Math.min(found.length - 1, 3) ** 0.65 +
      SECTION.headingPhrase * headingPhrase +
      SECTION.near * linked(query, row, (gap) => Math.abs(gap) <= REACH.near) +
      SECTION.first * Number(number === first);
    return { section, score, order: score + PHRASE_WITHIN_PAGE * phrase, isFull: covered[number] === covered[first] };
  });
  return scored.sort((a, b) => b.order - a.order).filter(({ isFull }, place) => isFull || place === 0);
}

/**
 * Gives nothing if the page has too little of the query.
 * @param {Query} query
 * @param {number} page
 * @param {Map<number, Row>} sections
 * @returns {Ranked | []}
 */
function rankPage(query, page, sections) {
  const { part, found, weights } = query;
  const { top = 0, address = 0, words = 0 } = part.pages[page] ?? {};
  const [inTop = [], inAddress = []] = [sections.get(top), sections.get(address)];
  const rows = [...sections].filter(([section]) => section !== address).sort(([a], [b]) => a - b);
  const columns = found.map((_, at) => rows.flatMap(([, row]) => row[at] ?? []));
  const fits = columns.map((hits, at) => largest([inAddress[at]?.fit ?? 0, ...hits.map(({ fit }) => fit)]));
  const missing = found.filter((_, at) => !fits[at]);
  if (!rows.length || weigh(weights, (at) => Math.sign(fits[at] ?? 0)) < LEAST_SHARE || missing.some(({ clause }) => clause.quoted)) return [];

  const title = found.map((_, at) => inTop[at]?.heading ?? 0);
  const ranked = rankSections(query, { top, title, rows, counts: columns.map((hits) => hits.length) });
  const length = words / part.average.page;
  const score =
    (ranked[0]?.score ?? 0) +
    PAGE.words * weigh(weights, (at) => fits[at]) +
    PAGE.repeats * weigh(weights, (at) => saturated(sum(columns[at]?.map(({ count }) => count) ?? []), 2.5 + 2.5 * length)) +
    (PAGE.title + PAGE.wholeTitle * density(query, top, inTop)) * weigh(weights, (at) => title[at]) ** 2 +
    PAGE.address * weigh(weights, (at) => inAddress[at]?.fit) +
    PAGE.name * density(query, address, inAddress) * weigh(weights, (at) => inAddress[at]?.heading) +
    PAGE.titleOrAddress * weigh(weights, (at) => Math.max(title[at] ?? 0, inAddress[at]?.fit ?? 0)) ** 2 +
    // A very short page mostly points to others.
    PAGE.length * saturated(length, 0.2);
  return { page, sections: ranked.map(({ section }) => section), missing, score };
}

/**
 * @param {Part} part
 * @param {Found[]} found
 * @param {number} fillers how many words were left out of the query
 */
export function rank(part, found, fillers) {
  /** @type {Map<number, Map<number, Row>>} */
  const pages = new Map();
  found.forEach(({ hits }, at) => {
    for (const [section, hit] of hits) {
      const page = part.pageOf[section] ?? 0;
      const sections = pages.get(page) ?? new Map();
      const row = sections.get(section) ?? found.map(() => undefined);
      row[at] = hit;
      pages.set(page, sections.set(section, row));
    }
  });
  const query = { part, found, fillers, weights: weightsOf(part, found) };
  return [...pages].flatMap(([page, sections]) => rankPage(query, page, sections)).sort((a, b) => b.score - a.score || a.page - b.page);
}
