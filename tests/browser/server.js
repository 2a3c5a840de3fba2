// Serves the built site on loopback, under its path prefix and a strict Content-Security-Policy.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";

import { PUBLIC } from "./paths.js";

/** The path of the address that the site was built for. CI builds it for /some/prefix/. */
export const PREFIX = new URL(readFileSync(path.join(PUBLIC, "index.html"), "utf8").match(/rel="canonical" href="(.*?)"/)[1], "http://localhost").pathname;

const POLICY = "default-src 'self'";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** Serves a folder under the prefix until the tests end, and returns its address. */
export async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(folder, decodeURIComponent(pathname.slice(PREFIX.length)), pathname.endsWith("/") ? "index.html" : "");
    const body = pathname.startsWith(PREFIX) && file.startsWith(folder) && (await readFile(file).catch(() => false));
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, "content-security-policy": POLICY }).end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  after(() => server.close());
  return `http://127.0.0.1:${server.address().port}${PREFIX}`;
}

/** The address of the site's root. */
export const SITE = await serveFolder(PUBLIC);
