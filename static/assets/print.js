// Paper cannot scroll. For printing, a table or formula that is too wide is replaced by a copy in parts that fit.

/** The width of the text on A4, in ems of a table's type and of a formula's. Letter is wider. */
const LINE = { table: 53, formula: 44 };
/** Lists and boxes narrow the line, so what takes more than this share of it may not fit. */
const SAFE_SHARE = 0.75;
/** Columns stay side by side while their type can be kept at this share of its size. */
const SMALLEST_TYPE = 0.7;
const OPERATOR = /^[-+−±×·⋅=≠<>≤≥≈≡∧∨∪∩⊕→⇒⇔⟹⟺]$/;

/**
 * Returns the width that something cannot go below, in its own ems. A copy is measured, since it may be folded away.
 * @param {Element} element
 */
function emsOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  const ruler = Object.assign(document.createElement("div"), { className: "print-ruler" });
  ruler.append(copy);
  document.querySelector(".prose")?.append(ruler);
  const ems = ruler.scrollWidth / parseFloat(getComputedStyle(copy).fontSize);
  ruler.remove();
  return ems;
}

/**
 * Cuts a table between its columns. Each part starts with the first column, which names the rows.
 * @param {HTMLTableElement} table
 * @param {number} ems
 */
function tableParts(table, ems) {
  const others = (table.rows[0]?.cells.length ?? 0) - 1;
  if (others < 2 || table.querySelector("[colspan], [rowspan]")) return [table.cloneNode(true)];
  const perPart = Math.ceil(others / Math.ceil((ems * SMALLEST_TYPE) / LINE.table));
  return Array.from({ length: Math.ceil(others / perPart) }, (_, part) => {
    const copy = /** @type {HTMLTableElement} */ (table.cloneNode(true));
    for (const row of copy.rows) {
      const [first, ...cells] = row.cells;
      if (first) row.replaceChildren(first, ...cells.slice(part * perPart, (part + 1) * perPart));
    }
    return copy;
  });
}

/**
 * Cuts a row of a formula before each operator outside brackets and fractions, so that its parts wrap like words.
 * @param {Element} row
 * @param {boolean} isDisplay
 * @returns {Element[]}
 */
function rowParts(row, isDisplay) {
  const only = row.querySelector(":scope > mrow:only-child:not([class], [data-style])");
  if (only) return rowParts(only, isDisplay);
  const create = (/** @type {string} */ name) => document.createElementNS(row.namespaceURI, name);
  /** @type {Element[]} */
  const parts = [];
  let depth = 0;
  for (const child of row.children) {
    const sign = child.localName === "mo" ? (child.textContent ?? "") : "";
    if (parts.length === 0 || (depth === 0 && OPERATOR.test(sign) && child.previousElementSibling?.localName !== "mo")) {
      const part = create("math");
      part.setAttribute("displaystyle", String(isDisplay));
      // Without something before it, a minus would be spaced as a sign.
      if (parts.length > 0) part.append(create("mi"));
      parts.push(part);
    }
    parts.at(-1)?.append(child.cloneNode(true));
    if (/^[([{⟨]$/.test(sign)) depth += 1;
    if (/^[)\]}⟩]$/.test(sign)) depth = Math.max(0, depth - 1);
  }
  return parts;
}

/**
 * Equations in rows give up their alignment only where it would make them too small to read.
 * @param {Element} formula
 * @param {number} ems
 */
function formulaParts(formula, ems) {
  const isDisplay = formula.matches("[display=block]");
  const rows = [...formula.querySelectorAll(":scope > mtable:only-child > mtr")];
  if (rows.length === 0) return rowParts(formula, isDisplay);
  if (ems * SMALLEST_TYPE <= LINE.formula) return [formula.cloneNode(true)];
  return rows.flatMap((row) => [...[...row.children].flatMap((cell) => [...rowParts(cell, isDisplay), "\u2002"]), document.createElement("br")]);
}

/**
 * The style sheet hides the original, and sets each part as large as fits by its `--ems`.
 * @param {Element} original
 * @param {(Node | string)[]} parts
 */
function printInstead(original, parts) {
  const copy = Object.assign(document.createElement("span"), { className: "print-copy" });
  for (const part of parts) {
    if (part instanceof HTMLTableElement || part instanceof MathMLElement) part.style.setProperty("--ems", String(emsOf(part)));
    copy.append(part);
  }
  original.before(copy);
}

function removeCopies() {
  for (const copy of document.querySelectorAll(".print-copy")) copy.remove();
}

addEventListener("afterprint", removeCopies);
addEventListener("beforeprint", () => {
  removeCopies();
  for (const original of document.querySelectorAll(".prose :is(table, math):not(.card *, table *)")) {
    const ems = emsOf(original);
    if (original instanceof HTMLTableElement) {
      if (ems > LINE.table * SAFE_SHARE) printInstead(original, tableParts(original, ems));
    } else if (ems > LINE.formula * SAFE_SHARE) {
      printInstead(original, formulaParts(original, ems));
    }
  }
});
