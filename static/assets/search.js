// The search dialog. All else is loaded when the reader opens it.

/** @typedef {import("./search/engine.js").Result} Result */

const AT_ONCE = 8;
const PAUSE_MS = 150;
/** Under this key, a result that is followed leaves its words for the next page to mark. */
const STORAGE_KEY = "proofpress-search";

const opener = /** @type {HTMLButtonElement} */ (document.querySelector(".search-open"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const input = /** @type {HTMLInputElement} */ (part("input"));
const [status, list, more] = [part("[role=status]"), part("ol"), part(".search-more")];
const root = new URL(dialog.dataset.root ?? "", location.href);
/** It is read at once, since a browser that translates the page changes it. */
const language = document.documentElement.lang;

/** @type {ReturnType<typeof import("./search/engine.js").connect> | undefined} */
let engine;
/** @type {Result[]} */
let shown = [];
/** Counts what was asked for, so that a slow answer cannot replace a later one. */
let turn = 0;
let timer = 0;
/** @type {EventTarget | null} */
let pressed = null;

/**
 * @param {string} query
 * @param {number} count
 */
async function ask(query, count) {
  const { connect } = await import("./search/engine.js");
  engine ??= connect(root, language);
  return engine(query, count);
}

/**
 * Gives one of the interface's sentences, with the value in its placeholder.
 * @param {string} name
 */
function sentence(name, value = "") {
  return (status.dataset[name] ?? "").replace(/\{\{.*?\}\}/, () => value);
}

/**
 * @param {"loading" | "found" | "none" | "failed"} state
 * @param {(Node | string)[]} said
 */
function say(state, said = [sentence(state)]) {
  status.replaceChildren(...said);
  status.dataset.state = state;
}

function clear() {
  shown = [];
  list.replaceChildren();
  more.hidden = true;
  status.textContent = "";
  delete status.dataset.state;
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

/** @param {Result} result */
function item({ address, title, heading, excerpt, others, missing, foreign }) {
  const written = foreign ? { lang: foreign, dir: "auto" } : {};
  const names = heading ? [element("small", {}, title), " ", heading] : [title];
  const pieces = excerpt.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
  const entry = element("li", {}, element("a", { href: address, ...written }, ...names));
  if (foreign) {
    const name = new Intl.DisplayNames(language, { type: "language" }).of(foreign);
    entry.append(" ", element("span", { className: "search-language" }, name ?? foreign));
  }
  entry.append(element("p", written, ...pieces));
  if (missing.length) entry.append(element("p", { className: "search-missing" }, sentence("missing", missing.join(", "))));
  const links = others.map((other) => element("a", { href: other.address }, other.heading));
  if (links.length) entry.append(element("p", { className: "search-others", ...written }, ...links));
  return entry;
}

/**
 * Shows the first results, and gives their links. There are none if a later query has overtaken this one.
 * @param {number} [count]
 */
async function search(count = AT_ONCE) {
  clearTimeout(timer);
  const own = ++turn;
  if (!input.value.trim()) {
    clear();
    return [];
  }
  // Only a wait that the reader notices is worth announcing.
  const slow = setTimeout(() => own === turn && say("loading"), 400);
  const answer = await ask(input.value, count).catch(() => undefined);
  clearTimeout(slow);
  if (own !== turn) return [];
  if (!answer?.total) {
    // The focus may be on something that now goes away.
    if (dialog.open) input.focus();
    clear();
    say(answer ? "none" : "failed");
    return [];
  }
  shown = answer.results;
  list.replaceChildren(...shown.map(item));
  more.hidden = answer.total <= count;
  const corrected = answer.corrected ? [element("strong", {}, sentence("corrected", answer.corrected)), " "] : [];
  say("found", [...corrected, sentence("found", answer.total.toLocaleString(language))]);
  return [.../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("li > a"))];
}

async function showMore() {
  const count = shown.length;
  (await search(count + AT_ONCE))[count]?.focus();
}

function open() {
  if (!dialog.open) dialog.showModal();
  input.focus();
  input.select();
  // An empty query loads all that the first real one will need.
  ask("", 0).catch(() => input.value || say("failed"));
}

/** Marks the words of the result that led to this page. */
async function markWords() {
  let left;
  try {
    left = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // Where storage is forbidden, a result only leads to its section.
  }
  if (left?.place === location.pathname + location.hash) (await import("./search/mark.js")).mark(left.wanted);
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
  const { wanted } = shown[[...list.children].findIndex((item) => item.contains(link))] ?? {};
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ place: link.pathname + link.hash, wanted }));
  } catch {
    // As above.
  }
  // A jump within this page loads nothing, so the words are marked once it is made.
  if (link.pathname === location.pathname && link.hash) setTimeout(markWords);
  // A card keeps its game in the query.
  if (link.pathname === location.pathname) link.search = location.search;
  // A link to the address that is shown adds nothing to the history.
  if (link.href !== location.href) remember({ query: input.value, shown: list.children.length, chosen: [...list.querySelectorAll("a")].indexOf(link) });
  // On this same page nothing else would close the dialog.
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
  } else if (event.key === "Backspace" || (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) || (event.key === " " && !(event.target instanceof HTMLButtonElement))) {
    // The browser then types the key where the focus is.
    input.focus();
  }
}

opener.addEventListener("click", () => {
  // A dialog gives the focus back to where it was, and Safari does not focus a button that is clicked.
  opener.focus({ preventScroll: true });
  open();
});
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && (event.target.isContentEditable || event.target.matches("input, select, textarea"));
  // On a keyboard without Latin letters, the key's place tells which it is.
  const isK = /^[a-z]$/i.test(event.key) ? event.key === "k" : event.code === "KeyK";
  const isShortcut = event.ctrlKey || event.metaKey ? isK && !event.altKey && !event.shiftKey : event.key === "/" && !isTyping && !dialog.open;
  if (!isShortcut) return;
  event.preventDefault();
  open();
});
input.addEventListener("input", () => {
  turn += 1;
  clearTimeout(timer);
  timer = setTimeout(() => search(), PAUSE_MS);
});
part("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [first] = await search();
  if (dialog.open) first?.click();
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
list.addEventListener("click", onFollow);
addEventListener("popstate", restore);
addEventListener("pageshow", ({ persisted }) => persisted && restore());
opener.disabled = false;
restore();
markWords();
