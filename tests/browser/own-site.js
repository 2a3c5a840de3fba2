// A small site for one test file, under `proofpress serve`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

import { PROGRAM } from "./paths.js";

/** Serves the site in a folder until the tests end, and returns its address. */
export async function preview(folder) {
  const server = spawn(PROGRAM, ["serve", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  after(() => server.kill());
  return String(await once(server.stdout, "data")).match(/http:\S+/)[0];
}

/** A new folder, which is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "proofpress-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Serves `files`, which are texts by their paths, and returns the site's address. */
export function serve(languages, files, { search = false, site = scratchFolder() } = {}) {
  const settings = `format = 2\ntitle = "Test"\nbase_url = "https://example.org/"\nlanguages = ${JSON.stringify(languages)}\nsearch = ${search}\n`;
  for (const [file, text] of Object.entries({ "content/site.toml": settings, ...files })) {
    mkdirSync(path.dirname(path.join(site, file)), { recursive: true });
    writeFileSync(path.join(site, file), text);
  }
  return preview(site);
}
