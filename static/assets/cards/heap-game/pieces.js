// Rows of stones or pins. A move may take from several places, so the reader picks the pieces and then takes them.

import { all, offer, one, onPress } from "../../card.js";
import { drawPiece } from "../../card/heap-game.js";
import { reserveRoom } from "../../card/steady.js";
import { binarySum } from "./rules.js";

/** @typedef {import("./rules.js").Card} Card */
/** @typedef {import("../../card/heap-game.js").Game} Game */
/** @typedef {{ button: HTMLButtonElement, row: number, place: number }} Piece */

/**
 * Tells which pieces stand in a position. Stones go from the right, and pins from anywhere.
 * @param {Card} card
 * @param {number[]} deal
 * @param {number[]} heaps
 * @returns {(piece: Piece) => boolean}
 */
function standsIn({ data }, deal, heaps) {
  if (data.board !== "pins") return ({ row, place }) => place < (heaps[row] ?? 0);
  const line = heaps.flatMap((size) => [...Array(size).fill(true), false]);
  const startOf = (/** @type {number} */ row) => deal.slice(0, row).reduce((start, size) => start + size + 1, 0);
  return ({ row, place }) => place < (deal[row] ?? 0) && line[startOf(row) + place];
}

/**
 * @param {Card} card
 * @param {Game} game
 */
function drawValues({ root, data, say, list, number }, { deal, heaps }) {
  if (data.board !== "pins") return;
  const line = one(root, "[data-values]", HTMLElement);
  const describe = (/** @type {number[]} */ rows) => {
    const values = list(rows.filter(Boolean).map((size) => number(data.grundy[size] ?? 0))) || number(0);
    return say("values", { values, sum: binarySum(data.grundy, rows) });
  };
  line.textContent = describe(heaps);
  // The list is longest when every second pin stands.
  reserveRoom(line, [describe(deal.flatMap((size) => Array(Math.ceil(size / 2)).fill(1)))]);
}

/**
 * @param {Card} card
 * @param {Game} game
 * @param {Piece[]} pieces
 */
function drawPieces(card, game, pieces) {
  const { deal, heaps, before = heaps, hints } = game;
  const [stands, stood] = [standsIn(card, deal, heaps), standsIn(card, deal, before)];
  // Several winning moves would blur into one another, so only the first is marked.
  const stays = standsIn(card, deal, hints[0] ?? heaps);
  for (const piece of pieces) {
    const { button, row, place } = piece;
    offer(button, game.player() !== "computer" && !game.isOver);
    button.ariaLabel = card.say(card.data.board === "pins" ? "pin" : "stone", { place: place + 1, heap: row + 1 });
    drawPiece(button, { isDealt: place < (deal[row] ?? 0), stands: stands(piece), stood: stood(piece), isHinted: !stays(piece) });
  }
}

/**
 * @param {Card} card
 * @param {(heaps: number[]) => void} move
 * @returns {import("./rules.js").Board}
 */
export function pieceBoard(card, move) {
  const { root, data, say, announce } = card;
  const rows = all(root, ".heap-row", HTMLElement);
  const pieces = rows.flatMap((within, row) => all(within, ".heap-piece", HTMLButtonElement).map((button, place) => ({ button, row, place })));
  const take = one(root, "[data-take]", HTMLButtonElement);
  const takeLabel = take.textContent;
  /** @type {Game} */
  let game;
  /** @type {Piece[]} */
  let picked = [];

  /** The option that takes just the picked pieces. */
  function pickedOption() {
    const stands = standsIn(card, game.deal, game.heaps);
    const leavesTheRest = (/** @type {number[]} */ option) => {
      const stays = standsIn(card, game.deal, option);
      return pieces.every((piece) => stays(piece) === (stands(piece) && !picked.includes(piece)));
    };
    return game.options.find(leavesTheRest);
  }

  /** @param {Piece[]} chosen */
  function pick(chosen) {
    picked = chosen;
    for (const piece of pieces) piece.button.ariaPressed = String(picked.includes(piece));
    const isMove = pickedOption() !== undefined;
    const isRefused = picked.length > 0 && !isMove;
    offer(take, isMove);
    take.classList.toggle("primary", isMove);
    take.textContent = isRefused ? say("no_such_move") : takeLabel;
    if (isRefused) announce(say("no_such_move"));
  }

  /** A pin is picked alone, and a stone with all to its right. The same press again lets go. */
  function press(/** @type {Piece} */ piece) {
    const isAffected = (/** @type {Piece} */ other) => (data.board === "pins" ? other === piece : other.row === piece.row);
    const wanted = pieces.filter((other) => isAffected(other) && other.place >= piece.place && !other.button.disabled);
    const isRepeated = picked.find(isAffected) === piece;
    pick([...picked.filter((other) => !isAffected(other)), ...(isRepeated ? [] : wanted)]);
  }

  for (const piece of pieces) onPress(piece.button, () => press(piece));
  onPress(take, () => move(pickedOption() ?? game.heaps));
  return {
    draw(now) {
      game = now;
      for (const [row, element] of rows.entries()) element.hidden = !game.deal[row];
      drawPieces(card, game, pieces);
      drawValues(card, game);
      pick([]);
    },
    focusNear: () => take,
  };
}
