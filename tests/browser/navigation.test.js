// Finding the way in a small book: the sidebar, the theme and the languages. PROOFPRESS names the program.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOOK, publish } from "./book.js";
import { assertAccessible, assertNoSidewaysScroll } from "./harness.js";

const STEPS = Array.from({ length: 40 }, (_, index) => index + 1);

const text = (title, ...headings) => `# ${title}\n${headings.map((heading) => `\n## ${heading}\n${"\nWords.\n".repeat(30)}`).join("")}`;
const FILES = {
  "content/site.toml": `format = 2\ntitle = "Book"\nbase_url = "${BOOK}"\nrepository = "https://example.org/"\nedit_url = "https://example.org/{path}"
languages = ["en", "de", "ar", "zh-Hans", "zh-Hant", "nb", "es", "es-419"]`,
  "content/en/SUMMARY.md": `[Home](index.md)\n# Basics\n- [Rules](rules.md)\n  - [Ties](ties.md)\n  - [Later]()\n- Extras\n  - [Wide](wide.md)\n\n---\n
${STEPS.map((step) => `- [Step ${step}](step-${step}.md)`).join("\n")}`,
  "content/en/index.md": text("Home"),
  "content/en/rules.md": `---\naliases: [old]\n---\n${text("Rules", "Start", "Moves", "Größe", "End {#end}")}`,
  "content/de/rules.md": text("Regeln", "Anfang", "Züge", "Umfang", "Ende {#end}"),
  "content/en/ties.md": text("Ties"),
  "content/en/wide.md": text("Wide"),
  ...Object.fromEntries(STEPS.map((step) => [`content/en/step-${step}.md`, text(`Step ${step}`, "Part")])),
};

const read = publish(FILES);

const chapter = (page, name) => page.locator(".sidebar").getByRole("link", { name, exact: true });
const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const [LIGHT, DARK] = ["rgb(255, 255, 255)", "rgb(21, 23, 28)"];

test("a wide page has three columns, mirrored right to left, and passes axe in both themes", async () => {
  for (const [language, colorScheme] of [["en", "light"], ["ar", "dark"]]) {
    const page = await read(`${language}/rules/`, { colorScheme });
    const [sidebar, prose] = await Promise.all([".sidebar", ".prose"].map((part) => page.locator(part).boundingBox()));
    const contents = await page.locator(".contents").boundingBox();
    const columns = language === "ar" ? [contents, prose, sidebar] : [sidebar, prose, contents];
    assert.ok(columns.slice(1).every((column, index) => column.x >= columns[index].x + columns[index].width), JSON.stringify(columns));
    const [link, arrow] = await Promise.all(["[aria-current]", "summary"].map((part) => page.locator(`.sidebar ${part}`).first().boundingBox()));
    assert.equal(arrow.y, link.y);
    const turn = (branch) => page.locator(`.sidebar ul ${branch} > summary`).first().evaluate((it) => getComputedStyle(it, "::after").rotate);
    assert.deepEqual([await turn("[open]"), await turn("details:not([open])")], ["45deg", language === "ar" ? "135deg" : "-45deg"]);
    await assertAccessible(page);
    for (const width of [1280, 1216, 1215, 960, 959, 320]) {
      await page.setViewportSize({ width, height: 700 });
      await assertNoSidewaysScroll(page);
    }
  }
});

test("on a phone the sidebar is a drawer, with scripts and without", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await read("en/ties/", { width: 320, javaScriptEnabled });
    assert.equal(await chapter(page, "Rules").isVisible(), false);
    await page.getByRole("button", { name: "Menu" }).press("Enter");
    assert.equal(await chapter(page, "Ties").getAttribute("aria-current"), "page");
    if (javaScriptEnabled) await assertAccessible(page, ".sidebar");
    await page.keyboard.press("Escape");
    assert.equal(await chapter(page, "Rules").isVisible(), false);
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByText("Extras").click();
    await chapter(page, "Wide").click();
    await page.waitForURL(`${BOOK}en/wide/`);
  }
});

test("the sidebar shows the reader's page, keeps its place, and opens only the reader's branch", async () => {
  const page = await read("en/step-40/");
  const last = await chapter(page, "Step 40").boundingBox();
  assert.ok(last.y > 0 && last.y + last.height <= 700);
  await page.getByText("Extras").click();
  await chapter(page, "Step 30").evaluate((link) => (link.closest("ul").scrollTop = 700));
  const before = await chapter(page, "Step 25").boundingBox();
  await chapter(page, "Step 25").click();
  await page.waitForURL(`${BOOK}en/step-25/`);
  assert.ok(Math.abs((await chapter(page, "Step 25").boundingBox()).y - before.y) < 1);
  assert.equal(await page.locator(".sidebar ul details[open]").count(), 0);
});

test("a slash opens the search, and is then typed like any letter", async () => {
  const page = await read("en/");
  await page.keyboard.type("/a/b");
  assert.equal(await page.getByRole("searchbox").inputValue(), "a/b");
});

test("the chosen theme is there before the body, lasts, and gives way to print", async () => {
  const page = await read("en/rules/", { colorScheme: "light" });
  await page.getByRole("button", { name: "Dark theme", pressed: false }).click();
  assert.equal(await paper(page), DARK);
  await page.addInitScript(() => {
    new MutationObserver(() => document.body && (window.firstTheme ??= String(document.documentElement.dataset.theme))).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${BOOK}de/`);
  assert.equal(await page.evaluate(() => window.firstTheme), "dark");
  await page.emulateMedia({ media: "print" });
  assert.equal(await paper(page), "rgb(255, 255, 255)");
  await page.emulateMedia({ media: "screen", colorScheme: "dark" });
  await page.getByRole("button", { name: "Dunkles Design", pressed: true }).click();
  assert.equal(await paper(page), LIGHT);
});

test("the language menu closes on Escape and on a click outside", async () => {
  const page = await read("en/ties/");
  const german = page.getByRole("link", { name: "Deutsch" });
  await page.locator(".switcher summary").click();
  await german.press("Escape");
  assert.equal(await german.isVisible(), false);
  assert.equal(await page.locator(".switcher summary:focus").count(), 1);
  await page.locator(".switcher summary").click();
  await page.locator("h1").click();
  assert.equal(await german.isVisible(), false);
});

test("a change of language and an alias keep the section and the query", async () => {
  for (const [from, to] of [["end", "end"], ["größe", "umfang"], ["moves", "züge"]]) {
    const page = await read(`en/old/?game=7-5-3#${from}`);
    await page.waitForURL(encodeURI(`${BOOK}en/rules/?game=7-5-3#${from}`));
    await page.locator(".switcher summary").click();
    await page.getByRole("link", { name: "Deutsch" }).click();
    await page.waitForURL(encodeURI(`${BOOK}de/rules/?game=7-5-3#${to}`));
    await page.waitForFunction(() => Math.abs(document.querySelector(":target").getBoundingClientRect().top) < 100);
  }
});

test("a change of language leads to the section that is in view", async () => {
  for (const [heading, hash] of [["#moves", "#züge"], ["h1", ""]]) {
    const page = await read("en/rules/#end");
    await page.locator(heading).evaluate((to) => to.scrollIntoView());
    await page.locator(".switcher summary").click();
    await page.getByRole("link", { name: "Deutsch" }).click();
    await page.waitForURL(encodeURI(`${BOOK}de/rules/${hash}`));
  }
});

test("the root page finds the reader's script and region, and remembers their own choice", async () => {
  const expected = { "zh-TW": "zh-Hant", "zh-CN": "zh-Hans", no: "nb", "es-MX": "es-419", "es-ES": "es", ja: "en" };
  for (const [locale, language] of Object.entries(expected)) {
    await (await read("", { locale })).waitForURL(`${BOOK}${language}/`);
  }
  const page = await read("nb/", { locale: "no" });
  await page.locator(".switcher summary").click();
  await page.getByRole("link", { name: "Deutsch" }).click();
  await page.waitForURL(`${BOOK}de/`);
  await page.goto(BOOK);
  await page.waitForURL(`${BOOK}de/`);
});

test("the 404 page speaks the language of the address, or else the reader's, and has search", async () => {
  for (const [address, locale, heading] of [["de/gone/", "es", "Seite nicht gefunden"], ["gone/", "es", "Página no encontrada"]]) {
    const page = await read(address, { locale });
    assert.equal(await page.locator("h1").textContent(), heading);
    assert.equal(await page.title(), `${heading} · Book`);
    await page.getByRole("button", { name: "Search" }).click();
    assert.ok(await page.getByRole("searchbox").isVisible());
  }
});
