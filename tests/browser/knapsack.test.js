// Plays the knapsack card. Expected values come from trying every subset of the published cargo.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, open, PUBLIC } from "./harness.js";

const { capacity, weights, values } = JSON.parse(await readFile(path.join(PUBLIC, "data/knapsack.json"), "utf8")).cargos.ship;
const count = weights.length;
const total = (amounts, items) => items.reduce((sum, item) => sum + amounts[item], 0);

/** Every subset of the first `rows` crates that fits in `room`, the most valuable first. */
function loads(rows, room) {
  const subsets = Array.from({ length: 2 ** rows }, (_, bits) => [...weights.keys()].filter((item) => (bits >> item) & 1));
  return subsets.filter((items) => total(weights, items) <= room).sort((a, b) => total(values, b) - total(values, a));
}
const bestValue = (rows, room) => total(values, loads(rows, room)[0]);
const best = loads(count, capacity)[0];
const greedy = [...weights.keys()]
  .sort((a, b) => values[b] * weights[a] - values[a] * weights[b])
  .reduce((items, item) => (total(weights, [...items, item]) <= capacity ? [...items, item] : items), []);

const text = (page, selector) => page.locator(`[data-card] ${selector}`).textContent();
const crate = (page, item) => page.locator("[data-crate]").nth(item);
const cell = (page, row, room) => page.locator("[data-card] tbody tr").nth(row).locator("td").nth(room);
const aboard = async (page, hold) =>
  (await page.locator(`[data-hold="${hold}"] text`).allTextContents()).map((label) => label - 1).sort((a, b) => a - b);
/** The row and room of each cell of a class. */
const marked = (page, name) =>
  page.locator(`[data-card] td.${name}`).evaluateAll((cells) => cells.map((td) => [td.parentElement.sectionRowIndex, td.cellIndex - 1]));

const WITH_TABLE = "en/knapsack/?knapsack-table=true";

for (const javaScriptEnabled of [true, false]) {
  test(`the answer is hidden until it is asked for, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async () => {
    const page = await open("en/knapsack/", { javaScriptEnabled });
    const answer = new RegExp(`\\b${total(values, best)}\\b`);
    assert.doesNotMatch((await page.locator(".opening .picture text").allTextContents()).join(" "), answer);
    const shown = () => page.locator("[data-card]").innerText();
    for (const summary of await page.locator("[data-card] summary").all()) {
      assert.doesNotMatch(await shown(), answer);
      await summary.click();
      assert.match(await shown(), answer);
      await summary.click();
    }
  });
}

test("opening another cell clears the trace and its sentence", async () => {
  const page = await open(WITH_TABLE);
  const help = await text(page, "[data-traced]");
  await page.locator("[data-trace]").dblclick();
  assert.equal((await marked(page, "traced")).length, 2);
  await cell(page, 1, 1).click();
  assert.deepEqual([await text(page, "[data-traced]"), await marked(page, "traced")], [help, []]);
});

test("without JavaScript the card has both answers and the whole table", async () => {
  const page = await open("en/knapsack/", { javaScriptEnabled: false });
  assert.deepEqual(await aboard(page, "exact"), best);
  assert.deepEqual(await aboard(page, "greedy"), greedy.toSorted((a, b) => a - b));
  const expected = Array.from({ length: count + 1 }, (_, row) => Array.from({ length: capacity + 1 }, (_, room) => bestValue(row, room)));
  assert.deepEqual((await page.locator("[data-card] td").allTextContents()).map(Number), expected.flat());
  assert.equal(await page.locator("[data-card] button:enabled").count(), 0);

  const scripted = await open("en/knapsack/");
  assert.deepEqual(await scripted.locator(".knapsack-part").allTextContents(), await page.locator(".knapsack-part").allTextContents());
  for (const name of ["open", "leave", "take"]) assert.deepEqual(await marked(scripted, name), await marked(page, name));
});

test("by touch, every load that fits gets its value and its verdict", async () => {
  const page = await open("en/knapsack/", { hasTouch: true });
  for (const items of loads(count, capacity).filter((items) => items.length > 0)) {
    for (const item of items) await crate(page, item).tap();
    const value = total(values, items);
    const verdict = value === total(values, best) ? /No load is worth more/ : [/Greedy reaches/, /the same as greedy/, /you beat greedy/][Math.sign(value - total(values, greedy)) + 1];
    assert.equal(await text(page, '[data-hold="yours"] [data-value]'), String(value));
    assert.deepEqual(await aboard(page, "yours"), items);
    assert.match(await text(page, "[data-verdict]"), verdict);
    assert.match(await text(page, "[data-card-voice]"), verdict);
    await page.locator("[data-unload]").tap();
  }
  assert.deepEqual(await aboard(page, "yours"), []);
});

test("by keyboard, a crate with no room is refused, and a loaded one comes off again", async () => {
  const page = await open("en/knapsack/");
  await crate(page, 0).focus();
  for (const item of weights.keys()) {
    if (best.includes(item)) await page.keyboard.press("Space");
    await page.keyboard.press("Tab");
  }
  assert.match(await text(page, "[data-verdict]"), /No load is worth more/);
  const extra = weights.findIndex((_, item) => !best.includes(item));
  await crate(page, extra).press("Enter");
  assert.match(await text(page, "[data-card-voice]"), new RegExp(`No room for crate ${extra + 1}`));
  assert.deepEqual(await aboard(page, "yours"), best);
  await crate(page, best[0]).press("Enter");
  assert.deepEqual(await aboard(page, "yours"), best.slice(1));
});

test("the arrow keys open every cell, with the two cells that it came from", async () => {
  const page = await open(WITH_TABLE);
  await page.locator('[data-fold="table"] summary').focus();
  for (const key of ["Tab", "Control+Home", "ArrowUp"]) await page.keyboard.press(key);
  assert.deepEqual([await marked(page, "open"), await marked(page, "leave")], [[[0, 0]], []]);
  for (let row = 1; row <= count; row++) {
    for (const key of ["Home", "ArrowDown"]) await page.keyboard.press(key);
    for (let room = 0; room <= capacity; room++) {
      const [left, value] = [room - weights[row - 1], values[row - 1]];
      assert.deepEqual(await marked(page, "leave"), [[row - 1, room]]);
      assert.deepEqual(await marked(page, "take"), left < 0 ? [] : [[row - 1, left]]);
      const [above, here] = [bestValue(row - 1, room), bestValue(row, room)];
      const chosen = here > above ? `Take crate ${row}: ${bestValue(row - 1, left)} + ${value} = ${here}` : `Leave crate ${row}: ${above}`;
      assert.equal(await text(page, ".chosen"), chosen);
      await page.keyboard.press("ArrowRight");
    }
  }
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("[data-trace]:focus").count(), 1);
});

for (const [how, press] of [["touch", (button) => button.tap({ force: true })], ["keyboard", (button) => button.press("Enter")]]) {
  test(`by ${how}, the trace ends at the best load and can be undone`, async () => {
    const page = await open(WITH_TABLE, { hasTouch: true });
    await cell(page, 1, 1).tap();
    assert.deepEqual(await marked(page, "open"), [[1, 1]]);
    let room = capacity;
    for (let row = count; row >= 1; row--) {
      await press(page.locator("[data-trace]"));
      const taken = best.includes(row - 1);
      assert.deepEqual(await marked(page, "open"), [[row, room]]);
      assert.match(await text(page, "[data-card-voice]"), new RegExp(`crate ${row} ${taken ? "is taken" : "stays behind"}`));
      if (taken) room -= weights[row - 1];
    }
    await press(page.locator("[data-trace]"));
    assert.equal(await page.locator('[data-trace][aria-disabled="true"]:focus').count(), 1);
    assert.ok((await text(page, "[data-traced]")).endsWith(`${new Intl.ListFormat("en").format(best.map((item) => String(item + 1)))}.`));
    for (let row = 1; row <= count; row++) await press(page.locator("[data-undo]"));
    assert.deepEqual([await marked(page, "traced"), await marked(page, "open")], [[], [[count, capacity]]]);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`in play, the ${colorScheme} page is accessible and fits the narrowest phone`, async () => {
    const page = await open(`${WITH_TABLE}&knapsack-best=true`, { width: 320, colorScheme });
    await crate(page, greedy[0]).click();
    await page.locator("[data-trace]").click({ clickCount: 3 });
    await assertAccessible(page);
    await assertNoSidewaysScroll(page);
    assert.ok(await page.locator("[data-card] .scroll").evaluate((table) => table.scrollWidth <= table.clientWidth));
  });
}
