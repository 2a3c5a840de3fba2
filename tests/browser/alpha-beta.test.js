import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, LANGUAGES, open } from "./harness.js";

const PAGE = "en/alpha-beta/";
const ORDERS = { "As given": 0, "Best first": 1, "Worst first": -1 };

/** The value for the player to move; `sign` is 1 for MAX. */
const negamax = (node, sign) => (Array.isArray(node) ? Math.max(...node.map((child) => -negamax(child, -sign))) : sign * node);

/** The leaves that a plain alpha-beta examines, in turn, and its cut-offs. `order` is a value of ORDERS. */
function search(tree, order, prunes) {
  const found = { leaves: [], cuts: 0 };
  function visit(node, sign, alpha, beta) {
    if (!Array.isArray(node)) {
      found.leaves.push(node);
      return sign * node;
    }
    const moves = [...node].sort((one, other) => order * (negamax(one, -sign) - negamax(other, -sign)));
    while (moves.length > 0 && !(prunes && alpha >= beta)) alpha = Math.max(alpha, -visit(moves.shift(), -sign, -beta, -alpha));
    if (moves.length > 0) found.cuts += 1;
    return alpha;
  }
  visit(tree, 1, -Infinity, Infinity);
  return found;
}

async function openCard(options) {
  const page = await open(PAGE, options);
  const card = page.locator("[data-card]");
  const spelled = (await card.locator("desc").first().textContent()).match(/\(.*\)/)[0];
  const tree = JSON.parse(spelled.replaceAll("(", "[").replaceAll(")", "]").replaceAll(";", ","));
  const button = (name) => card.getByRole("button", { name, exact: true });
  return { page, card, tree, button };
}

/** What a reader sees. */
const look = (card) =>
  card.evaluate((root) => {
    const text = (selector) => root.querySelector(selector).textContent;
    const nodes = [...root.querySelectorAll(".ab-tree:not([hidden]) [data-node]")];
    return {
      status: text(".ab .status"),
      alpha: text("[data-show=alpha]"),
      beta: text("[data-show=beta]"),
      examined: Number(text("[data-show=examined]")),
      blocks: nodes.map((node) => ({
        state: node.dataset.state,
        isLeaf: !node.querySelector(".block > path"),
        label: node.querySelector("text").textContent,
        height: node.querySelector("rect").getAttribute("height"),
      })),
    };
  });

/** Presses until the search is done, and gives every state on the way. */
async function playOut(card, press) {
  const seen = [await look(card)];
  while (!seen.at(-1).status.startsWith("Done")) {
    assert.ok(seen.length < 200, "the search never ends");
    await press();
    seen.push(await look(card));
  }
  return seen;
}

test("by touch, both searches in every order examine the leaves that a plain search does", async () => {
  const { card, tree, button } = await openCard({ hasTouch: true });
  for (const method of ["Minimax", "Alpha-beta"]) {
    for (const [name, order] of Object.entries(ORDERS)) {
      for (const label of [method, name]) await card.locator("label", { hasText: label }).tap();
      const expected = search(tree, order, method === "Alpha-beta");
      assert.match((await look(card)).status, /^MAX wants/);
      await button("To the end").tap();
      const end = await look(card);
      const examined = end.blocks.filter((block) => block.isLeaf && block.state === "settled");
      assert.deepEqual(examined.map((block) => Number(block.label)), expected.leaves, `${method}, ${name}`);
      assert.equal(end.examined, expected.leaves.length);
      assert.ok(end.status.includes(`worth ${negamax(tree, 1)}.`), end.status);
      assert.ok(end.blocks.every((block) => ["settled", "cut", "skipped"].includes(block.state)));
      await button("To the start").tap();
    }
  }
});

test("by keyboard, the search steps to its end and back through the same states", async () => {
  const { page, card, tree, button } = await openCard();
  await button("Step").focus();
  const seen = await playOut(card, () => page.keyboard.press("Enter"));
  const expected = search(tree, 0, true);
  const leaves = seen.flatMap(({ status }) => status.match(/^This leaf is worth (\d+)/)?.[1] ?? []);
  assert.deepEqual(leaves.map(Number), expected.leaves);
  const cuts = seen.filter(({ status }) => status.startsWith("Cut-off"));
  assert.ok(expected.cuts > 0 && cuts.length === expected.cuts);
  for (const { alpha, beta } of cuts) assert.ok(Number(alpha) >= Number(beta), `${alpha} < ${beta}`);
  assert.equal(await card.locator("[data-card-voice]").textContent(), seen.at(-1).status);

  await page.keyboard.press("Enter");
  assert.equal(await button("Step").and(page.locator(":focus")).getAttribute("aria-disabled"), "true");
  await page.keyboard.press("Shift+Tab");
  for (const state of seen.reverse()) {
    assert.deepEqual(await look(card), state);
    await page.keyboard.press("Space");
  }
});

test("a value that is the best of its branch alone is not called the best of all", async () => {
  const { card, button } = await openCard();
  const seen = await playOut(card, () => button("Step").dispatchEvent("click"));
  const praised = seen.filter(({ status }) => status.includes("best so far for MAX"));
  assert.ok(praised.some(({ status, alpha }) => Number(status.match(/\d+/)[0]) < Number(alpha)));
  for (const { status } of praised) assert.match(status, /(in this branch|at this fork)\.$/);
});

test("the slider scrubs, and a switch keeps a finished search finished", async () => {
  const { page, card, tree } = await openCard();
  await card.getByRole("slider").press("End");
  await card.getByRole("radio", { name: "As given" }).focus();
  await page.keyboard.press("ArrowRight");
  assert.equal((await look(card)).examined, search(tree, ORDERS["Best first"], true).leaves.length);
  await card.getByRole("slider").press("ArrowLeft");
  await card.getByRole("radio", { name: "Alpha-beta" }).press("ArrowLeft");
  assert.equal((await look(card)).examined, 0);
});

test("without JavaScript the tree is there and the controls are off", async () => {
  const { card, tree } = await openCard({ javaScriptEnabled: false });
  assert.equal(await card.getByRole("img").count(), 1);
  const labels = await card.getByRole("img").locator("text").allTextContents();
  assert.deepEqual(labels.filter((label) => label !== "?").map(Number), tree.flat(Infinity));
  assert.equal(await card.locator("button:enabled, input:enabled").count(), 0);
});

test("axe finds nothing in the middle of a search, in either theme", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const { page, card } = await openCard({ colorScheme, reducedMotion: "reduce" });
    await card.getByRole("slider").fill("8");
    await assertAccessible(page, "[data-card]");
  }
});

test("the card fits the narrowest phone in every language", async () => {
  for (const language of LANGUAGES) {
    const page = await open(`${language}/alpha-beta/`, { width: 320 });
    await page.locator("[data-go=last]").click();
    await assertNoSidewaysScroll(page);
    await page.close();
  }
});
