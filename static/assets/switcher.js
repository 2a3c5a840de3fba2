// The language menu. A change of language keeps the reader's section, and the query, where a card has its game.

import { remember } from "./languages.js";

const KEY = "proofpress-section";
/** A reader who stays this long is reading. Near the top they may be looking for the menu. */
const STAY_MS = { atTop: 10_000, elsewhere: 2000 };
const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector("details.switcher"));
const links = [...document.querySelectorAll(".switcher a, .notice[data-state] a")].filter((link) => link instanceof HTMLAnchorElement);
const headings = [...document.querySelectorAll("article :is(h1, h2, h3, h4, h5, h6)[id]")];

/** The heading of the section where the reader last stayed. The menu is at the top, so they must leave it to get there. */
let section = /** @type {Element | undefined} */ (undefined);
let timer = 0;

function watchSection() {
  clearTimeout(timer);
  const line = innerHeight / 3;
  const isPassed = (/** @type {Element} */ heading) => heading.tagName !== "H1" && heading.getClientRects().length > 0 && heading.getBoundingClientRect().top < line;
  const stay = () => {
    if (!menu?.open) section = scrollY > line ? headings.findLast(isPassed) : undefined;
  };
  timer = setTimeout(stay, scrollY < innerHeight ? STAY_MS.atTop : STAY_MS.elsewhere);
}

const currentHash = () => (section ? `#${encodeURI(section.id)}` : location.hash);

function updateAddresses() {
  for (const link of links) Object.assign(link, { search: location.search, hash: currentHash() });
}

/** A heading's id is made of its words, so the other language's page must find the heading by its place. */
function noteSection() {
  const place = headings.findIndex((heading) => `#${encodeURI(heading.id)}` === currentHash());
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ hash: currentHash(), place, count: headings.length }));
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
  link.addEventListener("click", () => {
    noteSection();
    if (link.lang) remember(link.lang);
  });
}

if (menu) {
  for (const event of ["pointerdown", "focusin"]) {
    addEventListener(event, ({ target }) => target instanceof Node && !menu.contains(target) && (menu.open = false));
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
  addEventListener("pagehide", () => (menu.open = false));
}

addEventListener("scroll", watchSection, { passive: true });
addEventListener("hashchange", () => (section = undefined));
findSection();
