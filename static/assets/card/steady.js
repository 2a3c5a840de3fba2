// Keeps a card's controls from moving under a finger.

/**
 * Makes an element as tall as the tallest of `texts` would make it, at any width, so that what follows it stays put.
 * The texts lie unseen behind its content, in a shadow tree, where screen readers and `textContent` do not meet them.
 * @param {HTMLElement} element
 * @param {string[]} texts A line break in one starts a new line.
 */
export function reserveRoom(element, texts) {
  const layer = (/** @type {string} */ tag, /** @type {Partial<CSSStyleDeclaration>} */ style) => {
    const made = document.createElement(tag);
    Object.assign(made.style, { display: "block", gridArea: "1 / 1", minWidth: "0" }, style);
    return made;
  };
  const unseen = [...new Set(texts)].map((text) => {
    // U+2060 keeps a position such as 7-5-3 on one line, as `writeUnbroken` does.
    const textContent = text.replace(/\p{Nd}-/gu, "$&\u2060");
    return Object.assign(layer("span", { visibility: "hidden", whiteSpace: "pre-line" }), { textContent });
  });
  const stack = layer("span", { display: "grid" });
  stack.append(layer("slot", {}), ...unseen);
  (element.shadowRoot ?? element.attachShadow({ mode: "open" })).replaceChildren(stack);
}

/**
 * Wraps a change that may need more or less room, such as one more heap.
 * The page then scrolls by as much, so the control that caused the change stays where it is on the screen.
 * @template Changes
 * @param {HTMLElement} root
 * @param {(changes: Changes) => void} change
 * @returns {(changes: Changes) => void}
 */
export function holdingStill(root, change) {
  /** @type {Event | undefined} */
  let latest;
  for (const type of ["click", "input", "change", "keydown"]) root.addEventListener(type, (event) => (latest = event), { capture: true });
  return (changes) => {
    const control = latest?.eventPhase !== Event.NONE && latest?.target instanceof Element ? latest.target : undefined;
    const before = control?.getClientRects()[0];
    change(changes);
    const after = control?.getClientRects()[0];
    if (before && after && after.top !== before.top) scrollBy({ top: after.top - before.top, behavior: "instant" });
  };
}
