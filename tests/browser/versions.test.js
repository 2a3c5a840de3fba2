// The menu of versions and the notice on an older one, whose pages were built before the newer one existed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { scratchFolder } from "./own-site.js";
import { PROGRAM } from "./paths.js";
import { serveFolder } from "./server.js";

const site = scratchFolder();
const run = (...flags) => execFileSync(PROGRAM, ["--quiet", ...flags], { cwd: site });
run("init", ".");
writeFileSync(path.join(site, "content/en/gone.md"), "# Gone\n");
run("build", "--as-version", "1.0", "--alias", "latest");
rmSync(path.join(site, "content/en/gone.md"));
run("build", "--as-version", "2.0", "--alias", "latest");
const address = await serveFolder(path.join(site, "public"));
const NOTICE = "[data-version-notice]";

test("the menu stays on the reader's page and section, where the other version has it", async () => {
  const page = await browser.newPage({ viewport: { width: 320, height: 600 } });
  for (const [from, name, to] of [
    ["1.0/dice/#evidence", "2.0 latest", "2.0/dice/#evidence"],
    ["1.0/gone/", "2.0 latest", "2.0/"],
    ["latest/dice/", "1.0", "1.0/dice/"],
  ]) {
    await page.goto(address + from, { waitUntil: "commit" });
    await page.locator(".version-menu summary").click();
    await page.locator(".version-menu").getByRole("link", { name }).click();
    await page.waitForURL(address + to);
  }
  await page.locator(".version-menu summary").click();
  await assertAccessible(page);
  await assertNoSidewaysScroll(page);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".version-menu ul").isVisible(), false);
  await page.locator(`${NOTICE} a`).click();
  await page.waitForURL(`${address}2.0/dice/`);
  assert.equal(await page.locator(NOTICE).isVisible(), false);
});

test("without scripts, an older version has its notice and a way to the others", async () => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`${address}1.0/gone/`);
  assert.equal(await page.locator(NOTICE).isVisible(), true);
  await page.getByRole("link", { name: "Version: 1.0" }).click();
  await page.getByRole("link", { name: "2.0 latest" }).click();
  await page.waitForURL(`${address}2.0/`);
  assert.equal(await page.locator(NOTICE).isVisible(), false);
});
