// Where the tests find what they test.

import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../", import.meta.url));
/** The built catalogue. */
export const PUBLIC = path.resolve(process.env.PROOFPRESS_PUBLIC ?? path.join(REPOSITORY, "public"));
export const PROGRAM = process.env.PROOFPRESS ?? path.join(REPOSITORY, "target/release/proofpress");

/** Finds the first of these programs that is on the PATH. */
export const onPath = (...names) =>
  names.flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name))).find(existsSync);
