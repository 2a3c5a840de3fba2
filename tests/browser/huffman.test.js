import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { PUBLIC, assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";

// Only the weights are taken from the solver. Queues and code words are worked out again below.
const facts = JSON.parse(await readFile(`${PUBLIC}/data/huffman.json`, "utf8"));
const SOURCES = Object.values(facts.sources).map(({ weights }) => Object.entries(weights));
const BOARD = ".huffman-board:not([hidden])";

/** The queue and the code words so far, at the start and after each merge, by sorting a list. */
function states(source) {
  const words = source.map(() => "");
  const queue = source.map(([, weight], symbol) => ({ weight, symbols: [symbol] }));
  const all = [];
  for (;;) {
    queue.sort((a, b) => a.weight - b.weight);
    all.push({ queue: queue.map(({ weight }) => weight), words: [...words] });
    if (queue.length === 1) return all;
    const pair = queue.splice(0, 2);
    pair.forEach(({ symbols }, bit) => symbols.forEach((symbol) => (words[symbol] = bit + words[symbol])));
    queue.push({ weight: pair[0].weight + pair[1].weight, symbols: pair.flatMap(({ symbols }) => symbols) });
  }
}

/** The same, as a reader sees it: the weights that stand in the band, from left to right. */
function seen(page) {
  return page.locator(BOARD).evaluate((board) => {
    const box = (element) => element.getBoundingClientRect();
    const band = box(board.querySelector(".queue"));
    const shapes = [...board.querySelectorAll("[data-node] > rect")];
    const queued = shapes.filter((shape) => shape.checkVisibility({ visibilityProperty: true }) && box(shape).bottom <= band.bottom);
    const buttons = [...board.querySelectorAll("[data-symbol]")].sort((a, b) => a.dataset.symbol - b.dataset.symbol);
    return {
      queue: queued.sort((a, b) => box(a).x - box(b).x).map((shape) => Number(shape.nextElementSibling.textContent)),
      words: buttons.map((button) => button.querySelector("samp").textContent),
    };
  });
}

/** The bits on the marked branches, from the top down. */
function tracedBits(page) {
  return page.locator(`${BOARD} [data-node]:not(.unmade) > .traced text`).evaluateAll((bits) => {
    const top = (bit) => bit.getBoundingClientRect().y;
    return bits.sort((a, b) => top(a) - top(b)).map((bit) => bit.textContent).join("");
  });
}

function isPathInView(page) {
  return page.locator(`${BOARD} svg`).evaluate((forest) => {
    const view = forest.parentElement.getBoundingClientRect();
    const shapes = [...forest.querySelectorAll(".traced > rect")].map((shape) => shape.getBoundingClientRect());
    return shapes.length > 1 && shapes.every(({ left, right }) => left >= view.left - 1 && right <= view.right + 1);
  });
}

const openCard = (options) => open("en/huffman/", { reducedMotion: "reduce", ...options });
const action = (page, name) => page.locator(`.huffman [data-action="${name}"]`);

test("by touch, every source merges to its end and every symbol is traced", async () => {
  const page = await openCard({ hasTouch: true, width: 320 });
  assert.equal(await page.locator(".huffman option").count(), SOURCES.length);
  for (const [index, source] of SOURCES.entries()) {
    await page.locator(".huffman select").selectOption({ index });
    const expected = states(source);
    for (const [merges, state] of expected.entries()) {
      if (merges > 0) await action(page, "merge").tap();
      assert.deepEqual(await seen(page), state);
    }
    const { words } = expected.at(-1);
    const bits = source.reduce((sum, [, weight], symbol) => sum + weight * words[symbol].length, 0);
    assert.match(await page.locator(".huffman .status").textContent(), new RegExp(`finished: ${bits}\\sbits`));
    for (const [symbol, word] of words.entries()) {
      await page.locator(`${BOARD} [data-symbol="${symbol}"]`).tap();
      assert.equal(await tracedBits(page), word);
      assert.ok(await isPathInView(page), word);
      assert.match(await page.locator(`${BOARD} .huffman-trace`).textContent(), new RegExp(`code word is ${word}\\.$`));
    }
    await page.locator(`${BOARD} [data-node="0"] > .symbol`).tap();
    assert.equal(await page.locator(`${BOARD} [aria-pressed="true"]`).getAttribute("data-symbol"), "0");
    await assertNoSidewaysScroll(page);
  }
});

test("by keyboard, the steps go both ways, are announced, and keep the focus at either end", async () => {
  const page = await openCard();
  const expected = states(SOURCES[0]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.locator(".huffman select").focus();
  await press("Tab", "Enter");
  assert.match(await page.locator("[data-card-voice]").textContent(), new RegExp(`^Merge 1 of ${expected.length - 1}:`));
  await press(...expected.map(() => "Enter"));
  assert.deepEqual(await seen(page), expected.at(-1));
  assert.equal(await page.locator(":focus").getAttribute("aria-disabled"), "true");
  await press("Tab", "Space");
  assert.deepEqual(await seen(page), expected.at(-2));
  await press("Tab", "Enter", "Tab");
  assert.equal(await page.locator(":focus").textContent(), "Start over");
  await press("Enter", "Tab", "Space");
  assert.deepEqual(await seen(page), expected[0]);
  assert.match(await page.locator("[data-card-voice]").textContent(), /no bits yet/);
  const symbol = await page.locator(":focus").getAttribute("data-symbol");
  await press("Shift+Tab", "Shift+Tab", "Enter");
  assert.equal(await tracedBits(page), expected.at(-1).words[symbol]);
  await press("Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowDown");
  assert.deepEqual(await seen(page), states(SOURCES[1])[0]);
});

test("a double click on Finish finishes, and the last merge has its sum", async () => {
  const page = await openCard();
  const expected = states(SOURCES[0]);
  await action(page, "jump").dblclick();
  assert.deepEqual(await seen(page), expected.at(-1));
  const [left, right] = expected.at(-2).queue;
  assert.match(await page.locator(".huffman .status").textContent(), new RegExp(`${left}\\s\\+\\s${right}\\s=\\s${left + right}`));
});

test("without JavaScript the card shows the sorted queue", async () => {
  const page = await openCard({ javaScriptEnabled: false });
  assert.deepEqual(await seen(page), states(SOURCES[0])[0]);
  assert.equal(await page.locator(".huffman :is(button, select):enabled").count(), 0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} card, at the start or with a path traced`, async () => {
    const page = await openCard({ colorScheme });
    await assertAccessible(page, "[data-card]");
    await action(page, "jump").click();
    await page.locator(`${BOARD} [data-symbol]`).first().click();
    await assertAccessible(page, "[data-card]");
  });
}
