// What the charts promise, on examples/climate. PROOFPRESS names the program (default: the release build).

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { preview } from "./own-site.js";
import { REPOSITORY } from "./paths.js";

const EXAMPLE = `${REPOSITORY}examples/climate/`;
const address = await preview(EXAMPLE);
const DRAWINGS = ".chart svg:visible";

async function open(path, width, options = {}) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, ...options });
  page.on("console", (message) => assert.fail(message.text()));
  await page.goto(address + path);
  return page;
}

/** Returns a drawing's share of its figure's width, its smallest text in pixels, and the labels that something crosses. */
function measure(svg) {
  const box = (element) => element.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")];
  // The box of a text has room above and below its letters.
  const meets = (text, other) =>
    box(text).left < box(other).right && box(other).left < box(text).right && box(text).top + 3 < box(other).bottom && box(other).top < box(text).bottom - 3;
  const others = [...texts, ...svg.querySelectorAll(".grid path")];
  return {
    share: box(svg).width / box(svg.closest("figure")).width,
    smallest: Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a)),
    crossed: texts.filter((text) => others.some((other) => other !== text && meets(text, other))).map((text) => text.textContent),
  };
}

for (const width of [320, 1280]) {
  test(`at ${width} px and with no script, each chart fills the text, and its labels are legible and free`, async () => {
    for (const [path, count] of [["de/warming/", 4], ["de/power/", 1], ["de/weather/", 2]]) {
      const page = await open(path, width, { javaScriptEnabled: false });
      const drawings = await page.locator(DRAWINGS).all();
      assert.equal(drawings.length, count);
      for (const drawing of drawings) {
        const { share, smallest, crossed } = await drawing.evaluate(measure);
        assert.ok(share > 0.99 && smallest > 10.5, `${path}: ${share} ${smallest}`);
        assert.deepEqual(crossed, []);
      }
      await assertNoSidewaysScroll(page);
    }
  });
}

/** Moves the pointer to a point of the window, and returns what the browser would show there. */
async function tooltip(page, x, y) {
  await page.mouse.move(x, y);
  return page.evaluate(() => [...document.querySelectorAll("g:hover > title")].at(-1)?.textContent.replaceAll("\u00a0", " "));
}

test("a line tells the value under the pointer, with a minus sign, and so does every other kind of mark", async () => {
  const page = await open("en/warming/", 1280);
  const line = page.locator(DRAWINGS).nth(2).locator(".series path");
  await line.scrollIntoViewIfNeeded();
  const { x, y, width } = await line.evaluate((path) => path.getBoundingClientRect().toJSON());
  const rows = readFileSync(`${EXAMPLE}content/modules/global-temp.csv`, "utf8").trim().split("\n").slice(1);
  for (const index of [0, 29, 100, rows.length - 1]) {
    const [year, temperature] = rows[index].split(",");
    const expected = `${year}: ${Number(temperature).toFixed(2).replace("-", "−")} °C`;
    assert.equal(await tooltip(page, x + (width * index) / (rows.length - 1), y + 40), expected);
  }
  for (const [path, drawing, mark, expected] of [
    ["en/warming/", 3, ".marker circle", "411.5: 0.98 °C"],
    ["en/weather/", 0, ".cell rect", /^Dec, 31: \d\.\d °C$/],
    ["en/weather/", 1, ".layer rect", /^Less than 10 mm, Dec: \d\d%$/],
  ]) {
    await page.goto(address + path);
    const last = page.locator(DRAWINGS).nth(drawing).locator(mark).last();
    await last.scrollIntoViewIfNeeded();
    const box = await last.boundingBox();
    assert.match(await tooltip(page, box.x + box.width / 2, box.y + box.height / 2), new RegExp(expected));
  }
});

/** Returns how each series of a chart of lines looks, in the drawing and in the legend. */
function looks(svg) {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const rgb = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
  };
  const look = (line, marker) => ({ line: rgb(getComputedStyle(line).stroke), shape: marker.tagName, fill: rgb(getComputedStyle(marker).fill) });
  const markers = [...svg.querySelectorAll(".marker")].map((group) => group.querySelector("circle, path"));
  return {
    paper: rgb(getComputedStyle(document.body).backgroundColor),
    drawn: [...svg.querySelectorAll(".series path")].map((line, series) => look(line, markers[series])),
    keys: [...svg.closest("figure").querySelectorAll(".legend svg")].map((key) => look(key.querySelector(".line"), key.querySelector(".marker > *"))),
  };
}

/** The ratio of contrast that WCAG 2 defines. */
function contrast(...colours) {
  const linear = (byte) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const lights = colours.map(([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

for (const emulated of [{ colorScheme: "light" }, { colorScheme: "dark" }, { colorScheme: "dark", media: "print" }]) {
  test(`two series of 150 points differ in colour and in shape, as their legend shows: ${Object.values(emulated)}`, async () => {
    const page = await open("en/warming/", 1280);
    await page.emulateMedia(emulated);
    const { paper, drawn, keys } = await page.locator(DRAWINGS).nth(1).evaluate(looks);
    assert.deepEqual(keys, drawn);
    const [first, second] = drawn;
    assert.notEqual(first.shape, second.shape);
    assert.ok(Math.hypot(...first.line.map((byte, index) => byte - second.line[index])) > 150);
    for (const { line } of drawn) assert.ok(contrast(line, paper) >= 3, `${line} on ${paper}`);
    // Paper may be printed in grey.
    if (emulated.media) assert.ok(contrast(first.line, second.line) > 1.8);
    else await assertAccessible(page, "main");
  });
}
