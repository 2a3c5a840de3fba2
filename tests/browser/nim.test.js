import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";

const CARD = '[data-card="nim"]';

/** The positions one move away. */
const movesFrom = (heaps) => heaps.flatMap((size, heap) => Array.from({ length: size }, (_, left) => heaps.with(heap, left)));

const solved = new Map();
/** By trying every move. */
function isLost(heaps, play) {
  const key = `${play} ${heaps}`;
  if (!solved.has(key)) {
    const moves = movesFrom(heaps);
    solved.set(key, moves.length === 0 ? play === "normal" : !moves.some((next) => isLost(next, play)));
  }
  return solved.get(key);
}

const text = (page, part) => page.locator(`${CARD} [data-${part}]`).textContent();
const press = (page, name) => page.locator(CARD).getByRole("button", { name, exact: true });
const stone = (page, heap, left) => page.locator(".nim-heap").nth(heap).locator(".nim-stone").nth(left);
const heapsOn = (page) =>
  page.locator(".nim-heap:visible").evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".nim-stone[aria-label]").length));
const computerHasMoved = (page) => page.locator("[data-turn]", { hasText: "computer’s move" }).waitFor({ state: "detached" });

/** Plays perfectly to the end. `pick` presses the stone that it is given. */
async function playToWin(page, play, pick) {
  for (let heaps = await heapsOn(page); heaps.some(Boolean); heaps = await heapsOn(page)) {
    const next = movesFrom(heaps).find((next) => isLost(next, play));
    const heap = heaps.findIndex((size, index) => size !== next[index]);
    await pick(stone(page, heap, next[heap]));
    await computerHasMoved(page);
  }
}

test("without JavaScript the deal, its digits and its verdict are there", async () => {
  const page = await open("en/nim/", { javaScriptEnabled: false });
  assert.equal(await page.locator(".nim-stone:visible").count(), 7 + 5 + 3);
  assert.deepEqual(await page.locator(".nim-digits td:visible").allTextContents(), [..."111101011001"]);
  assert.equal(await page.locator(".nim-digits td.odd:visible").count(), 4);
  assert.match(await text(page, "verdict"), /can force a win/);
  assert.equal(await page.locator(`${CARD} :is(button, input, select):enabled`).count(), 0);
});

test("perfect play by keyboard wins the deal, and the focus stays in the card", async () => {
  const page = await open("en/nim/", { width: 1280 });
  await stone(page, 0, 0).focus();
  await playToWin(page, "normal", async (target) => {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    const isAhead = await target.evaluate((element) => element.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_PRECEDING);
    assert.equal(await page.locator(".nim-stone:focus").count(), 1);
    for (let tabs = 0; tabs < 15 && !(await isFocused()); tabs++) await page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
    assert.ok(await isFocused());
    await page.keyboard.press("Enter");
  });
  assert.equal(await text(page, "turn"), "You win!");
  assert.match(await text(page, "card-voice"), /You took .* You win!/);
  await page.keyboard.press("Enter");
  assert.equal(await text(page, "turn"), "You win!");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await heapsOn(page), [7, 5, 3]);
});

test("perfect play by touch wins the deal in misère", async () => {
  const page = await open("en/nim/", { hasTouch: true });
  await page.getByRole("radio", { name: "Misère" }).tap();
  await playToWin(page, "misere", (target) => target.tap());
  assert.equal(await text(page, "turn"), "You win!");
  assert.match(await text(page, "last"), /^The computer took 1\sstone /);
});

/** Runs in the page. For each deal the computer starts, and each reply takes a whole heap. */
function playOut(deals) {
  // No pause before the computer's move, and no address: browsers ration changes to it.
  let reply;
  window.setTimeout = (move) => void (reply = move);
  history.replaceState = () => {};
  performance.now = ((time) => () => (time += 60_000))(0);
  // A hidden card costs no layout.
  document.querySelector("[data-card]").style.display = "none";
  const selects = [...document.querySelectorAll(".nim-sizes select")];
  const rows = [...document.querySelectorAll(".nim-heap")];
  return deals.map((deal) => {
    deal.forEach((size, heap) => (selects[heap].selectedIndex = size));
    selects[0].dispatchEvent(new Event("change"));
    const left = [];
    while (reply) {
      const move = reply;
      reply = undefined;
      move();
      left.push(rows.map((row) => row.querySelectorAll(":enabled").length));
      document.querySelector(".nim-stone:enabled")?.click();
    }
    return { left, result: document.querySelector("[data-turn]").textContent };
  });
}

for (const play of ["normal", "misere"]) {
  test(`the computer wins from every won position of the card's space: ${play}`, async () => {
    const page = await open(`en/nim/?nim=0&nim-play=${play}&nim-first=opponent`);
    const { heaps, max } = JSON.parse(await page.locator(`${CARD} [data-card-data]`).textContent()).data;
    const position = (_, index) => Array.from({ length: heaps }, (_, heap) => Math.floor(index / (max + 1) ** heap) % (max + 1));
    const won = Array.from({ length: (max + 1) ** heaps }, position).filter((deal) => !isLost(deal, play));
    const games = await page.evaluate(playOut, won);
    assert.equal(games.length, 4096 - 512);
    // Each first move leaves a lost position, so any reply, not only the one tried, leads to another deal of this list.
    for (const [index, { left, result }] of games.entries()) {
      const deal = won[index];
      assert.match(result, deal.some(Boolean) ? /^The computer wins/ : /no game/, `${deal}`);
      assert.ok(left.every((heaps) => isLost(heaps, play)), `${deal}`);
      assert.ok(!deal.some(Boolean) || movesFrom(deal).some((next) => `${next}` === `${left[0]}`), `${deal}`);
    }
  });
}

test("friends take turns, the columns follow, and undo takes one move back", async () => {
  const page = await open("en/nim/?nim-against=friend");
  await press(page, "Take 6 stones from heap 1").click();
  assert.equal(await text(page, "turn"), "Your friend’s move.");
  assert.deepEqual(await page.locator(".nim-digits td:visible").allTextContents(), [..."001101011111"]);
  assert.equal(await page.locator(".nim-digits thead .odd").count(), 3);
  await press(page, "Take 3 stones from heap 2").click();
  assert.equal(await page.locator(".nim-digits .odd").count(), 0);
  assert.match(await text(page, "verdict"), /loses/);
  await press(page, "Undo").click();
  assert.deepEqual(await heapsOn(page), [1, 5, 3]);
});

test("undo takes back your move with the computer's answer, or before it", async () => {
  const page = await open("en/nim/");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const wait of [5000, 0]) {
    await stone(page, 0, 0).click();
    await page.clock.runFor(wait);
    assert.deepEqual(await heapsOn(page), wait ? [0, 3, 3] : [0, 5, 3]);
    await press(page, "Undo").click();
    await page.clock.runFor(5000);
    assert.deepEqual(await heapsOn(page), [7, 5, 3]);
  }
  assert.equal(await press(page, "Undo").getAttribute("aria-disabled"), "true");
});

test("misère changes the hints and the verdict, and the card says where the rule fails", async () => {
  const page = await open("en/nim/?nim=2-1-1&nim-against=friend");
  await page.getByLabel("Show winning moves").check();
  assert.deepEqual([await text(page, "hint"), await page.locator(".hinted").count()], ["To win, leave: 0-1-1.", 1]);
  await page.getByRole("radio", { name: "Misère" }).check();
  assert.equal(await text(page, "hint"), "To win, leave: 1-1-1.");
  assert.match(await text(page, "note"), /red columns mislead here: clearing/);
  await page.locator(".hinted").click();
  assert.match(await text(page, "verdict"), /loses/);
  assert.match(await text(page, "note"), /red columns mislead/);
  await page.getByRole("radio", { name: "Normal" }).check();
  assert.match(await text(page, "verdict"), /can force a win/);
  assert.equal(await text(page, "note"), "");
});

test("heaps can be set and shuffled, and the address brings the same game back", async () => {
  const page = await open("en/nim/");
  await page.locator(".nim-settings summary").click();
  await page.getByRole("radio", { name: "Friend" }).check();
  await page.getByRole("combobox", { name: "Heap 4" }).selectOption("2");
  await stone(page, 1, 1).click();
  await page.reload();
  await page.locator(`${CARD}[data-ready]`).waitFor();
  assert.deepEqual([await heapsOn(page), await text(page, "turn")], [[7, 1, 3, 2], "Your friend’s move."]);
  await page.evaluate(() => (Math.random = () => 0.999));
  await press(page, "Shuffle").click();
  assert.deepEqual([await heapsOn(page), new URL(page.url()).searchParams.get("nim")], [[7, 7, 7, 7], "7-7-7-7"]);
});

test("a link that cannot be played gives the deal and says so", async () => {
  const page = await open("en/nim/");
  for (const heaps of ["8-1", "1-1-1-1-1", "", "1--2", "1.5", "9".repeat(400)]) {
    await page.goto(`${SITE}en/nim/?nim=${heaps}&nim-play=other`);
    assert.deepEqual(await heapsOn(page), [7, 5, 3], heaps);
    assert.match(await page.locator(".card-notice:visible").textContent(), /cannot be played/);
    assert.match(await text(page, "goal"), /wins\.$/);
  }
});

test("the deal and the history survive a reload", async () => {
  const page = await open("en/nim/?nim=3-4-5-6");
  await stone(page, 3, 0).click();
  await computerHasMoved(page);
  const played = await heapsOn(page);
  await page.reload();
  assert.deepEqual(await heapsOn(page), played);
  await press(page, "Undo").click();
  assert.deepEqual(await heapsOn(page), [3, 4, 5, 6]);
  assert.match(await text(page, "card-voice"), /^Move undone\. 3-4-5-6\. Your move/);
  await stone(page, 0, 0).click();
  await page.reload();
  await computerHasMoved(page);
  await press(page, "New game").click();
  assert.deepEqual(await heapsOn(page), [3, 4, 5, 6]);
});

test("a finished game keeps its result, and a move keeps its maker", async () => {
  const page = await open("en/nim/?nim=1-1&nim-against=friend");
  await page.locator(".nim-settings summary").click();
  await stone(page, 0, 0).click();
  await stone(page, 1, 0).click();
  const story = async () => [await text(page, "goal"), await text(page, "turn"), await text(page, "last")];
  const lost = await story();
  assert.equal(lost[1], "Your friend wins!");
  for (const name of ["Misère", "Computer"]) await page.getByRole("radio", { name }).check();
  assert.deepEqual(await story(), lost);
  await page.reload();
  assert.deepEqual(await story(), lost);
  assert.match(await text(page, "note"), /applies to the next/);
  await press(page, "New game").click();
  assert.match(await text(page, "goal"), /loses\.$/);

  await page.goto(`${SITE}en/nim/?nim=3-3&nim-moves=y2-3_f2-2`);
  assert.match(await text(page, "last"), /^Your friend took/);
});

test("a stone is green exactly if pressing it wins", async () => {
  const page = await open("en/nim/");
  for (const [deal, play] of [[[7, 5, 3], "normal"], [[7, 1, 2], "normal"], [[5, 1, 1], "misere"], [[2, 2], "misere"]]) {
    await page.goto(`${SITE}en/nim/?nim=${deal.join("-")}&nim-play=${play}&nim-hints=on`);
    const green = await page.locator(".nim-stone:visible").evaluateAll((stones) => stones.map((stone) => stone.matches(".hinted")));
    assert.deepEqual(green, movesFrom(deal).map((next) => isLost(next, play)));
  }
});

test("empty heaps are no game", async () => {
  const page = await open("en/nim/?nim=0-0-0");
  assert.match(await text(page, "turn"), /there is no game/);
});

for (const colorScheme of ["light", "dark"]) {
  test(`in play, the card is accessible and fits the narrowest phone: ${colorScheme}`, async () => {
    const address = "en/nim/?nim=7-1-1-1&nim-play=misere&nim-against=friend";
    const page = await open(address, { width: 320, colorScheme, reducedMotion: "reduce" });
    await page.locator(".nim-settings summary").click();
    await page.getByLabel("Show winning moves").check();
    await stone(page, 0, 1).click();
    await assertAccessible(page, CARD);
    await assertNoSidewaysScroll(page);
  });
}
