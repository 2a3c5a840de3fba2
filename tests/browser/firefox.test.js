// A short run in Firefox as it is shipped, through WebDriver BiDi. FIREFOX names the browser (default: from PATH).
// Puppeteer drives it, because Playwright needs commands that the extended support release lacks.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import puppeteer from "puppeteer-core";

import { CARDS, look, play } from "./cards.js";
import { onPath } from "./paths.js";
import { SITE } from "./server.js";

/** Puppeteer switches off updates and reports. With no look-up of names and no proxy, nothing else calls out either. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  extraPrefsFirefox: OFFLINE,
  // A released Firefox ignores the preference for its settings server without this.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
});
after(() => browser.close());

const complaints = [];
afterEach(() => assert.deepEqual(complaints.splice(0), []));

/** Each test has its own tab, because Puppeteer cannot go on from a page that came from the back/forward cache. */
async function newTab(context) {
  const page = await browser.newPage();
  context.after(() => page.close());
  page.on("console", (message) => complaints.push(`${page.url()}: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`${page.url()}: ${error}`));
  return page;
}

async function visit(page, address, width = 360) {
  await page.setViewport({ width, height: 800 });
  await page.goto(SITE + address);
  // A missing page would pass every test that looks only for the absence of something.
  assert.ok(await page.$("main h1"), address);
}

/** Waits until the page at an address has loaded, whatever its query and its section. */
function arrive(page, address) {
  const isThere = (wanted) => location.origin + location.pathname === wanted && document.readyState === "complete";
  return page.waitForFunction(isThere, {}, SITE + address);
}

test("every page fits a phone and a desktop", async (context) => {
  const page = await newTab(context);
  for (const name of ["", "contact/", ...Object.keys(CARDS).map((card) => `${card}/`)]) {
    for (const [language, width] of [["de", 320], ["uk", 1280]]) {
      await visit(page, `${language}/${name}`, width);
      const overflow = await page.evaluate(() => {
        for (const details of document.querySelectorAll("main details")) details.open = true;
        return document.documentElement.scrollWidth - document.documentElement.clientWidth;
      });
      assert.equal(overflow, 0, `${page.url()} scrolls sideways`);
    }
  }
});

test("formulas have their font", async (context) => {
  const page = await newTab(context);
  await visit(page, "en/knapsack/");
  assert.deepEqual(await page.evaluate(async () => [...(await document.fonts.ready)].map(({ status }) => status)), ["loaded"]);
});

for (const name of Object.keys(CARDS)) {
  test(`${name} is played, and survives a reload, a change of language and Back`, async (context) => {
    const page = await newTab(context);
    await visit(page, `en/${name}/`);
    const start = await look(page);
    await play(page, name);
    const played = await look(page);
    assert.notDeepEqual(played, start);
    await page.reload();
    assert.deepEqual(await look(page), played);
    await page.click(".switcher summary");
    await page.click(".switcher a[lang=pl]");
    await arrive(page, `pl/${name}/`);
    assert.deepEqual((await look(page)).marks, played.marks);
    await page.evaluate(() => history.back());
    await arrive(page, `en/${name}/`);
    assert.deepEqual(await look(page), played);
  });
}

test("a search leads to the page", async (context) => {
  const page = await newTab(context);
  for (const [language, query, name] of [["en", "queen", "wythoff"], ["ru", "Хаффман", "huffman"]]) {
    await visit(page, `${language}/contact/`);
    await page.click(".search-open");
    // All at once, so that no result is for a part of the word.
    await page.evaluate((query) => document.execCommand("insertText", false, query), query);
    await page.waitForSelector(".search [data-state=found]");
    await page.click(".search li a");
    await arrive(page, `${language}/${name}/`);
  }
});
