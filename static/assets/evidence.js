// Opens a claim's evidence beside its sentence. The panel shows a copy of the claim's entry in the list.

/** Pixels between the panel and its sentence, or the window's edge. */
const GAP = 8;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Puts the panel under the link, or above it if only there is room. It then scrolls with the page.
 * @param {HTMLElement} panel
 * @param {HTMLElement} link
 */
function place(panel, link) {
  const { clientWidth, clientHeight } = document.documentElement;
  const words = link.getBoundingClientRect();
  const { width, height } = panel.getBoundingClientRect();
  const column = link.closest("article")?.getBoundingClientRect() ?? { left: 0, right: clientWidth };
  const start = getComputedStyle(link).direction === "rtl" ? Math.max(words.right - width, column.left) : Math.min(words.left, column.right - width);
  const fitsBelow = words.bottom + height + 2 * GAP <= clientHeight;
  const fitsAbove = words.top - height - 2 * GAP >= 0;
  panel.style.left = `${scrollX + Math.max(GAP, Math.min(start, clientWidth - width - GAP))}px`;
  panel.style.top = `${scrollY + (fitsAbove && !fitsBelow ? words.top - height - GAP : words.bottom + GAP)}px`;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {HTMLElement} entry
 * @param {string} closeLabel
 */
function open(link, entry, closeLabel) {
  const title = entry.closest("section")?.querySelector("h2")?.textContent ?? link.text;
  const panel = create("dialog", { className: "claim-panel", ariaLabel: title });
  const content = create("div", { className: "claims" });
  content.append(...entry.cloneNode(true).childNodes);
  content.querySelector(".cited")?.remove();
  const toList = create("a", { href: link.hash, textContent: title });
  const closeButton = create("button", { type: "button", textContent: closeLabel });
  const actions = create("p", { className: "claim-actions" });
  actions.append(toList, closeButton);
  panel.append(content, actions);
  // A screen reader starts at the claim's sentence, and reads on from there.
  if (content.firstElementChild instanceof HTMLElement) Object.assign(content.firstElementChild, { tabIndex: -1, autofocus: true });

  const listeners = new AbortController();
  const before = { left: scrollX, top: scrollY };
  const close = () => {
    if (listeners.signal.aborted) return;
    listeners.abort();
    panel.close();
    panel.remove();
    link.focus({ preventScroll: true });
    // The page may have moved to show the panel, or to read a long one.
    const { top, bottom } = link.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) link.scrollIntoView({ block: "center" });
  };
  const isOutside = (/** @type {MouseEvent} */ { target, clientX, clientY }) => {
    const { left, right, top, bottom } = panel.getBoundingClientRect();
    return target === panel && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  };
  // Selecting text may end outside the panel, and must not close it.
  let startedOutside = false;
  panel.addEventListener("pointerdown", (event) => (startedOutside = isOutside(event)));
  panel.addEventListener("click", (event) => startedOutside && isOutside(event) && close());
  panel.addEventListener("close", close);
  for (const control of [toList, closeButton]) control.addEventListener("click", close);
  const { signal } = listeners;
  for (const event of ["pagehide", "hashchange", "beforeprint"]) addEventListener(event, close, { signal });
  // A phone's address bar changes the height as the page scrolls, which must not move the panel.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) place(panel, link);
    width = innerWidth;
  }, { signal });

  // Within the article, the panel has the language and direction of the text.
  (link.closest("article") ?? document.body).append(panel);
  panel.showModal();
  scrollTo({ ...before, behavior: "instant" });
  place(panel, link);
  panel.scrollIntoView({ block: "nearest" });
}

for (const link of document.querySelectorAll("a.claim")) {
  if (!(link instanceof HTMLAnchorElement)) continue;
  const entry = document.getElementById(decodeURIComponent(link.hash.slice(1)));
  // A site's own list without this label keeps its plain links.
  const closeLabel = entry?.parentElement?.dataset.close;
  if (!entry || !closeLabel) continue;
  link.ariaHasPopup = "dialog";
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    open(link, entry, closeLabel);
  });
}
