// A site for one test file, built and then served under the strict policy and with its 404 page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { SITE, browser } from "./harness.js";
import { scratchFolder } from "./own-site.js";
import { PROGRAM } from "./paths.js";

export const BOOK = new URL("/book/", SITE).href;

/** Builds `files`, which are texts by their paths, with more `flags`. Returns a function that opens an address of the site. */
export function publish(files, flags = []) {
  const site = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(site, name)), { recursive: true });
    writeFileSync(path.join(site, name), `${content}\n`);
  }
  execFileSync(PROGRAM, ["build", "--site", site, "--out", path.join(site, "public"), ...flags], { stdio: "pipe" });

  return async (address, { width = 1280, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width, height: 700 }, ...options });
    await context.route(`${BOOK}**`, (route) => {
      const { pathname } = new URL(route.request().url());
      const file = path.join(site, "public", pathname.slice("/book/".length), pathname.endsWith("/") ? "index.html" : "");
      const headers = { "content-security-policy": "default-src 'self'" };
      return route.fulfill(existsSync(file) ? { path: file, headers } : { path: path.join(site, "public/404.html"), status: 404, headers });
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => assert.fail(`${page.url()}: ${error}`));
    await page.goto(BOOK + address);
    return page;
  };
}
