// What happens in the open search dialog: it asks the engine, shows the results, and follows one.

/** @typedef {import("./engine.js").Result} Result */

const AT_ONCE = 8;
const PAUSE_MS = 150;

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const input = /** @type {HTMLInputElement} */ (part("input"));
const [status, list, more] = [part("[role=status]"), part("ol"), part(".search-more")];
const root = new URL(dialog.dataset.root ?? "", location.href);
const language = dialog.dataset.language ?? "";

/** @type {ReturnType<typeof import("./engine.js").connect> | undefined} */
let engine;
/** @type {Result[]} */
let shown = [];
/** Counts what was asked for, so that a slow answer cannot replace a later one. */
let turn = 0;
let timer = 0;

/**
 * @param {string} query
 * @param {number} count
 */
async function ask(query, count) {
  const { connect } = await import("./engine.js");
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

const firstLinks = () => [.../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("li > a"))];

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
  return firstLinks();
}

async function showMore() {
  const count = shown.length;
  (await search(count + AT_ONCE))[count]?.focus();
}

/** An empty query loads all that the first real one will need. */
export function prepare() {
  ask("", 0).catch(() => input.value || say("failed"));
}

export function searchAfterPause() {
  turn += 1;
  clearTimeout(timer);
  timer = setTimeout(() => search(), PAUSE_MS);
}

export async function followFirst() {
  const [first] = await search();
  if (dialog.open) first?.click();
}

/**
 * Keeps an open search in the browser's history, for the reader who comes back from a result.
 * @param {{ query: string, shown: number, chosen: number } | undefined} search
 */
function remember(search) {
  history.replaceState({ ...history.state, search }, "");
}

export async function restore() {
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
  dialog.dispatchEvent(new CustomEvent("follow", { detail: { place: link.pathname + link.hash, wanted } }));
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
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    // Each press moves by a whole result. Tab reaches its other sections.
    const stops = [input, ...firstLinks(), more];
    const at = Math.max(stops.findIndex((stop) => (stop.closest(".search li") ?? stop).contains(document.activeElement)), 0);
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (event.key === "Backspace" || (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) || (event.key === " " && !(event.target instanceof HTMLButtonElement))) {
    // The browser then types the key where the focus is.
    input.focus();
  }
}

more.addEventListener("click", showMore);
dialog.addEventListener("keydown", onKey);
list.addEventListener("click", onFollow);
