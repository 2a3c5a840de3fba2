// A claim opens where the reader is, and the list of evidence leads back to the text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LANGUAGES, assertAccessible, assertNoSidewaysScroll, browser, open } from "./harness.js";
import { serve } from "./own-site.js";

const MODULES = ["nim", "alpha-beta", "huffman", "knapsack", "wythoff", "kayles"];

const text = (words) => `# Runs\n\n${words} [${words}](claim:@runs.größer).\n\n:::tab[One]\n${words}\n:::\n:::tab[Two]\n::::details\n[${words}](claim:@runs.größer)\n::::\n:::\n`;
const FILES = {
  "content/modules/runs.csv": "tool,seconds\n<b>zip</b>,1\nxz,2\n",
  "content/modules/runs.toml": `data = "runs.csv"\npublish = true\nclaims."größer" = "rows[1].seconds > 1 && rows[0].tool != 'xz'"`,
  "content/en/index.md": text("Slower"),
  "content/ar/index.md": text("أبطأ"),
};
const address = await serve(["en", "ar"], FILES);
const withOwnList = await serve(["en"], {
  "content/modules/runs.csv": FILES["content/modules/runs.csv"],
  "content/modules/runs.toml": FILES["content/modules/runs.toml"],
  "content/en/index.md": FILES["content/en/index.md"],
  "templates/parts/evidence.html": '<ul class="claims">{% for claim in page.claims %}<li id="claim-{{ claim.name }}">{{ claim.says }}</li>{% endfor %}</ul>',
});

const panelOf = (page) => page.locator(".claim-panel");
const citing = (page, claim) => page.locator(`a.claim[href="#claim-${claim}"]`);
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
const scrolled = (page) => page.evaluate(() => scrollY);

async function assertInView(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const view = page.viewportSize();
  assert.ok(x >= 0 && y >= -1 && x + width <= view.width && y + height <= view.height + 1, `${page.url()}: ${[x, y, width, height]}`);
}

test("a claim opens beside its sentence in a reader's words, with the expression one step further in", async () => {
  const page = await open("en/nim/", { width: 1280 });
  const link = citing(page, "misere-two");
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const [top, url] = [await scrolled(page), page.url()];
  await link.click();

  const panel = page.getByRole("dialog", { name: "Evidence" });
  assert.deepEqual((await panel.innerText()).replaceAll("\u00a0", " ").split(/\n+/), [
    "In misère, a position of three heaps can have exactly two winning moves.",
    "Checked on 1331 positions",
    "Every position with 3 heaps of size 0 to 10",
    "The check and the values it read",
    "Evidence",
    "Close",
  ]);
  assert.deepEqual([await scrolled(page), page.url()], [top, url]);
  const [words, box] = [await link.boundingBox(), await panel.boundingBox()];
  assert.equal(Math.round(box.y - words.y - words.height), 8);

  await panel.locator("summary").click();
  assert.match(await panel.innerText(), /by_winning_moves\[2\] > 0\s+spaces\.three_heaps\.heaps\s+3/);
});

test("a claim at the foot of the window opens upwards, and the page stays still", async () => {
  const page = await open("en/nim/");
  const link = citing(page, "five-moves");
  await link.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const top = await scrolled(page);
  await link.press("Enter");
  const [words, box] = [await link.boundingBox(), await panelOf(page).boundingBox()];
  assert.equal(Math.round(words.y - box.y - box.height), 8);
  assert.equal(await scrolled(page), top);
});

test("the keyboard starts at the claim's sentence, and every way of closing returns to the link", async () => {
  const page = await open("en/nim/");
  const link = citing(page, "bouton").nth(1);
  assert.equal(await link.getAttribute("aria-haspopup"), "dialog");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  for (const close of [() => press("Escape"), () => press("Tab", "Tab", "Tab", "Enter"), () => page.mouse.click(2, 2)]) {
    await link.press("Enter");
    assert.equal(await hasFocus(panelOf(page).locator(".says")), true);
    await close();
    await panelOf(page).waitFor({ state: "detached" });
    assert.equal(await hasFocus(link), true);
  }
});

test("closing a long panel brings its sentence back into view", async () => {
  const page = await open("en/nim/", { width: 320 });
  const link = citing(page, "winning-moves").first();
  await link.click();
  await panelOf(page).locator("summary").click();
  await panelOf(page).getByRole("button").click();
  await assertInView(page, link);
});

test("the panel leads to the list, and a click with Control stays a click on a link", async () => {
  const page = await open("en/nim/");
  await citing(page, "never-two").click();
  await panelOf(page).getByRole("link", { name: "Evidence" }).click();
  await page.waitForURL(/#claim-never-two$/);
  assert.equal(await panelOf(page).count(), 0);
  await assertInView(page, page.locator("#claim-never-two"));

  await Promise.all([page.context().waitForEvent("page"), citing(page, "never-two").click({ modifiers: ["ControlOrMeta"] })]);
  assert.equal(await panelOf(page).count(), 0);
});

test("without scripts a claim is a link to the list, which links back to each of its sentences", async () => {
  const page = await open("en/nim/", { javaScriptEnabled: false });
  await citing(page, "bouton").first().click();
  const back = page.locator("#claim-bouton:target .cited a");
  assert.deepEqual(await back.allTextContents(), ["Red columns", "Putting the rule to the test", "Equations"]);
  for (const place of [0, 1, 2]) {
    await page.locator("#claim-bouton .cited a").nth(place).press("Enter");
    await page.locator("a.claim:target:focus").and(citing(page, "bouton").nth(place)).waitFor();
  }
});

test("in every language, each citation has its way back, and the fullest panel fits a phone and passes axe", async () => {
  for (const [index, language] of LANGUAGES.entries()) {
    const page = await open(`${language}/${MODULES[index % MODULES.length]}/`, { width: 320, colorScheme: index % 2 ? "dark" : "light" });
    const ids = await page.locator("a.claim").evaluateAll((links) => links.map((link) => `#${link.id} ${link.hash}`));
    const waysBack = await page.locator(".cited a").evaluateAll((links) => links.map((link) => `${link.hash} #${link.closest("li").id}`));
    assert.deepEqual(waysBack.sort(), ids.sort());

    const fullest = await page.locator(".claims > li:has(.cited)").evaluateAll((all) => all.sort((a, b) => b.innerText.length - a.innerText.length)[0].id);
    await page.locator(`.prose > p a.claim[href="#${fullest}"]`).first().click();
    await assertInView(page, panelOf(page));
    assert.doesNotMatch(await panelOf(page).innerText(), /[_{}]|\p{Ll}\.\p{Ll}/u);
    await panelOf(page).locator("summary").click();
    await assertNoSidewaysScroll(page);
    await assertAccessible(page, ".claim-panel");
    await page.close();
  }
});

test("right to left, the panel starts at the link's right edge, and the expression and its data stay as they are", async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${address}ar/`);
  const link = page.locator("a.claim").first();
  await link.click();
  const panel = panelOf(page);
  const [words, box] = [await link.boundingBox(), await panel.boundingBox()];
  assert.equal(Math.round(box.x + box.width - words.x - words.width), 0);
  await panel.locator("summary").click();
  const directions = await panel.locator(".says, pre").evaluateAll((all) => all.map((element) => getComputedStyle(element).direction));
  assert.deepEqual(directions, ["rtl", "ltr"]);
  assert.deepEqual(await panel.locator("dd").allInnerTexts(), ["2", "<b>zip</b>"]);

  await page.setViewportSize({ width: 320, height: 800 });
  await page.waitForFunction(() => Math.abs(document.querySelector(".claim-panel").getBoundingClientRect().left - 8) < 1);
  await assertNoSidewaysScroll(page);
});

test("the way back opens the tab and the folded part that hold the sentence", async () => {
  const page = await browser.newPage();
  await page.goto(`${address}en/`);
  const link = page.locator("a.claim").last();
  assert.equal(await link.isVisible(), false);
  await page.locator(".cited a").last().click();
  await link.waitFor();
  await assertInView(page, link);
});

test("with a site's own list, a claim stays a link to it", async () => {
  const page = await browser.newPage();
  await page.goto(`${withOwnList}en/`);
  await page.locator("a.claim").first().click();
  await page.locator(".claims > li:target").waitFor();
  assert.equal(await panelOf(page).count(), 0);
});
