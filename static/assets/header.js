// The header of a page: its menus, and its return when the reader scrolls up.

const openMenus = () => document.querySelectorAll(":is(.site-header details, details.switcher)[open]");

/** @param {Event} event */
function closeOthers({ target }) {
  for (const menu of openMenus()) menu.toggleAttribute("open", target instanceof Node && menu.contains(target));
}

for (const event of ["pointerdown", "focusin", "pagehide"]) addEventListener(event, closeOthers);
addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  }
});

// Beside a sidebar the header always stays. Elsewhere it leaves the screen to the figures until it is wanted.
let last = scrollY;
addEventListener("scroll", () => {
  if (scrollY !== last) document.querySelector(".site-header")?.classList.toggle("returned", scrollY > 0 && scrollY < last);
  last = scrollY;
}, { passive: true });
