// Sends a reader from the site's root to their language.

import { choose } from "./languages.js";

const links = [...document.querySelectorAll("a[hreflang]")].filter((link) => link instanceof HTMLAnchorElement);
const tag = choose(links.map((link) => link.hreflang));
const chosen = links.find((link) => link.hreflang === tag);
if (chosen) location.replace(chosen.href + location.search + location.hash);
