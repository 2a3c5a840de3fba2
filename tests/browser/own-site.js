// A small site for one test file, under `proofpress serve`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

import { PROGRAM } from "./paths.js";

/** Serves `files`, which are texts by their paths, until the tests end. Returns the site's address. */
export async function serve(languages, files) {
  const site = mkdtempSync(path.join(tmpdir(), "proofpress-"));
  const settings = `format = 2\ntitle = "Test"\nbase_url = "https://example.org/"\nlanguages = ${JSON.stringify(languages)}\nsearch = false\n`;
  for (const [file, text] of Object.entries({ "content/site.toml": settings, ...files })) {
    mkdirSync(path.dirname(path.join(site, file)), { recursive: true });
    writeFileSync(path.join(site, file), text);
  }
  const server = spawn(PROGRAM, ["serve", "--port", "0"], { cwd: site, stdio: ["ignore", "pipe", "ignore"] });
  after(() => {
    server.kill();
    rmSync(site, { recursive: true });
  });
  return String(await once(server.stdout, "data")).match(/http:\S+/)[0];
}
