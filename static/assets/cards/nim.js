// Nim against the solved game or a friend. Every verdict is looked up in the tables that the solver exported.

import { all, isUpTo, mount, offer, one, onPress } from "../card.js";
import { drawPiece, playHeapGame } from "../card/heap-game.js";

/**
 * @typedef {object} Data
 * @property {number[]} deal
 * @property {number} heaps The most heaps.
 * @property {number} max The most stones in a heap.
 * @property {Record<string, string>} lost For each game, "1" at the index of each lost position.
 */
/** @typedef {import("../card.js").Card<Data>} Card */
/** @typedef {import("../card/heap-game.js").Game} Game */

/** @type {(heaps: number[], heap: number, left: number) => number[]} */
const leaving = (heaps, heap, left) => heaps.map((size, index) => (index === heap ? left : size));
/** @type {(heaps: number[]) => number} */
const binarySum = (heaps) => heaps.reduce((sum, size) => sum ^ size, 0);

/**
 * @param {Data} data
 * @returns {import("../card/heap-game.js").Rules}
 */
function rules({ deal, heaps: most, max, lost }) {
  return {
    deal,
    canDeal: (heaps) => heaps.length <= most && heaps.every((size) => isUpTo(size, max)),
    options: (heaps) => heaps.flatMap((size, heap) => Array.from({ length: size }, (_, more) => leaving(heaps, heap, size - 1 - more))),
    isLost: (heaps, play) => lost[play]?.[heaps.reduceRight((higher, size) => higher * (max + 1) + size, 0)] === "1",
    // It takes as little as it can, and waits for a mistake.
    stall: (heaps) => leaving(heaps, heaps.indexOf(Math.max(...heaps)), Math.max(...heaps) - 1),
    shuffle: (heaps) => heaps.map(() => 1 + Math.floor(Math.random() * max)),
  };
}

/**
 * @param {Card} card
 * @param {Game} game
 */
function drawStones({ root, say }, game) {
  const { heaps, deal, before = heaps, hints } = game;
  for (const [heap, row] of all(root, ".nim-heap", HTMLElement).entries()) {
    const size = heaps[heap] ?? 0;
    row.hidden = heap >= heaps.length;
    for (const [left, stone] of all(row, ".nim-stone", HTMLButtonElement).entries()) {
      const count = size - left;
      offer(stone, game.player() !== "computer");
      stone.ariaLabel = count > 0 ? say("take", { count, heap: heap + 1 }) : null;
      drawPiece(stone, {
        isDealt: left < (deal[heap] ?? 0),
        stands: count > 0,
        stood: left < (before[heap] ?? 0),
        isHinted: hints.some((hint) => hint[heap] === left),
      });
    }
  }
}

/**
 * @param {Card} card
 * @param {number[]} heaps
 */
function drawDigits({ root, number }, heaps) {
  const sum = binarySum(heaps);
  /** @type {(row: Element, value: number) => void} */
  const fill = (row, value) => {
    for (const [place, cell] of all(row, "td, [scope=col] + th", HTMLElement).reverse().entries()) {
      cell.classList.toggle("odd", (sum >> place) % 2 === 1);
      if (cell.dataset.digit) cell.textContent = cell.dataset.digit = String((value >> place) % 2);
    }
  };
  for (const [heap, row] of all(root, ".nim-digits tbody tr", HTMLElement).entries()) {
    row.hidden = heap >= heaps.length;
    one(row, "th", HTMLElement).textContent = number(heaps[heap] ?? 0);
    fill(row, heaps[heap] ?? 0);
  }
  for (const row of all(root, ".nim-digits > :not(tbody) tr", HTMLElement)) fill(row, sum);
}

/**
 * Warns where the red columns give the wrong verdict, or point to a move that loses.
 * @param {Card} card
 * @param {Game} game
 */
function warning({ say }, { heaps, options, winning, isLost }) {
  if (isLost !== (binarySum(heaps) === 0)) return say("disagree");
  return options.some((option) => binarySum(option) === 0 && !winning.includes(option)) ? say("misleads") : "";
}

/** @param {Card} card */
function start(card) {
  const { root, data, say } = card;
  const stonesIn = (/** @type {ParentNode} */ within) => all(within, ".nim-stone:enabled", HTMLButtonElement);
  // A site's own copy of the template may have only the class.
  root.querySelector(".nim-sizes")?.setAttribute("data-sizes", "");
  const { game, move } = playHeapGame(card, rules(data), {
    draw: (game) => {
      drawStones(card, game);
      drawDigits(card, game.heaps);
    },
    describeMove: (before, { by, heaps }) => {
      const heap = before.findIndex((size, index) => size !== heaps[index]);
      return say(`took_${by}`, { count: (before[heap] ?? 0) - (heaps[heap] ?? 0), heap: heap + 1 });
    },
    note: (game) => warning(card, game),
    focusNear: (taken) => stonesIn(taken.parentNode ?? root).at(-1) ?? stonesIn(root)[0],
  });
  for (const [heap, row] of all(root, ".nim-heap", HTMLElement).entries()) {
    for (const [left, stone] of all(row, ".nim-stone", HTMLButtonElement).entries()) {
      onPress(stone, () => move(leaving(game().heaps, heap, left)));
    }
  }
}

mount("nim", start);
