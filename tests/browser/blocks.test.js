// Tabs, code and callouts in a browser, on a small site under `proofpress serve`. PROOFPRESS names the program.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { scratchFolder, serve } from "./own-site.js";

const LISTING = `// A comment\nlet name = "${"long ".repeat(30)}";\nfn main() { run(1); }`;

const tabs = (word) => ["Linux", "Mac", "Windows"].map((name) => `:::tab[${name}]\n### ${word} on ${name}\n:::\n`).join("");
const kinds = ["note", "tip", "important", "warning", "caution", "details", "theorem", "example", "proof", "solution"];
const PAGE = `# Blocks

## Tabs

${tabs("Install")}
Between.

${tabs("Run")}
${kinds.map((kind) => `:::${kind}\nSome \`code\`, and [a link](#tabs).\n:::\n`).join("")}
- [x] done
- [ ] open

\`\`\`rust title="main.rs" {1-3}
{{#include ../../src/main.rs}}
\`\`\`

\`\`\`console
$ echo one
one
$ echo two
\`\`\`

\`\`\`bash
$ cat <<END
> one
> END
one
\`\`\`

\`\`\`python linenums del={1} ins={2}
old = 1
new = 2# (1)!
done()
\`\`\`

1. A note on the line.

\`\`\`pwsh-session
PS> ${"long ".repeat(20)}command
\`\`\`
`;

const site = scratchFolder();
const address = await serve(["en", "ar"], { "content/en/index.md": PAGE, "content/ar/index.md": `${PAGE}\nمرحبا\n`, "src/main.rs": LISTING }, { site });

async function open(page, options = {}) {
  const opened = await browser.newPage({ viewport: { width: 320, height: 800 }, ...options });
  await opened.goto(address + page);
  return opened;
}

const shown = (page) => page.locator(".tabs h3:visible").allTextContents();

test("tabs of one name switch together by pointer and keyboard, and stay chosen", async () => {
  const page = await open("en/");
  assert.deepEqual(await shown(page), ["Install on Linux", "Run on Linux"]);
  await page.getByRole("tab", { name: "Mac" }).last().click();
  assert.deepEqual(await shown(page), ["Install on Mac", "Run on Mac"]);
  for (const [key, name] of [["ArrowRight", "Windows"], ["ArrowRight", "Linux"], ["ArrowLeft", "Windows"], ["Home", "Linux"], ["End", "Windows"]]) {
    await page.keyboard.press(key);
    assert.deepEqual(await shown(page), [`Install on ${name}`, `Run on ${name}`]);
  }
  await page.reload();
  assert.deepEqual(await shown(page), ["Install on Windows", "Run on Windows"]);
  await page.goto(`${address}en/#run-on-mac`);
  await page.getByRole("heading", { name: "Run on Mac" }).waitFor();

  await page.goto(`${address}ar/`);
  await page.getByRole("tab", { name: "Linux" }).first().click();
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(page), ["Install on Mac", "Run on Mac"]);
});

test("without scripts and in print, every tab is shown under its name", async () => {
  const printed = await open("en/");
  await printed.emulateMedia({ media: "print" });
  for (const page of [printed, await open("en/", { javaScriptEnabled: false })]) {
    assert.equal((await shown(page)).length, 6);
    assert.equal(await page.locator(".block-tab > .block-title:visible").count(), 6);
    assert.equal(await page.locator(".copy:visible").count(), 0);
  }
});

test("blocks are accessible in both themes and both directions, and only code scrolls sideways", async () => {
  for (const [language, colorScheme] of [["en", "light"], ["ar", "dark"]]) {
    const page = await open(`${language}/`, { colorScheme, hasTouch: true });
    await assertAccessible(page, "main");
    await assertNoSidewaysScroll(page);
    assert.ok(await page.locator("pre").first().evaluate((pre) => pre.scrollWidth > 2 * pre.clientWidth));
  }
});

test("the button copies a listing, and of a session only the commands", async () => {
  const page = await open("en/", { permissions: ["clipboard-read", "clipboard-write"] });
  for (const [index, text] of [LISTING, "echo one\necho two", "cat <<END\none\nEND", "new = 2\ndone()", `${"long ".repeat(20)}command`].entries()) {
    const button = page.getByRole("button", { name: "Copy" }).nth(index);
    await button.press("Enter");
    await button.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
  }
});

test("the button does not cover a command of one line", async () => {
  const block = (await open("en/", { hasTouch: true })).locator(".code").last();
  const [code, button] = [await block.locator("pre").boundingBox(), await block.locator(".copy").boundingBox()];
  assert.ok(code.x + code.width <= button.x);
});

test("a marker opens its annotation in place, and without scripts leads to it", async () => {
  const page = await open("en/");
  await page.getByRole("link", { name: "(1)" }).click();
  assert.equal(await page.locator(".code .annotation-note").innerText(), "A note on the line.");
  await assertAccessible(page, "main");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".annotation-note").count(), 0);

  const plain = await open("en/", { javaScriptEnabled: false });
  await plain.getByRole("link", { name: "(1)" }).click();
  assert.equal(await plain.locator(":target").innerText(), "A note on the line.");
});

test("the preview follows an included file", async () => {
  const page = await open("en/");
  writeFileSync(`${site}/src/main.rs`, LISTING.replace("A comment", "Edited"));
  await page.getByText("Edited").waitFor();
});
