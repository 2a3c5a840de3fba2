// Keeps the sidebar's open branches and its scroll position from page to page.
// This script stands right after the sidebar and blocks the parser, so that nothing jumps.
{
  const panel = /** @type {HTMLElement} */ (document.querySelector(".sidebar-panel"));
  const key = `proofpress-sidebar ${new URL(panel.dataset.home ?? "", location.href).pathname}`;
  const current = panel.querySelector("[aria-current]");
  const branches = [...panel.querySelectorAll("details")];
  const nameOf = (/** @type {Element} */ branch) => branch.textContent?.slice(0, 200);

  /** @returns {{ open: string[], top: number } | null} */
  const load = () => {
    try {
      return JSON.parse(sessionStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  };
  const saved = load();
  let top = saved?.top ?? 0;

  const save = () => {
    try {
      sessionStorage.setItem(key, JSON.stringify({ open: branches.filter((branch) => branch.open).map(nameOf), top }));
    } catch {
      // Without storage, each page opens at its own place.
    }
  };

  const scrollToPlace = () => {
    panel.scrollTop = top;
    if (!current) return;
    const [link, frame] = [current.getBoundingClientRect(), panel.getBoundingClientRect()];
    const bottom = Math.min(frame.bottom, innerHeight);
    if (link.top < frame.top || link.bottom > bottom) panel.scrollTop += link.top - (frame.top + bottom) / 2;
  };

  for (const branch of branches) branch.open ||= saved?.open.includes(nameOf(branch) ?? "") ?? false;
  scrollToPlace();
  // A closed drawer has no scroll position to read.
  panel.addEventListener("scroll", () => panel.offsetHeight && (top = panel.scrollTop));
  panel.addEventListener("toggle", () => panel.offsetHeight && scrollToPlace());
  addEventListener("pagehide", save);

  // The drawer must not cover the link that has the focus, nor stay open once it has become a column.
  const closeDrawer = () => panel.togglePopover?.(false);
  addEventListener("focusin", ({ target }) => target instanceof Element && !target.closest(".sidebar") && closeDrawer());
  matchMedia("(width >= 60rem)").addEventListener("change", closeDrawer);
  addEventListener("pagehide", closeDrawer);
}
