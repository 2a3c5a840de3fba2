// Marks a result's words in the section that it led to, and brings the best place into view.

import { bestMark, marksOf } from "./excerpt.js";

const HEADINGS = ":is(h2, h3, h4, h5, h6)[id]";
const NOT_INDEXED = "[data-pagefind-ignore], [hidden]:not([hidden=until-found i]), button, form, math, nav, noscript, script, style, svg, textarea";

/** The block that a text is in. Words do not run on from one to the next. */
const blockOf = (/** @type {Text} */ node) => node.parentElement?.closest("p, li, td, th, dt, dd, pre, div, summary, figcaption, h1, h2, h3, h4, h5, h6");

/**
 * Gives the text of a section, and the place in it where each of its nodes starts.
 * @param {Element | null} heading none for the top of the page
 */
function readSection(heading) {
  const body = heading?.closest("[data-pagefind-body]") ?? document.querySelector("[data-pagefind-body]") ?? document.querySelector("article") ?? document.body;
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  if (heading && body.contains(heading)) walker.currentNode = heading;
  /** @type {{ node: Text, start: number }[]} */
  const nodes = [];
  let text = "";
  for (let node; (node = walker.nextNode()); ) {
    if (node instanceof Element && node.matches(HEADINGS) && !node.closest(NOT_INDEXED)) break;
    if (node instanceof HTMLBRElement) text += "\n";
    if (!(node instanceof Text) || node.parentElement?.closest(NOT_INDEXED)) continue;
    const last = nodes.at(-1);
    if (last && blockOf(last.node) !== blockOf(node)) text += "\n";
    nodes.push({ node, start: text.length });
    text += node.data;
  }
  return { text, nodes };
}

/** Opens the tabs and folded blocks around an element, and scrolls to it if it is not in view. */
function reveal(/** @type {Element} */ element) {
  element.dispatchEvent(new Event("beforematch", { bubbles: true }));
  for (let hidden; (hidden = element.closest("[hidden=until-found i]")); ) hidden.removeAttribute("hidden");
  for (let folded = element.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) folded.open = true;
  const { bottom, left, right } = element.getBoundingClientRect();
  // The scroll margin is the height of the header and one line more.
  if (bottom < parseFloat(getComputedStyle(element).scrollMarginTop) || bottom > innerHeight) element.scrollIntoView({ block: "center", behavior: "instant" });
  else if (left < 0 || right > innerWidth) element.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** @param {import("./excerpt.js").Wanted[]} wanted */
export function mark(wanted) {
  for (const old of document.querySelectorAll("mark.search-word")) old.replaceWith(...old.childNodes);
  const heading = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  // The browser may not have jumped there yet.
  heading?.scrollIntoView({ behavior: "instant" });
  const { text, nodes } = readSection(heading);
  const marks = marksOf(text, wanted);
  const best = bestMark(marks);
  /** @type {Element | undefined} */
  let shown;
  let marked = Infinity;
  // Wrapping a word shortens its node, so the last word comes first. Highlighted code may spread a word over several.
  for (const { start, end } of marks.toReversed()) {
    for (const { node, start: from } of nodes) {
      const [first, last] = [Math.max(start - from, 0), Math.min(end - from, marked - from, node.length)];
      if (first >= last) continue;
      const range = new Range();
      range.setStart(node, first);
      range.setEnd(node, last);
      const element = Object.assign(document.createElement("mark"), { className: "search-word" });
      range.surroundContents(element);
      if (start === best?.start) shown = element;
    }
    marked = start;
  }
  if (shown) reveal(shown);
}
