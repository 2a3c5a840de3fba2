// Where the tests find what they test.

import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../", import.meta.url));
/** The built catalogue. */
export const PUBLIC = path.resolve(process.env.PROOFPRESS_PUBLIC ?? path.join(REPOSITORY, "public"));
export const PROGRAM = process.env.PROOFPRESS ?? path.join(REPOSITORY, "target/release/proofpress");
