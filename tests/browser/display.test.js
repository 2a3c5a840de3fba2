// A narrow phone, forced colours and the dark theme take nothing from a page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CARD, CARDS } from "./cards.js";
import { SITE, open } from "./harness.js";

const FORCED = { forcedColors: "active", reducedMotion: "reduce" };
const styleOf = (locator, property) => locator.first().evaluate((element, property) => getComputedStyle(element)[property], property);

/** Runs in the page. Finds each number, and each position such as 7-5-3, that a line break divides. */
function dividedNumbers(within) {
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.parentElement.checkVisibility() || node.parentElement.closest("code, .visually-hidden")) continue;
    for (const match of node.data.matchAll(/\d+([-,.\u00a0\u202f]\d+)+/g)) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) found.push(match[0]);
    }
  }
  return found;
}

test("no line of a page ends within a number or a position", async () => {
  const page = await open("en/", { width: 320 });
  for (const address of Object.keys(CARDS).flatMap((name) => [`en/${name}/`, `ru/${name}/`])) {
    await page.goto(SITE + address);
    assert.deepEqual(await page.locator("main").evaluate(dividedNumbers), [], address);
  }
});

test("no line of a card's sentences ends within a position, at any width of a phone", async () => {
  const page = await open("en/kayles/?kayles=10-4&kayles-moves=y3-6-4&kayles-against=friend&kayles-hints=on");
  assert.equal(await page.locator("[data-hint]").textContent(), "To win, leave: 2-6-4, 3-1-3-4, 3-3-1-4, or 3-6-1-1.");
  for (let width = 320; width <= 400; width += 10) {
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await page.locator(CARD).evaluate(dividedNumbers), [], `${width}`);
  }
});

test("a wide table has a shadow where there is more, and keeps the names of its rows", async () => {
  const page = await open("en/nim/", { width: 320 });
  const scroller = page.locator(".evidence .scroll:has(tbody th)").last();
  const [name, cell] = ["tbody th", "tbody td"].map((part) => scroller.locator(part).first());
  const lefts = async () => [(await name.boundingBox()).x, (await cell.boundingBox()).x];
  assert.match(await styleOf(scroller, "backgroundAttachment"), /local.*scroll/);
  const before = await lefts();
  await scroller.evaluate((element) => (element.scrollLeft = 100));
  assert.deepEqual(await lefts(), [before[0], before[1] - 100]);
});

test("a veil covers the cut edge of a table for as long as there is more behind it", async () => {
  const page = await open("en/nim/", { width: 320, reducedMotion: "reduce" });
  const scroller = page.locator(".evidence .scroll:has(tbody th)").last();
  const becomes = async (state) =>
    page.waitForFunction(([element, state]) => getComputedStyle(element, "::after").visibility === state, [await scroller.elementHandle(), state]);
  await becomes("visible");
  await scroller.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  await becomes("hidden");
  await scroller.evaluate((element) => (element.scrollLeft = 0));
  await becomes("visible");
  await page.setViewportSize({ width: 1200, height: 800 });
  await becomes("hidden");
});

test("a number that has slid behind the names of the rows looks cut", async () => {
  const page = await open("en/nim/", { width: 320, reducedMotion: "reduce" });
  const scroller = page.locator(".evidence .scroll:has(tbody th)").last();
  const name = await scroller.locator("tbody th").first().elementHandle();
  for (const [left, state] of [[10, "visible"], [0, "hidden"], [1000, "visible"]]) {
    await scroller.evaluate((element, left) => (element.scrollLeft = left), left);
    await page.waitForFunction(([name, state]) => getComputedStyle(name, "::before").visibility === state, [name, state]);
  }
});

test("in forced colours, legends and Nim's red columns keep their colours", async () => {
  const colours = async (options) => {
    const page = await open("en/nim/", options);
    const parts = [".figure-frame .swatch.red", ".nim-digits td.odd", ".nim-digits td:not(.odd)"].map((part) => page.locator(part));
    return Promise.all(parts.flatMap((part) => [styleOf(part, "backgroundColor"), styleOf(part, "borderLeftColor")]));
  };
  assert.deepEqual(await colours(FORCED), await colours({}));
});

test("in forced colours, a card shows what is chosen, what has the focus and what is out of use", async () => {
  const page = await open("en/wythoff/", FORCED);
  const button = (name) => page.getByRole("button", { name, exact: true });
  assert.notEqual(await styleOf(button("Undo"), "color"), await styleOf(button("Shuffle"), "color"));
  const squares = page.locator(".heap-square");
  assert.notEqual(await styleOf(squares.nth(-10), "borderTop"), await styleOf(squares.nth(-9), "borderTop"));

  const [normal, misere] = ["normal", "misere"].map((value) => page.locator(`[value=${value}] + span`));
  const resting = [await styleOf(normal, "outline"), await styleOf(misere, "outline")];
  await page.locator("[value=normal]").press("Shift");
  assert.equal(new Set([...resting, await styleOf(normal, "outline")]).size, 3);
});

test("in forced colours, drawings suit the system's paper whatever theme the reader chose before", async () => {
  const page = await open("en/huffman/", { colorScheme: "light" });
  const ink = () => styleOf(page.locator(".huffman-forest .symbol"), "fill");
  const onLight = await ink();
  await page.locator(".theme-switch").click();
  assert.notEqual(await ink(), onLight);
  await page.emulateMedia(FORCED);
  await page.reload();
  assert.equal(await ink(), onLight);
});

test("in the dark theme, a transparent image lies on light paper", async () => {
  const page = await open("en/contact/", { colorScheme: "dark" });
  await page.locator(".prose p").first().evaluate((paragraph) => paragraph.append(new Image()));
  assert.match(await styleOf(page.locator(".prose img"), "backgroundColor"), /^rgb\(2\d\d, 2\d\d, 2\d\d\)$/);
});
