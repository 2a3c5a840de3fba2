// What reaches the paper. Chromium makes the PDF, and Poppler's pdftotext reads it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { browser, open } from "./harness.js";
import { serve } from "./own-site.js";

const PAPERS = ["A4", "Letter"];
/** The page's side margin, in points, less a little for rounding. */
const MARGIN = 44;

const range = (length) => Array.from({ length }, (_, index) => index);
const row = (cells) => `|${cells.join("|")}|\n`;
const table = (name, columns) =>
  row(range(columns).map((column) => `${name}head${column}`)) + row(range(columns).map(() => "-:")) + row(range(columns).map((column) => `${name}cell${column}`));
const sum = (first, count) => range(count).map((term) => `${first + term} x`).join(" + ");

const FOLDED = `# Folded

Reference.

:::details
indetails
:::

:::solution
insolution
:::

:::tab[One]
intabone
:::
:::tab[Two]
intabtwo
:::

\`\`\`text
${range(40).map((word) => `code${word}`).join(" ")}
\`\`\`

${table("a", 10)}
$$ ${sum(1000, 40)} $$

In a line, $${sum(2000, 40)}$.

$$\\begin{equation} ${sum(3000, 40)} \\end{equation}$$
`;
const WIDE = `# Wide

Reference.

${table("b", 30)}
::::details
${table("c", 12)}
$$ \\frac{${sum(4000, 40)}}{2} $$

$$ \\sqrt{${sum(5000, 14)}} $$
::::
`;
// Each chart stands lower on its sheet than the one before, so some fall on the end of one.
const CHARTS = range(12).map((chart) => `${"Filler.\n\n".repeat(chart)}![caption${chart}](figure:f${chart})\n`);

const address = await serve(["en"], {
  "content/en/SUMMARY.md": "- [Insidebar](index.md)\n- [Folded](folded.md)\n- [Wide](wide.md)\n- [Charts](charts.md)\n",
  "content/en/index.md": "# Insidebar\n\nReference.\n",
  "content/en/folded.md": FOLDED,
  "content/en/wide.md": WIDE,
  "content/en/charts.md": `+++\ntitle = "Charts"\n${range(12).map((chart) => `figures.f${chart}.y = "axis${chart}"\n`).join("")}+++\n\n${CHARTS.join("\n")}`,
  "content/modules/charts.csv": "n\n1\n2\n",
  "content/modules/charts.toml": `data = "charts.csv"\n${range(12).map((chart) => `figures.f${chart} = { kind = "bars", rows = "rows", x = "n", y = "n" }\n`).join("")}`,
});

/** Prints a page, and returns the words that lie within the margins, each with its sheet and its height. */
async function print(page, format) {
  await page.evaluate(() => document.fonts.ready);
  const boxes = execFileSync("pdftotext", ["-bbox", "-", "-"], { input: await page.pdf({ format }), encoding: "utf8", maxBuffer: 1 << 26 });
  return boxes.split("<page ").slice(1).flatMap((markup, sheet) => {
    const width = Number(markup.match(/width="(.*?)"/)[1]);
    const words = [...markup.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)];
    const inside = words.filter(([, left, , right]) => left >= MARGIN && right <= width - MARGIN);
    return inside.map(([, , top, , bottom, text]) => ({ text, sheet, height: bottom - top }));
  });
}

async function printOwn(name, format, options) {
  const page = await browser.newPage(options);
  await page.goto(`${address}en/${name}`);
  return print(page, format);
}

const joined = (words) => words.map(({ text }) => text).join("");
const find = (words, text) => words.find((word) => word.text === text) ?? assert.fail(`${text} is not printed`);
const assertPrinted = (words, texts) => assert.deepEqual(texts.filter((text) => !joined(words).includes(text)), []);
const numbered = (name, count) => range(count).map((number) => name + number);
const terms = (first, count) => range(count).map((term) => String(first + term));

/** Chromium makes room for what overflows by shrinking the whole document. */
async function assertFullSize(words, format) {
  const heights = [words, await printOwn("", format)].map((printed) => find(printed, "Reference.").height.toFixed(1));
  assert.equal(heights[0], heights[1]);
}

for (const format of PAPERS) {
  test(`folded parts, tabs, long code and long formulas are all on ${format}, with scripts and without`, async () => {
    for (const javaScriptEnabled of [true, false]) {
      const words = await printOwn("folded/", format, { javaScriptEnabled });
      assertPrinted(words, ["indetails", "insolution", "intabone", "intabtwo", ...numbered("code", 40), ...numbered("acell", 10)]);
      assertPrinted(words, [1000, 2000, 3000].flatMap((first) => terms(first, 40)));
      await assertFullSize(words, format);
    }
  });

  test(`a wide table goes on ${format} in parts that repeat its first column, in legible type`, async () => {
    const words = await printOwn("wide/", format);
    const heights = [...numbered("bcell", 30), ...numbered("ccell", 12)].map((cell) => find(words, cell).height);
    assert.ok(Math.min(...heights) > find(words, "Reference.").height / 2);
    assert.ok(words.filter(({ text }) => text === "bcell0").length > 1);
    assert.equal(words.filter(({ text }) => text === "bcell1").length, 1);
    assertPrinted(words, [...terms(4000, 40), ...terms(5000, 14)]);
    await assertFullSize(words, format);
  });

  test(`a chart shares a sheet of ${format} with its title and its caption`, async () => {
    const words = await printOwn("charts/", format);
    const sheets = (name) => numbered(name, 12).map((text) => find(words, text).sheet);
    assert.deepEqual(sheets("caption"), sheets("axis"));
  });
}

test("the sidebar is left out, and printing leaves the page as it was", async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${address}en/wide/`);
  assert.equal(await page.getByRole("link", { name: "Insidebar" }).first().isVisible(), true);
  const before = await page.locator("main").innerHTML();
  assert.equal(joined(await print(page, "A4")).includes("Insidebar"), false);
  assert.equal(await page.locator("main").innerHTML(), before);
});

test("a reader's dark theme prints dark on white", async () => {
  const page = await open("en/kayles/");
  await page.locator(".theme-switch").click();
  const colours = () => page.evaluate(() => [getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]);
  assert.deepEqual(await colours(), ["rgb(236, 231, 221)", "rgb(23, 22, 20)"]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await colours(), ["rgb(33, 30, 26)", "rgb(255, 255, 255)"]);
});

test("each module prints its captions and every value of its evidence, and no buttons", async () => {
  for (const [index, name] of ["de/nim/", "en/alpha-beta/", "en/huffman/", "ru/knapsack/", "en/wythoff/", "en/kayles/"].entries()) {
    const page = await open(name);
    const parts = await page.locator(".claims :is(.checked, .limits li, dt), figcaption:not(:has(math))").allTextContents();
    assert.ok(parts.length > 40, name);
    await page.locator("a.claim").first().click();
    const words = await print(page, PAPERS[index % 2]);
    const letters = (text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
    assertPrinted([{ text: letters(joined(words)) }], parts.map(letters));

    await page.emulateMedia({ media: "print" });
    const controls = ".controls, .check, .cited, dialog, [data-go], [data-unload], [data-take], nav";
    assert.deepEqual(await page.locator(controls).filter({ visible: true }).allTextContents(), [], name);
    await page.close();
  }
});
