// Words the 404 page in the language of the address that was asked for, or else in the reader's.

import { choose } from "./languages.js";

const homes = [...document.querySelectorAll("li[data-title]")].filter((home) => home instanceof HTMLElement);
const tag = choose(homes.map((home) => home.lang));
const holdsAddress = (/** @type {HTMLElement} */ home) => location.pathname.startsWith(home.querySelector("a")?.pathname ?? "");
// A source language at the root holds every address, and it comes first.
const home = homes.findLast(holdsAddress) ?? homes.find((home) => home.lang === tag);
const heading = document.querySelector("h1");

if (home && heading) {
  const title = home.dataset.title ?? "";
  document.title = document.title.replace(heading.textContent ?? "", () => title);
  heading.textContent = title;
  // The header's words stay those of the source language.
  document.querySelector(".site-header")?.setAttribute("lang", document.documentElement.lang);
  document.querySelector(".site-name")?.setAttribute("href", home.querySelector("a")?.href ?? "");
  Object.assign(document.documentElement, { lang: home.lang, dir: home.dir });
  home.parentElement?.prepend(home);
}
