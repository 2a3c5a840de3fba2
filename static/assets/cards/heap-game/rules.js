// The moves of a game, and its verdicts from the solver's tables.

import { isUpTo } from "../../card.js";

/**
 * @typedef {object} Deal
 * @property {number[]} deal
 * @property {number} heaps The most heaps.
 * @property {number} max The most stones in a heap.
 */
/**
 * @typedef {object} Moves
 * @property {"stones" | "queen"} board
 * @property {number[][]} moves What each move takes from each heap.
 * @property {boolean} repeat
 * @property {Record<string, string>} lost For each play, "1" at the index of each lost position, in dictionary order.
 */
/**
 * @typedef {object} Octal
 * @property {"pins"} board
 * @property {number[]} digits
 * @property {number[]} grundy
 */
/** @typedef {Deal & (Moves | Octal)} Data */
/** @typedef {import("../../card/heap-game.js").Rules} Rules */
/** @typedef {import("../../card.js").Card<Data>} Card */
/** @typedef {Pick<import("../../card/heap-game.js").View, "draw" | "focusNear">} Board */

/** @type {(heaps: number[]) => number} */
const total = (heaps) => heaps.reduce((sum, size) => sum + size, 0);
/** @type {(length: number) => number[]} */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * A position as the page writes it: every heap of a game with moves, or the rows that still stand.
 * @param {Data} data
 * @param {number[]} heaps
 */
export function shownHeaps(data, heaps) {
  return data.board === "pins" ? heaps.filter(Boolean) : range(data.heaps).map((heap) => heaps[heap] ?? 0);
}

/**
 * @param {number[]} grundy
 * @param {number[]} heaps
 */
export function binarySum(grundy, heaps) {
  return heaps.reduce((sum, size) => sum ^ (grundy[size] ?? 0), 0);
}

/**
 * @param {Deal} data
 * @param {Rules["options"]} anyOrder
 * @returns {Omit<Rules, "isLost">}
 */
function sharedRules({ deal, heaps: most, max }, anyOrder) {
  // The computer takes as little as it can, and where it cannot win, waits for a mistake.
  const options = (/** @type {number[]} */ heaps) => anyOrder(heaps).sort((first, second) => total(second) - total(first));
  return {
    deal,
    options,
    canDeal: (heaps) => heaps.length <= most && heaps.every((size) => isUpTo(size, max)),
    stall: (heaps) => options(heaps)[0] ?? heaps,
    shuffle: (heaps) => heaps.map(() => 1 + Math.floor(Math.random() * max)),
  };
}

/**
 * @param {Deal & Moves} data
 * @returns {Rules}
 */
export function movesRules(data) {
  const { moves, repeat, max, lost } = data;
  const rules = sharedRules(data, (heaps) => {
    const multiples = (/** @type {number[]} */ take) =>
      range(repeat ? max : 1).map((more) => take.map((taken, heap) => (heaps[heap] ?? 0) - (more + 1) * taken));
    const options = moves.flatMap(multiples).filter((left) => left.every((size) => size >= 0));
    return [...new Map(options.map((left) => [`${left}`, left])).values()];
  });
  return {
    ...rules,
    shuffle: (heaps) => rules.shuffle(shownHeaps(data, heaps)),
    isLost: (heaps, play) => lost[play]?.[shownHeaps(data, heaps).reduce((index, size) => index * (max + 1) + size, 0)] === "1",
  };
}

/**
 * Just one fallen pin lies between two rows, and a row may be empty, so that a position tells where each pin stands.
 * Knocking the fourth and fifth out of 10 leaves 3-0-5.
 * @param {Deal & Octal} data
 * @returns {Rules}
 */
export function octalRules(data) {
  const { digits, grundy } = data;
  /** @type {(size: number) => number[][]} */
  const remainsOf = (size) =>
    digits.slice(0, size).flatMap((digit, between) =>
      range(size - between).flatMap((left) => {
        const remains = [left, ...Array(between).fill(0), size - between - 1 - left];
        return digit & (1 << remains.filter(Boolean).length) ? [remains] : [];
      }),
    );
  return {
    ...sharedRules(data, (heaps) =>
      heaps.flatMap((size, row) => remainsOf(size).map((remains) => [...heaps.slice(0, row), ...remains, ...heaps.slice(row + 1)])),
    ),
    plays: ["normal"],
    isLost: (heaps) => binarySum(grundy, heaps) === 0,
  };
}
