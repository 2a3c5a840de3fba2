// Two heaps as the column and the row of a queen. One press on a square moves her there.

import { all, offer, onPress } from "../../card.js";

/**
 * @param {import("./rules.js").Card} card
 * @param {(heaps: number[]) => string} name
 * @param {(heaps: number[]) => void} move
 * @returns {import("./rules.js").Board}
 */
export function queenBoard({ root, data, say }, name, move) {
  const side = data.max + 1;
  const squares = all(root, ".heap-square", HTMLButtonElement).map((button, index) => ({
    button,
    square: [index % side, data.max - Math.floor(index / side)],
  }));
  for (const { button, square } of squares) onPress(button, () => move(square));

  return {
    draw(game) {
      for (const { button, square } of squares) {
        const isAt = (/** @type {number[] | undefined} */ heaps) => heaps !== undefined && name(heaps) === name(square);
        const [isQueen, isOption] = [isAt(game.heaps), game.canReach(square)];
        offer(button, isOption && game.player() !== "computer");
        // The queen's own square takes the focus, so that a screen reader can find her.
        button.disabled = !isQueen && !isOption;
        button.ariaHidden = button.disabled ? "true" : null;
        button.ariaLabel = button.disabled ? null : say(isQueen ? "queen" : "move_to", { position: name(square) });
        button.classList.toggle("queen", isQueen);
        button.classList.toggle("just-left", isAt(game.before));
        button.classList.toggle("hinted", isOption && game.hints.some(isAt));
      }
    },
    focusNear: () => all(root, ".heap-square.queen", HTMLButtonElement)[0],
  };
}
