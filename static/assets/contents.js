// Marks the section that is in view, in each list of the page's headings.

/**
 * Returns the last of `headings` that the reader has reached, or none at the top of the page.
 * @param {Element[]} headings
 */
export function sectionInView(headings) {
  const shown = headings.filter((heading) => heading.getClientRects().length > 0);
  const top = (/** @type {Element} */ heading) => heading.getBoundingClientRect().top;
  // The last sections may be too short to come to the top, so at the page's end the whole screen counts.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const named = shown.find((heading) => heading.matches(":target") && top(heading) >= 0);
  if (isAtEnd) return named ?? shown.at(-1);
  // A link brings its heading to the scroll margin.
  const line = shown[0] ? parseFloat(getComputedStyle(shown[0]).scrollMarginTop) + 24 : 0;
  return shown.findLast((heading) => top(heading) < line);
}

const links = [...document.querySelectorAll(":is(.contents, .outline) li > a")].filter((link) => link instanceof HTMLAnchorElement);
const targets = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
const headings = [...new Set(targets)].filter((heading) => heading !== null);
/** @type {Element | undefined} */
let marked;

/** Scrolls a list, and never the page, so that its marked line is in view. */
function follow() {
  for (const link of links.filter((link) => link.ariaCurrent)) {
    const list = /** @type {Element} */ (link.closest(".contents, .outline > ol"));
    const [line, frame] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
    if (line.top < frame.top + 24 || line.bottom > frame.bottom - 24) list.scrollTop += line.top - (frame.top + frame.bottom) / 2;
  }
}

function mark() {
  const section = sectionInView(headings);
  if (section === marked) return;
  marked = section;
  links.forEach((link, index) => (link.ariaCurrent = targets[index] === section ? "location" : null));
  follow();
}

for (const event of ["scroll", "resize", "hashchange"]) addEventListener(event, mark, { passive: true });
document.querySelector(".sidebar-panel")?.addEventListener("toggle", follow, { capture: true });
mark();
