// The language menu. A change of language keeps the reader's section, and the query, where a card has its game.

import { sectionInView } from "./contents.js";

const KEY = "proofpress-section";
const links = [...document.querySelectorAll(".switcher a, .notice[data-state] a")].filter((link) => link instanceof HTMLAnchorElement);
const headings = [...document.querySelectorAll("article :is(h1, h2, h3, h4, h5, h6)[id]")];

function currentHash() {
  const section = sectionInView(headings.filter((heading) => heading.tagName !== "H1"));
  return section ? `#${encodeURI(section.id)}` : "";
}

function updateAddresses() {
  for (const link of links) Object.assign(link, { search: location.search, hash: currentHash() });
}

/** A heading's id is made of its words, so the other language's page must find the heading by its place. */
function noteChoice(/** @type {string} */ language) {
  const place = headings.findIndex((heading) => `#${encodeURI(heading.id)}` === currentHash());
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ hash: currentHash(), place, count: headings.length }));
    // The root page leads to this language from now on.
    if (language) localStorage.setItem("proofpress-language", language);
  } catch {
    // Without storage, only an id that both pages have is kept.
  }
}

function findSection() {
  try {
    const noted = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    const isLost = noted?.hash === location.hash && !document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const heading = isLost && noted.count === headings.length && headings[noted.place];
    if (heading) location.replace(`#${heading.id}`);
  } catch {
    // As above.
  }
}

for (const link of links) {
  // A card changes the address without any event, so it is read just before a link is used.
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, updateAddresses);
  link.addEventListener("click", () => noteChoice(link.lang));
}

findSection();
