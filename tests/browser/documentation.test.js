// The theme of pages with a sidebar: the header, the contents, tabs, the accent, and what a page loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BOOK, publish } from "./book.js";
import { assertAccessible, assertNoSidewaysScroll, open } from "./harness.js";
import { search } from "./searching.js";

const PARTS = Array.from({ length: 40 }, (_, index) => index + 1);
const SYSTEMS = ["Debian and Ubuntu", "Fedora", "macOS", "Windows", "From the source"];
const FILES = {
  "content/site.toml": `format = 2\ntitle = "A site with a long name"\nbase_url = "${BOOK}"\nlanguages = ["en", "ar"]\nsource_at_root = true
tabs = true\naccent = "#ffe600"\nrepository = "https://example.org/"`,
  "content/modules/all.toml": `data = "all.json"\n[values]\nsum = "one + 1"\n[claims]\neven = "sum == 2"`,
  "content/modules/all.json": `{ "one": 1 }`,
  "content/en/SUMMARY.md": "- [Home](index.md)\n- [Guide](guide.md)\n  - [Long](long.md)\n  - [All](all.md)\n- Reference\n  - [Bare](bare.md)",
  "content/en/index.md": "# Home",
  "content/en/guide.md": "# Guide",
  "content/en/bare.md": "---\nhide: [navigation, toc]\n---\n# Bare\n## One\n## Two",
  "content/en/long.md": `---\ndescription: ${"For search engines. ".repeat(8)}\n---\n# Long\n\nFirst words.\n${PARTS.map((part) => `\n## Part ${part}\n${"\nWords.\n".repeat(part < 39 ? 8 : 1)}`).join("")}`,
  "content/en/all.md": `# All

## Blocks

[It is {{ sum }}](claim:even), or $1 + 1$. See [the guide](guide.md).

| Flag | Does |
|---|---|
| \`build [--base-url URL]\` | ${"Many words. ".repeat(20)} |

${SYSTEMS.map((name, index) => `:::tab[${name}]\n\`\`\`sh\ninstall ${index === 4 ? "zeppelin" : "it"}\n\`\`\`\n:::\n`).join("")}
## Folded

:::details
A [giraffe](guide.md).
:::`,
};
const read = publish(FILES);
/** What needs the style sheets that the page `all` does without. */
const RARE = "\n\n```mermaid\ngraph TD\nA --> B\n```\n\n```sh linenums=\"1\"\nls\n```\n\n++ctrl+c++\n\n!!! bug\n    Words.\n\n:::cards\n- One\n- Two\n:::";

const isInView = (locator) => locator.evaluate((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});
const marked = (page, list, text) => page.locator(`${list} a[aria-current]`).getByText(text, { exact: true });

test("a page with every kind of part loads at most 30 KB of gzipped styles and scripts", async (t) => {
  const page = await publish({ ...FILES, "content/en/all.md": FILES["content/en/all.md"] + RARE }, ["--as-version", "1.0"])("1.0/");
  const responses = [];
  page.on("response", (response) => /\.(css|js)$/.test(response.url()) && responses.push(response));
  await page.goto(`${BOOK}1.0/all/`, { waitUntil: "networkidle" });
  const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body()).length));
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes in ${sizes.length} files`);
  const loaded = responses.map((response) => response.url().match(/([^/.]+)[^/]*$/)[1]);
  const lacking = ["search", "evidence", "math", "tabs", "print", "diagram", "version-menu", "inline", "callouts", "grids"].filter((name) => !loaded.includes(name));
  assert.deepEqual(lacking, []);
  assert.ok(bytes <= 30_000, `${bytes} bytes in ${sizes.length} files`);
});

test("the header stays and covers no heading, and the contents follow the reader", async () => {
  const page = await read("long/#part-30");
  for (const part of [".search-open", ".switcher summary", ".sections [aria-current]", "#part-30"]) assert.ok(await isInView(page.locator(part)), part);
  await marked(page, ".contents", "Part 30").waitFor();
  assert.ok(await isInView(marked(page, ".contents", "Part 30")));
  await page.mouse.wheel(0, -200);
  await marked(page, ".contents", "Part 29").waitFor();
  await page.evaluate(() => scrollTo(0, 1e6));
  await marked(page, ".contents", "Part 40").waitFor();
  await page.locator(".contents").getByText("Part 39").click();
  await marked(page, ".contents", "Part 39").waitFor();
});

test("on a phone the text starts at once, and the drawer has the contents, the links and its button in reach", async () => {
  const page = await read("long/", { width: 320 });
  assert.ok((await page.getByText("First words.").boundingBox()).y < 160);
  await page.locator("#part-30").evaluate((heading) => heading.scrollIntoView());
  await marked(page, ".outline", "Part 30").waitFor({ state: "attached" });
  for (const part of [".search-open", ".switcher summary", ".theme-switch"]) assert.ok(await isInView(page.locator(part)), part);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.waitForFunction(() => document.querySelector(".outline > ol").scrollTop > 0);
  const wanted = [marked(page, ".outline", "Part 30"), marked(page, ".sidebar", "Long"), page.locator(".sidebar-close"), page.getByRole("link", { name: "Source code" })];
  for (const part of wanted) assert.ok(await isInView(part), String(part));
  await page.locator(".outline").getByText("Part 32").click();
  assert.ok(await isInView(page.locator("#part-32")));
});

test("on a phone the header names the page once its title has gone, and nothing in it moves", async () => {
  const page = await publish({ ...FILES, "content/site.toml": FILES["content/site.toml"].replace("A site with a long name", "Tea") })("long/", { width: 390 });
  const [title, tools] = [page.locator(".header-title"), page.locator(".site-tools")];
  await title.waitFor({ state: "attached" });
  assert.ok(await title.isHidden());
  const before = await tools.boundingBox();
  await page.locator("#part-30").evaluate((heading) => heading.scrollIntoView());
  await title.waitFor();
  assert.match(await title.evaluate((place) => getComputedStyle(place, "::before").content), /^"Long"/);
  assert.deepEqual(await tools.boundingBox(), before);
  await page.evaluate(() => scrollTo(0, 0));
  await title.waitFor({ state: "hidden" });
});

test("on a touch screen a heading shows its link only once the reader has jumped to it", async () => {
  const page = await read("long/", { width: 390, hasTouch: true, isMobile: true });
  const opacity = () => page.locator("#part-1 .heading-link").evaluate((link) => getComputedStyle(link).opacity);
  assert.equal(await opacity(), "0");
  await page.getByRole("button", { name: "Menu" }).tap();
  await page.locator(".outline").getByText("Part 1", { exact: true }).tap();
  await page.waitForURL("**/#part-1");
  assert.equal(await opacity(), "1");
});

test("the front page opens as many branches as its column has room for", async () => {
  const pages = { a: 2, b: 2, c: 30, d: 1 };
  const files = Object.entries(pages).flatMap(([folder, count]) => PARTS.slice(0, count).map((part) => [`content/en/${folder}/p${part}.md`, `# Page ${part}`]));
  const readSite = publish({ "content/site.toml": FILES["content/site.toml"].replace("tabs = true", ""), "content/en/index.md": "# Home", ...Object.fromEntries(files) });
  for (const [address, opened] of [["", [true, true, false, false]], ["b/p1/", [false, true, false, false]]]) {
    const page = await readSite(address);
    assert.deepEqual(await page.locator(".sidebar-panel > ul details").evaluateAll((branches) => branches.map((branch) => branch.open)), opened);
  }
});

test("a notice starts where the text would, and keeps clear of the breadcrumbs", async () => {
  const page = await read("ar/long/", { width: 390 });
  const [main, notice, crumbs] = await Promise.all(["main", "main > .notice", ".breadcrumbs"].map((part) => page.locator(part).boundingBox()));
  assert.equal(notice.y - main.y, 20);
  assert.ok(crumbs.y - notice.y - notice.height >= 12);
});

test("the keys of search leave the page where it is", async () => {
  const page = await read("long/#part-20");
  const top = () => page.evaluate(() => scrollY);
  const before = await top();
  for (const key of ["/", "Control+k"]) {
    await page.keyboard.press(key);
    assert.ok(await page.getByRole("searchbox").isVisible());
    await page.keyboard.press("Escape");
  }
  await page.locator(".theme-switch").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  assert.equal(await top(), before);
});

test("keys that are typed while the dialog's code loads are kept, Enter too", async () => {
  for (const [keys, outcome] of [["/giraffe", ".search li mark"], ["/giraffe\n", "mark.search-word"]]) {
    const page = await read("");
    const held = new Promise((hold) => page.route("**/search/dialog.*", hold));
    await page.keyboard.type(keys);
    assert.equal(await page.getByRole("searchbox").inputValue(), "giraffe");
    await (await held).fallback();
    assert.equal(await page.locator(outcome).textContent(), "giraffe");
  }
});

test("a dialog whose code fails to load says so, and closes", async () => {
  const page = await read("");
  await page.route("**/search/dialog.*", (route) => route.abort());
  await page.keyboard.type("/giraffe\n");
  await page.getByRole("status").filter({ hasText: "could not be loaded" }).waitFor();
  await page.keyboard.press("Escape");
  assert.deepEqual([await page.locator(".search").isHidden(), page.url()], [true, BOOK]);
});

test("an arrow moves by a whole result, and Tab reaches its other sections", async () => {
  const page = await read("");
  await page.keyboard.type("/words");
  await page.locator(".search li:first-child .search-others").waitFor();
  for (const [key, focused] of [["ArrowDown", "li:first-child > a"], ["ArrowDown", "li:nth-child(2) > a"], ["ArrowUp", "li:first-child > a"], ["Tab", "li:first-child p a"], ["ArrowDown", "li:nth-child(2) > a"]]) {
    await page.keyboard.press(key);
    assert.equal(await page.locator(`.search ${focused}:focus`).count(), 1, `${key} to ${focused}`);
  }
});

test("a result opens its closed tab or folded block, and marks the word", async () => {
  for (const word of ["zeppelin", "giraffe"]) {
    const page = await read("", { width: 320 });
    await page.keyboard.type(`/${word.slice(0, -1)}`);
    await page.locator(".search li").waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type(`${word.at(-1)}\n`);
    await page.locator("mark.search-word").waitFor();
    assert.ok(await isInView(page.locator("mark.search-word")), word);
  }
});

test("hidden text is not found, unless it is hidden until found", async () => {
  const page = await publish({
    "mkdocs.yml": `site_name: Own\nsite_url: ${BOOK}\nmarkdown_extensions: [attr_list, md_in_html]`,
    "docs/index.md": `# Own

A <span HIDDEN class="a">aardvark</span> *buffalo*{hidden} <img hidden alt=""> zebra.

Cheetah
{: hidden="hidden" }

<div hidden markdown>

## Dolphin

Elephant

</div>

<div hidden="until-found">Giraffe</div>

Walrus
{: hidden="until-found" }`,
  })("");
  await page.keyboard.press("/");
  const found = [];
  for (const word of ["aardvark", "buffalo", "cheetah", "dolphin", "elephant", "zebra", "walrus", "giraffe"]) {
    if ((await search(page, word)).state === "found") found.push(word);
  }
  assert.deepEqual(found, ["zebra", "walrus", "giraffe"]);
  await page.keyboard.press("Enter");
  await page.locator("mark.search-word").waitFor();
  assert.ok(await isInView(page.locator("mark.search-word")));
});

test("beside tabs the sidebar has the reader's section, and the drawer has all", async () => {
  const page = await read("long/");
  const lines = () => page.locator(".sidebar-panel > ul > li:visible").count();
  assert.deepEqual(await page.locator(".sections a").allTextContents(), ["Home", "Guide", "Reference"]);
  assert.equal(await lines(), 1);
  await page.setViewportSize({ width: 320, height: 700 });
  await page.getByRole("button", { name: "Menu" }).click();
  assert.equal(await lines(), 3);
});

test("a page that hides its navigation and contents keeps the drawer", async () => {
  const page = await read("");
  await page.locator(".sections").getByText("Reference").click();
  await page.waitForURL(`${BOOK}bare/`);
  assert.equal(await page.locator(":is(.sidebar-panel, .contents):visible").count(), 0);
  await page.getByRole("button", { name: "Menu" }).click();
  assert.ok(await isInView(marked(page, ".sidebar", "Bare")));
});

test("a yellow accent passes axe in both themes and both directions", async () => {
  for (const [address, colorScheme, colour] of [["all/", "light", /^rgb\(1\d\d, 1\d\d, 0\)/], ["ar/all/", "dark", /^rgb\(255, 230, 0\)/]]) {
    const page = await read(address, { colorScheme });
    assert.match(await page.getByText("the guide").evaluate((link) => getComputedStyle(link).color), colour);
    await assertAccessible(page);
    await assertNoSidewaysScroll(page);
  }
});

test("on a phone a flag stays whole, and five tabs are one row", async () => {
  const page = await read("all/", { width: 320 });
  assert.equal(await page.getByText("--base-url").first().evaluate((flag) => flag.getClientRects().length), 1);
  const tops = await page.getByRole("tab").evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
  assert.deepEqual(tops, SYSTEMS.map(() => tops[0]));
  await page.getByRole("tab").first().press("End");
  assert.ok(await isInView(page.getByRole("tab").last()));
  await assertNoSidewaysScroll(page);
});

test("on a phone a long command is whole, and a listing keeps its lines", async () => {
  const command = "curl -LsSf https://example.org/a/rather/long/path/to/install.sh | sh";
  const blocks = [`sh\n${command}`, `sh {1}\n${command}`, `sh\n${command}\nls`].map((block) => `\n\n\`\`\`${block}\n\`\`\``);
  const page = await publish({ ...FILES, "content/en/guide.md": `# Guide${blocks.join("")}` })("guide/", { width: 320 });
  await page.locator(".copy").first().waitFor();
  assert.deepEqual(await page.locator("pre").evaluateAll((all) => all.map((pre) => pre.scrollWidth > pre.clientWidth)), [false, false, true]);
});

test("the next page, and one that the pointer rests on, are fetched ahead", async () => {
  const page = await read("long/");
  assert.equal(await page.locator("link[rel=prefetch]").evaluate((link) => link.href), `${BOOK}all/`);
  await Promise.all([page.waitForRequest(`${BOOK}bare/`), page.locator(".sections").getByText("Reference").hover()]);
});

test("on a module's page the header leaves, and returns when the reader scrolls up", async () => {
  const page = await open("en/nim/");
  for (const [top, isThere] of [[3000, false], [2900, true]]) {
    await page.evaluate((top) => new Promise((done) => (addEventListener("scroll", done), scrollTo(0, top))), top);
    assert.equal(await isInView(page.locator(".switcher summary")), isThere);
  }
});

test("a project's own styles and scripts find the variables and the hook of Material's theme", async () => {
  const page = await publish({
    "mkdocs.yml": `site_name: Own\nsite_url: ${BOOK}\ntheme: {name: material, palette: {primary: brown}}\nextra_css: [own.css]\nextra_javascript: [own.js]`,
    "docs/index.md": "# Own",
    "docs/own.css": "h1 { color: var(--md-primary-fg-color); }",
    "docs/own.js": "document$.subscribe((page) => page.querySelector('h1').append('!'));",
  })("");
  assert.equal(await page.getByText("Own!").evaluate((title) => getComputedStyle(title).color), "rgb(121, 86, 73)");
});
