// `proofpress serve` in a browser. PROOFPRESS names the program (default: the release build).

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { preview, scratchFolder } from "./own-site.js";
import { PROGRAM } from "./paths.js";

test("a new site previews, reloads on save, shows its errors, searches, and runs right to left", async () => {
  const site = scratchFolder();
  execFileSync(PROGRAM, ["init", site, "--quiet"]);
  execFileSync(PROGRAM, ["new", "language", "ar", "--quiet"], { cwd: site });
  const address = await preview(site);
  const page = await browser.newPage({ viewport: { width: 320, height: 800 } });
  await page.goto(`${address}ar/dice/`);
  await page.locator(".notice").waitFor();
  await assertAccessible(page, "main");

  const file = path.join(site, "content/ar/dice.md");
  appendFileSync(file, "\nمرحبا $a - b$\n");
  await page.getByText("مرحبا").waitFor();
  const direction = (selector) => page.locator(selector).first().evaluate((element) => getComputedStyle(element).direction);
  assert.deepEqual(await Promise.all([".prose", "math", "figure svg"].map(direction)), ["rtl", "ltr", "ltr"]);
  await assertNoSidewaysScroll(page);

  const good = readFileSync(file);
  appendFileSync(file, "\n{{ throws }\n");
  await page.getByRole("alert").getByText("content/ar/dice.md").waitFor();
  assert.ok(await page.getByText("مرحبا").isVisible());
  writeFileSync(file, good);
  await page.getByRole("alert").waitFor({ state: "detached" });

  await page.goto(address);
  await page.getByRole("button", { name: "Search" }).click();
  await page.keyboard.type("throwing");
  await page.locator("dialog").getByRole("link", { name: "Two dice" }).waitFor();
});
