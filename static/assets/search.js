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

/** @param {Hit} hit */
async function item(hit) {
  const { address, title, excerpt } = await hit();
  const link = Object.assign(document.createElement("a"), { href: address, textContent: title });
  const text = document.createElement("p");
  for (const piece of excerpt) {
    text.append(piece.marked ? Object.assign(document.createElement("mark"), { textContent: piece.text }) : piece.text);
  }
  const entry = document.createElement("li");
  entry.append(link, text);
  return entry;
}

async function search() {
  clearTimeout(timer);
  const own = ++turn;
  if (!input.value.trim()) return clear();
  // Only a wait that the reader notices is worth announcing.
  const slow = setTimeout(() => own === turn && say("loading"), 400);
  try {
    const found = await (await connect())(input.value);
    const items = await Promise.all(found.slice(0, AT_ONCE).map(item));
    if (own !== turn) return;
    hits = found;
    list.replaceChildren(...items);
    more.hidden = hits.length <= AT_ONCE;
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
  timer = setTimeout(search, PAUSE_MS);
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
dialog.addEventListener("close", () => opener.focus());
opener.disabled = false;
