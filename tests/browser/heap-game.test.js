import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";

const CARD = '[data-solver="heap-game"]';

const range = (length) => Array.from({ length }, (_, index) => index);
const queenMoves = ([x, y]) => [
  ...range(x).map((left) => [left, y]),
  ...range(y).map((below) => [x, below]),
  ...range(Math.min(x, y)).map((less) => [x - less - 1, y - less - 1]),
];
/** Pins are a text such as "II.I", with a dot for a gap. */
const throws = (pins) =>
  range(pins.length).flatMap((at) =>
    ["I", "II"].filter((hit) => pins.startsWith(hit, at)).map((hit) => pins.slice(0, at) + ".".repeat(hit.length) + pins.slice(at + hit.length)),
  );

const solved = new Map();
/** By trying every move. */
function isLost(position, movesFrom, play = "normal") {
  const key = `${play} ${position}`;
  if (!solved.has(key)) {
    const moves = movesFrom(position);
    solved.set(key, moves.length === 0 ? play === "normal" : !moves.some((next) => isLost(next, movesFrom, play)));
  }
  return solved.get(key);
}

const text = (page, part) => page.locator(`${CARD} [data-${part}]`).textContent();
const button = (page, name) => page.locator(CARD).getByRole("button", { name, exact: true });
const computerHasMoved = (page) => page.locator("[data-turn]", { hasText: "computer’s move" }).waitFor({ state: "detached" });
const queenOn = async (page) => (await page.locator(".queen").getAttribute("aria-label")).match(/\d+/g).map(Number);
const pin = (page, place) => page.locator(".heap-piece:visible").nth(place);
const pinsOn = (page) => page.locator(".heap-piece:visible").evaluateAll((pins) => pins.map((pin) => (pin.matches(".taken") ? "." : "I")).join(""));

async function walkToWin(page, play, press) {
  for (let at = await queenOn(page); at.some(Boolean); at = await queenOn(page)) {
    const next = queenMoves(at).find((next) => isLost(next, queenMoves, play));
    await press(button(page, `Move to ${next.join("-")}`));
    await computerHasMoved(page);
  }
}

test("without JavaScript the queen, the pins and their verdicts are there", async () => {
  const board = await open("en/wythoff/", { javaScriptEnabled: false });
  assert.deepEqual(await queenOn(board), [9, 6]);
  const alley = await open("en/kayles/", { javaScriptEnabled: false });
  assert.equal(await pinsOn(alley), "IIIIIIIIII");
  assert.equal(await text(alley, "values"), "Grundy values: 2. Binary sum: 2.");
  for (const page of [board, alley]) {
    assert.match(await text(page, "verdict"), /can force a win/);
    assert.equal(await page.locator(`${CARD} :is(button, input, select):enabled`).count(), 0);
  }
});

test("perfect play by keyboard walks the queen home, and the focus stays on the board", async () => {
  const page = await open("en/wythoff/", { width: 1280 });
  await walkToWin(page, "normal", async (square) => {
    await square.press("Enter");
    await computerHasMoved(page);
    assert.equal(await page.locator(".queen:focus").count(), 1);
  });
  assert.equal(await text(page, "turn"), "You win!");
  assert.match(await text(page, "card-voice"), /You moved from .* to 0-0\..* You win!/);
});

test("perfect play by touch wins in misère, and one slip loses", async () => {
  const page = await open("en/wythoff/", { hasTouch: true });
  await button(page, "Move to 8-5").tap();
  await computerHasMoved(page);
  assert.ok(isLost(await queenOn(page), queenMoves));
  await button(page, "Undo").tap();
  await page.getByRole("radio", { name: "Misère" }).tap();
  await walkToWin(page, "misere", (square) => square.tap());
  assert.equal(await text(page, "turn"), "You win!");
});

test("the queen's moves and hints are those of a plain search", async () => {
  const page = await open("en/wythoff/");
  const named = (selector) => page.locator(selector).evaluateAll((all) => all.map((square) => square.ariaLabel.replace("Move to ", "")).sort());
  const names = (squares) => squares.map((square) => square.join("-")).sort();
  for (const at of [[9, 6], [7, 4], [2, 2], [5], [3, 9]]) {
    await page.goto(`${SITE}en/wythoff/?wythoff=${at.join("-")}&wythoff-hints=on`);
    const moves = queenMoves([at[0], at[1] ?? 0]);
    assert.deepEqual(await named(".heap-square:enabled:not(.queen)"), names(moves));
    assert.deepEqual(await named(".hinted"), names(moves.filter((next) => isLost(next, queenMoves))));
  }
});

test("a dot on the board has the colour of a move in the figures, and not that of a lost square", async () => {
  const page = await open("en/wythoff/");
  const dot = await button(page, "Move to 8-5").evaluate((square) => getComputedStyle(square, "::before").backgroundColor);
  const figure = page.locator("figure", { hasText: "One move away" });
  const circles = await figure.locator("circle").evaluateAll((all) => all.map((circle) => getComputedStyle(circle).fill));
  assert.equal(circles.filter((fill) => fill === dot).length, queenMoves([9, 6]).length);
});

test("perfect play by touch wins Kayles, and just the picked pins fall", async () => {
  const page = await open("en/kayles/", { hasTouch: true });
  for (let pins = await pinsOn(page); pins.includes("I"); pins = await pinsOn(page)) {
    const next = throws(pins).findLast((next) => isLost(next, throws));
    for (const place of range(pins.length)) if (pins[place] !== next[place]) await pin(page, place).tap();
    await button(page, "Knock down").tap();
    await computerHasMoved(page);
    assert.ok([next, ...throws(next)].includes(await pinsOn(page)));
  }
  assert.equal(await text(page, "turn"), "You win!");
});

test("no throw reaches across a gap or takes three pins, and a row splits where it is hit", async () => {
  const page = await open("en/kayles/?kayles=6-3&kayles-against=friend");
  for (const places of [[0, 2], [0, 1, 2], [5, 6]]) {
    for (const place of places) await pin(page, place).click();
    assert.equal(await button(page, "That is not a move").getAttribute("aria-disabled"), "true");
    for (const place of places) await pin(page, place).click();
  }
  for (const place of [1, 2]) await pin(page, place).click();
  await button(page, "Knock down").click();
  assert.equal(await pinsOn(page), "I..IIIIII");
  assert.equal(await text(page, "last"), "You moved from 6-3 to 1-3-3.");
  assert.match(await text(page, "values"), /1, 3,? and 3\. Binary sum: 1\./);
  await button(page, "Undo").click();
  assert.equal(await pinsOn(page), "IIIIIIIII");
});

for (const colorScheme of ["light", "dark"]) {
  test(`both cards are accessible in play on the narrowest phone, in the ${colorScheme} theme`, async () => {
    for (const address of ["wythoff/?wythoff-hints=on", "kayles/?kayles=10-4&kayles-moves=y3-6-4&kayles-against=friend&kayles-hints=on"]) {
      const page = await open(`en/${address}`, { width: 320, colorScheme });
      await page.locator(`${CARD} summary`).click();
      await assertAccessible(page, CARD);
      await assertNoSidewaysScroll(page);
    }
  });
}
