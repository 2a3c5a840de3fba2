// Serves the built site on loopback, under its path prefix and a strict Content-Security-Policy, to real Chromium.
// PROOFPRESS_PUBLIC names the built site (default: public/), and CHROMIUM the browser (default: from PATH).

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, afterEach } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { PUBLIC } from "./paths.js";

export { PUBLIC };
export const LANGUAGES = ["en", "de", "ru", "uk", "fr", "es", "it", "pl"];
/** The path of the address that the site was built for. CI builds it for /some/prefix/. */
export const PREFIX = new URL(readFileSync(path.join(PUBLIC, "index.html"), "utf8").match(/rel="canonical" href="(.*?)"/)[1]).pathname;

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = path.join(PUBLIC, decodeURIComponent(pathname.slice(PREFIX.length)), pathname.endsWith("/") ? "index.html" : "");
  const body = pathname.startsWith(PREFIX) && file.startsWith(PUBLIC) && (await readFile(file).catch(() => false));
  const type = TYPES[path.extname(file)] ?? "application/octet-stream";
  response.writeHead(body ? 200 : 404, { "content-type": type, "content-security-policy": POLICY }).end(body || "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

/** The address of the site's root. */
export const SITE = `http://127.0.0.1:${server.address().port}${PREFIX}`;

/** Finds the first of these programs that is on the PATH. */
export const onPath = (...names) =>
  names.flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name))).find(existsSync);

/** Starts Chromium, with more of Playwright's options. */
export const launch = (options) =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"], ...options });
export let browser = await launch();

/** Runs the tests that follow in the browser that `start` gives. A small machine has room for just one. */
export async function replaceBrowser(start) {
  await browser.close();
  browser = await start();
}

const complaints = [];

// Every test also asserts that the console stayed clean and that nothing came from another host.
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser.close();
  server.close();
});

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
  if (options.javaScriptEnabled !== false) await page.locator("[data-card]:not([data-ready])").first().waitFor({ state: "detached", timeout: 10_000 });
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
