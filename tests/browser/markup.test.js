// The built sites pass the Nu HTML checker, which needs Java. PROOFPRESS names the program, and PROOFPRESS_PUBLIC the catalogue.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import checker from "vnu-jar";

import { PROGRAM, PUBLIC, REPOSITORY } from "./paths.js";

/** These save processor time in a short run of Java. The quick compiler needs the larger stack. */
const SHORT_RUN = ["-Xss8m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

const scratch = mkdtempSync(path.join(tmpdir(), "proofpress-"));
after(() => rmSync(scratch, { recursive: true }));

function build(site) {
  const out = path.join(scratch, `${path.basename(site)}-public`);
  execFileSync(PROGRAM, ["build", "--site", site, "--out", out], { stdio: "pipe" });
  return out;
}

/** Asserts that the checker has no error and no warning for any page in a folder. */
function assertValid(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".html"));
  assert.ok(pages.length > 2, folder);
  const run = spawnSync("java", [...SHORT_RUN, "-jar", String(checker), "--format", "json", "--stdout", ...pages], { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  assert.ok(run.stdout, run.error ?? run.stderr);
  const faults = JSON.parse(run.stdout).messages.filter(({ type, subType }) => type !== "info" || subType === "warning");
  assert.deepEqual(faults.slice(0, 20).map(({ url, lastLine, message, extract }) => `${url}:${lastLine}: ${message} ${extract}`), []);
}

test("the catalogue is valid HTML", () => assertValid(PUBLIC));

test("the manual is valid HTML", () => {
  const site = path.join(scratch, "manual");
  execFileSync(path.join(REPOSITORY, ".ci/manual"), [site], { stdio: "pipe" });
  assertValid(path.join(site, "public"));
});

test("the climate report is valid HTML", () => assertValid(build(path.join(REPOSITORY, "examples/climate"))));

test("the benchmark report is valid HTML", () => assertValid(build(path.join(REPOSITORY, "examples/compressors"))));
