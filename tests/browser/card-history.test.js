// Every card survives Back and a reload, whether or not the browser kept the page.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import { CARD, CARDS, look, marks, play } from "./cards.js";
import { SITE, open, relaunch } from "./harness.js";

async function playAndReturn(name, isCached) {
  const page = await open(`en/${name}/`);
  const start = await look(page);
  await play(page, name);
  const played = await look(page);
  assert.notDeepEqual(played, start);

  // Playwright loses track of a page that comes from the cache, so the page is asked directly.
  const session = await page.context().newCDPSession(page);
  const run = async (expression) => (await session.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  await page.evaluate(() => (window.wasHere = true));
  await page.goto(`${SITE}en/`);
  await run("history.back()");
  const isBack = `document.readyState === "complete" && document.querySelector("${CARD}[data-ready]") !== null`;
  for (let tries = 0; tries < 600 && !(await run(isBack).catch(() => false)); tries++) await page.waitForTimeout(50);
  assert.equal(await run("window.wasHere === true"), isCached);
  assert.deepEqual(await run(`(${marks})(document.querySelector("${CARD}"))`), played.marks);

  await page.reload();
  assert.deepEqual(await look(page), played);
}

describe("without the back/forward cache", () => {
  for (const name of Object.keys(CARDS)) test(`${name} survives Back and a reload`, () => playAndReturn(name, false));
});

describe("with the back/forward cache", () => {
  before(() => relaunch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] }));
  for (const name of Object.keys(CARDS)) test(`${name} survives Back and a reload`, () => playAndReturn(name, true));
});
