// The header of a page: its menus, the page's title, and its return when the reader scrolls up.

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

// A phone has no sidebar to say which page this is, so the header takes over the title when that scrolls away.
const title = document.querySelector(".with-sidebar main h1");
if (title instanceof HTMLElement) {
  const place = Object.assign(document.createElement("span"), { className: "header-title", hidden: true });
  const name = document.querySelector(".site-header > .site-name");
  place.dataset.title = title.innerText;
  if (title.innerText !== name?.textContent) name?.after(place);
  new IntersectionObserver((changes) => (place.hidden = Boolean(changes.at(-1)?.isIntersecting)), { rootMargin: "-52px 0px 100%" }).observe(title);
}

// Beside a sidebar the header always stays. Elsewhere it leaves the screen to the figures until it is wanted.
let last = scrollY;
addEventListener("scroll", () => {
  if (scrollY !== last) document.querySelector(".site-header")?.classList.toggle("returned", scrollY > 0 && scrollY < last);
  last = scrollY;
}, { passive: true });
