// The search dialog. All else is loaded when the reader opens it.

/** @typedef {import("./search-pages.js").Hit} Hit */

const AT_ONCE = 8;
const PAUSE_MS = 150;

const opener = /** @type {HTMLButtonElement} */ (document.querySelector(".search-open"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const input = /** @type {HTMLInputElement} */ (part("input"));
const [status, list, more] = [part("[role=status]"), part("ol"), part(".search-more")];
const root = new URL(dialog.dataset.root ?? "", location.href);

/** @type {ReturnType<typeof import("./search-pages.js").connect> | undefined} */
let connection;
/** @type {Hit[]} */
let hits = [];
/** Counts what was asked for, so that a slow answer cannot replace a later one. */
let turn = 0;
let timer = 0;
let isLeaving = false;
/** @type {EventTarget | null} */
let pressed = null;

function connect() {
  connection ??= import("./search-pages.js").then((pages) => pages.connect(root, document.documentElement.lang));
  return connection;
}

/** @param {"loading" | "found" | "none" | "failed"} word */
function say(word) {
  const count = hits.length.toLocaleString(document.documentElement.lang);
  status.textContent = (status.dataset[word] ?? "").replace(/\{\{.*?\}\}/, count);
  status.dataset.state = word;
}

function clear() {
  hits = [];
  list.replaceChildren();
  more.hidden = true;
  status.textContent = "";
  delete status.dataset.state;
}

function fail() {
  connection = undefined;
  clear();
  say("failed");
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string)[]} children
 */
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** @param {Hit} hit */
async function item(hit) {
  const { address, title, heading, excerpt, others, foreign } = await hit();
  const written = foreign ? { lang: foreign, dir: "auto" } : {};
  const names = heading ? [element("small", {}, title), " ", heading] : [title];
  const pieces = excerpt.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
  const entry = element("li", {}, element("a", { href: address, ...written }, ...names));
  if (foreign) {
    const language = new Intl.DisplayNames(document.documentElement.lang, { type: "language" }).of(foreign);
    entry.append(" ", element("span", { className: "search-language" }, language ?? foreign));
  }
  entry.append(element("p", written, ...pieces));
  const links = others.map((other) => element("a", { href: other.address }, other.heading));
  if (links.length) entry.append(element("p", { className: "search-others", ...written }, ...links));
  return entry;
}

/** @param {number} [count] how many results to show */
async function search(count = AT_ONCE) {
  clearTimeout(timer);
  const own = ++turn;
  if (!input.value.trim()) return clear();
  // Only a wait that the reader notices is worth announcing.
  const slow = setTimeout(() => own === turn && say("loading"), 400);
  try {
    const found = await (await connect())(input.value);
    const items = await Promise.all(found.slice(0, count).map(item));
    if (own !== turn) return;
    hits = found;
    list.replaceChildren(...items);
    more.hidden = hits.length <= count;
    say(hits.length ? "found" : "none");
  } catch {
    if (own === turn) fail();
  } finally {
    clearTimeout(slow);
  }
}

async function showMore() {
  const [earlier, shown] = [hits, list.children.length];
  try {
    const items = await Promise.all(hits.slice(shown, shown + AT_ONCE).map(item));
    if (hits !== earlier || list.children.length !== shown) return;
    list.append(...items);
    items[0]?.querySelector("a")?.focus();
    more.hidden = list.children.length === hits.length;
  } catch {
    input.focus();
    fail();
  }
}

/**
 * Keeps an open search in the browser's history, for the reader who comes back from a result.
 * @param {{ query: string, shown: number, chosen: number } | undefined} search
 */
function remember(search) {
  history.replaceState({ ...history.state, search }, "");
}

async function restore() {
  const left = history.state?.search;
  if (!left) return;
  // A reload after this should show the page, not the search.
  remember(undefined);
  if (!dialog.open) dialog.showModal();
  input.value = left.query;
  await search(left.shown);
  list.querySelectorAll("a")[left.chosen]?.focus();
}

/** @param {MouseEvent} event */
function onFollow(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A card keeps its game in the query.
  if (link.pathname === location.pathname) link.search = location.search;
  // A link to the address that is shown adds nothing to the history.
  if (link.href !== location.href) remember({ query: input.value, shown: list.children.length, chosen: [...list.querySelectorAll("a")].indexOf(link) });
  // On this same page nothing else would close the dialog.
  isLeaving = true;
  dialog.close();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    // The browser would only empty the box.
    event.preventDefault();
    dialog.close();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a"), more];
    const at = Math.max(stops.indexOf(/** @type {HTMLElement} */ (document.activeElement)), 0);
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

opener.addEventListener("click", () => {
  dialog.showModal();
  input.select();
  connect().catch(fail);
});
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && (event.target.isContentEditable || event.target.matches("input, select, textarea"));
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping || dialog.open) return;
  event.preventDefault();
  opener.click();
});
input.addEventListener("input", () => {
  turn += 1;
  clearTimeout(timer);
  timer = setTimeout(() => search(), PAUSE_MS);
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
more.addEventListener("click", showMore);
part(".search-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", onKey);
dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  // A drag that starts in the box and ends outside is a selection, not a click on the backdrop.
  if (target === dialog && pressed === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
// Safari does not focus a button that is clicked, so it would have nowhere to return to.
dialog.addEventListener("close", () => {
  if (!isLeaving && !dialog.open) opener.focus();
  isLeaving = false;
});
list.addEventListener("click", onFollow);
addEventListener("popstate", restore);
addEventListener("pageshow", ({ persisted }) => persisted && restore());
opener.disabled = false;
restore();
