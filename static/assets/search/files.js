// Fetches the files of one language's index as they are needed. src/search/ writes them, and explains their formats.

/**
 * @typedef {{ term: string, stems: string[], forms: string[], sections: string, positions: string | number }} Entry
 * @typedef {{ address: string, title: string, id: string, heading: string, text: string }} Section
 * @typedef {{ name: string, shards: string[], spellings: string[], endings: [string, string][] }} Terms
 * @typedef {{ language: string, pages: string, headings: string, lengths: string, texts: { name: string, sections: string }[], terms: Terms }} List
 */

/** Sorts after every letter, so `stem + LAST` ends the range of the terms that begin with `stem`. */
const LAST = "\uffff";

/**
 * Rejects if the file cannot be loaded, or if the server answers with some page of its own.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function readJson(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address} could not be loaded`);
  return response.json();
}

/**
 * Wraps a loader so that each key is loaded once. What failed is tried again when it is next asked for.
 * @template Key, Value
 * @param {(key: Key) => Promise<Value>} load
 */
export function once(load) {
  /** @type {Map<Key, Promise<Value>>} */
  const loaded = new Map();
  return (/** @type {Key} */ key) => {
    const known = loaded.get(key);
    if (known) return known;
    const value = load(key);
    loaded.set(key, value);
    value.catch(() => loaded.delete(key));
    return value;
  };
}

/** Reads the numbers that `pack` in src/search/format.rs wrote. */
export function unpack(/** @type {string} */ packed) {
  const numbers = [];
  for (let at = 0, number = 0, scale = 1; at < packed.length; at += 1) {
    const code = packed.charCodeAt(at);
    if (code >= 93) {
      number += (code - 93) * scale;
      scale *= 32;
    } else {
      numbers.push(number + (code - 59) * scale);
      [number, scale] = [0, 1];
    }
  }
  return numbers;
}

/** Turns gaps into the numbers that they lead to: 3, 1, 5 into 3, 4, 9. */
export function runningSums(/** @type {number[]} */ gaps) {
  let sum = 0;
  return gaps.map((gap) => (sum += gap));
}

/**
 * The numbers of the sorted files that may have terms from `first` to `last`.
 * @param {string[]} starts the first term of each file
 * @param {string} first
 * @param {string} last
 */
function filesBetween(starts, first, last) {
  const from = Math.max(0, starts.findLastIndex((start) => start <= first));
  return [...starts.keys()].slice(from, starts.findLastIndex((start) => start <= last) + 1);
}

const split = (/** @type {string} */ terms) => (terms ? terms.split(" ") : []);

/**
 * @param {string} folder the address of the index
 * @param {string} name
 */
export async function openPart(folder, name) {
  /** @type {List} */
  const list = await readJson(`${folder}parts/${name}.json`);
  const file = once((/** @type {string} */ path) => readJson(`${folder}${path}.json`));
  const shard = once(async (/** @type {number} */ number) => {
    /** @type {[string, string, string, string, string | number][]} */
    const rows = await file(`terms/${list.terms.name}-${number}`);
    return rows.map(([term, stems, forms, sections, positions]) => ({ term, stems: split(stems), forms: split(forms), sections, positions }));
  });
  const chunks = list.texts.flatMap(({ name, sections }) => unpack(sections).map((count, number) => ({ count, path: `text/${name}-${number}` })));
  const chunkEnds = runningSums(chunks.map(({ count }) => count));
  const counts = unpack(list.pages);
  const lengths = unpack(list.lengths).map((root) => root * (root + 1));
  const words = lengths.reduce((a, b) => a + b, 1);
  let next = 0;

  return {
    language: list.language,
    endings: list.terms.endings,
    /** The number of words in each section's heading, and roughly in its text. */
    headings: unpack(list.headings),
    lengths,
    average: { section: words / lengths.length, page: words / counts.length },
    /** The number of each section's page. After the real sections, each page has one for the words of its address. */
    pageOf: [...counts.flatMap((count, page) => /** @type {number[]} */ (Array(count).fill(page))), ...counts.keys()],
    /** Each page's first section, whose heading is the title, that of its address, and its number of words. */
    pages: counts.map((count, page) => ({ top: next, address: lengths.length - counts.length + page, words: lengths.slice(next, (next += count)).reduce((a, b) => a + b) })),

    /** @returns {Promise<Entry | undefined>} */
    async entry(/** @type {string} */ term) {
      const entries = await Promise.all(filesBetween(list.terms.shards, term, term).map(shard));
      return entries.flat().find((entry) => entry.term === term);
    },

    /**
     * The entries whose terms begin so, from at most `most` files.
     * @param {string} beginning
     * @param {number} most
     * @returns {Promise<Entry[]>}
     */
    async begunBy(beginning, most) {
      const entries = await Promise.all(filesBetween(list.terms.shards, beginning, beginning + LAST).slice(0, most).map(shard));
      return entries.flat().filter(({ term }) => term.startsWith(beginning));
    },

    /** @returns {Promise<Entry>} the same entry with its positions, which a very common term has in a file of its own */
    async withPositions(/** @type {Entry} */ entry) {
      return typeof entry.positions === "string" ? entry : { ...entry, positions: await file(`positions/${list.terms.name}-${entry.positions}`) };
    },

    /** The number of files of spellings. */
    spellingFiles: list.terms.spellings.length,

    /** @returns {Promise<[string, number][]>} words with their counts, among which are all that begin so */
    async spellings(/** @type {string} */ beginning) {
      const numbers = filesBetween(list.terms.spellings, beginning, beginning + LAST);
      return (await Promise.all(numbers.map((number) => file(`spellings/${list.terms.name}-${number}`)))).flat();
    },

    /** @returns {Promise<Section>} */
    async section(/** @type {number} */ number) {
      const at = chunkEnds.findIndex((end) => end > number);
      /** @type {[string, string, [string, string, string][]][]} */
      const pages = await file(chunks[at]?.path ?? "");
      const sections = pages.flatMap(([address, title, sections]) => sections.map(([id, heading, text]) => ({ address, title, id, heading, text })));
      return /** @type {Section} */ (sections[number - (chunkEnds[at - 1] ?? 0)]);
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openPart>>} Part */
