// Keeps the sidebar's place from page to page, and fetches the page that the reader is about to choose.
// This script stands right after the sidebar and blocks the parser, so that nothing jumps.
{
  const panel = /** @type {HTMLElement} */ (document.querySelector(".sidebar-panel"));
  const tree = /** @type {HTMLElement} */ (panel.querySelector(":scope > ul") ?? panel);
  const home = new URL(panel.dataset.home ?? "", location.href).pathname;
  const key = `proofpress-sidebar ${home}`;
  const current = tree.querySelector("[aria-current]");
  const linkAt = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("a") : null);

  /** @type {{ top?: number, clicked?: number }} How far the tree was scrolled, and where on the screen a link was clicked. */
  let saved = {};
  try {
    saved = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    // Without storage, each page opens at its own place.
  }
  /** @type {typeof saved} */
  const place = { top: saved.top };

  const scrollToPlace = () => {
    tree.scrollTop = place.top ?? 0;
    if (!current) return;
    // Other branches have closed since the click, which must not move this link from under the pointer.
    if (saved.clicked) tree.scrollTop += current.getBoundingClientRect().top - saved.clicked;
    const [link, frame] = [current.getBoundingClientRect(), tree.getBoundingClientRect()];
    if (link.top < frame.top || link.bottom > frame.bottom) tree.scrollTop += link.top - (frame.top + frame.bottom) / 2;
  };

  // The front page shows what the site holds: its first branches open, as many as the column has room for.
  if (tree.offsetHeight && location.pathname === home) {
    for (const branch of tree.querySelectorAll(":scope > li > details:not([open])")) {
      branch.toggleAttribute("open");
      if (!branch.toggleAttribute("open", tree.scrollHeight <= tree.clientHeight)) break;
    }
  }
  scrollToPlace();
  // Too many tabs scroll sideways.
  const tab = document.querySelector(".sections [aria-current]");
  tab?.parentElement?.scrollBy(tab.getBoundingClientRect().left - innerWidth / 2, 0);
  // A closed drawer has no scroll position to read.
  tree.addEventListener("scroll", () => tree.offsetHeight && (place.top = tree.scrollTop));
  tree.addEventListener("click", (event) => (place.clicked = linkAt(event)?.getBoundingClientRect().top));
  panel.addEventListener("toggle", () => tree.offsetHeight && scrollToPlace());

  // The drawer must not cover what has the focus or a heading that was chosen, nor stay open once it has become a column.
  const closeDrawer = () => panel.togglePopover?.(false);
  addEventListener("focusin", ({ target }) => target instanceof Element && !target.closest(".sidebar") && closeDrawer());
  panel.addEventListener("click", (event) => linkAt(event)?.hash && closeDrawer());
  matchMedia("(width >= 60rem)").addEventListener("change", closeDrawer);
  addEventListener("pagehide", () => {
    closeDrawer();
    try {
      sessionStorage.setItem(key, JSON.stringify(place));
    } catch {
      // As above.
    }
  });

  const fetched = new Set([location.pathname]);
  addEventListener("pointerover", (event) => {
    const link = linkAt(event);
    if (!link?.closest("nav") || link.origin !== location.origin) return;
    // A pointer that only passes over a link fetches nothing.
    setTimeout(() => {
      if (!link.matches(":hover") || fetched.has(link.pathname)) return;
      fetched.add(link.pathname);
      document.head.append(Object.assign(document.createElement("link"), { rel: "prefetch", href: link.pathname }));
    }, 80);
  });
}
