// The menu of versions. It reads the list when the page is shown, so it has those that were published later.
// A change of version keeps the reader's page, where the other version has it.

const place = /** @type {HTMLElement | null} */ (document.querySelector(".version-menu"));
const plainLink = place?.querySelector("a");

/** @typedef {{ version: string, title: string, aliases: string[], properties?: { hidden?: boolean } }} Version */

/**
 * Returns the reader's page under `root`, or else the front page of their language there, or else `root`.
 * @param {string} root
 */
async function samePage(root) {
  const { page = "", home = "" } = place?.dataset ?? {};
  for (const path of new Set([page, home])) {
    const answer = await fetch(root + path, { method: "HEAD" }).catch(() => undefined);
    if (answer?.ok) return root + path + (path === page ? location.search + location.hash : "");
  }
  return root;
}

/** @param {HTMLAnchorElement} link A link to the root of a version. */
function keepPage(link) {
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    location.assign(await samePage(link.href));
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {(Node | string)[]} children
 */
function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

/**
 * @param {Version[]} versions
 * @param {HTMLAnchorElement} plain The link that the menu replaces. It leads to a page beside the versions.
 */
function showMenu(versions, plain) {
  const list = element("ul");
  for (const { version, title, aliases, properties } of versions) {
    const isOwn = version === place?.dataset.version;
    if (isOwn) plain.querySelector("bdi")?.replaceChildren(title);
    if (properties?.hidden) continue;
    const link = element("a", element("bdi", title), " ", element("small", aliases.join(", ")));
    link.href = new URL(`${encodeURIComponent(version)}/`, plain.href).href;
    if (isOwn) link.setAttribute("aria-current", "true");
    keepPage(link);
    list.append(element("li", link));
  }
  plain.replaceWith(element("details", element("summary", ...plain.childNodes), list));
}

const toCurrent = document.querySelector("[data-version-notice] a");
if (toCurrent instanceof HTMLAnchorElement) keepPage(toCurrent);
if (plainLink) {
  // If the list cannot be read, the link stays.
  const answer = await fetch(new URL("versions.json", plainLink.href), { cache: "no-cache" }).catch(() => undefined);
  if (answer?.ok) showMenu(await answer.json(), plainLink);
}

export {};
