// Opens the built site in real Chromium.
// PROOFPRESS_PUBLIC names the built site (default: public/), and CHROMIUM the browser (default: from PATH).

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { PUBLIC, onPath } from "./paths.js";
import { PREFIX, SITE } from "./server.js";

export { PREFIX, PUBLIC, SITE };
export const LANGUAGES = ["en", "de", "ru", "uk", "fr", "es", "it", "pl"];

const ARGUMENTS = ["--disable-gpu", "--disable-quic"];
const launch = (programs, options) => chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath(...programs), args: ARGUMENTS, ...options });
// The headless shell is the same engine with no window around it, and opens a page in a third of the time.
export let browser = await launch(["chromium-headless-shell", "chromium"]);

/** Runs the tests that follow in the whole browser, with more of Playwright's options. */
export async function relaunch(options) {
  await browser.close();
  browser = await launch(["chromium"], options);
}

const complaints = [];

// Every test also asserts that the console stayed clean and that nothing came from another host.
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(() => browser.close());

/**
 * Opens an address of the site, such as "en/nim/", inside a test, and waits for its cards to start.
 * `options` are Playwright's for a context (hasTouch, colorScheme, javaScriptEnabled, …), with `width`.
 */
export async function open(address, { width = 360, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width, height: 800 }, ...options });
  const page = await context.newPage();
  page.on("console", (message) => complaints.push(`${page.url()}: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`${page.url()}: ${error}`));
  page.on("request", (request) => request.url().startsWith(SITE) || complaints.push(`fetched ${request.url()}`));
  const response = await page.goto(SITE + address);
  // A missing page would pass every test that looks only for the absence of something.
  assert.equal(response.status(), 200, address);
  if (options.javaScriptEnabled !== false) await page.locator("[data-card]:not([data-ready])").first().waitFor({ state: "detached" });
  return page;
}

/** Asserts that axe-core finds nothing in the page as it is now, or within `selector`. */
export async function assertAccessible(page, selector = "html") {
  await page.evaluate(axe.source);
  const rules = { "target-size": { enabled: true } };
  const { violations } = await page.evaluate(([within, rules]) => window.axe.run(within, { rules, preload: false, resultTypes: ["violations"] }), [selector, rules]);
  const found = violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
  assert.deepEqual(found, [], page.url());
}

export async function assertNoSidewaysScroll(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(overflow, 0, `${page.url()} scrolls sideways`);
}
