// Any game with heaps, against the solved game or a friend. Every verdict comes from the tables that the solver exported.

import { mount } from "../card.js";
import { playHeapGame } from "../card/heap-game.js";
import { pieceBoard } from "./heap-game/pieces.js";
import { queenBoard } from "./heap-game/queen.js";
import { movesRules, octalRules, shownHeaps } from "./heap-game/rules.js";

/** @param {import("./heap-game/rules.js").Card} card */
function start(card) {
  const { data, say, number } = card;
  const name = (/** @type {number[]} */ heaps) => shownHeaps(data, heaps).map(number).join("-") || number(0);
  const move = (/** @type {number[]} */ heaps) => play.move(heaps);
  const play = playHeapGame(card, data.board === "pins" ? octalRules(data) : movesRules(data), {
    ...(data.board === "queen" ? queenBoard(card, name, move) : pieceBoard(card, move)),
    name,
    describeMove: (before, { by, heaps }) => say(`moved_${by}`, { from: name(before), to: name(heaps) }),
  });
}

mount("heap-game", start);
