// Opens and closes the search dialog. All else is loaded when the reader opens it.

/** Under this key, a result that is followed leaves its words for the next page to mark. */
const STORAGE_KEY = "proofpress-search";

const opener = /** @type {HTMLButtonElement} */ (document.querySelector(".search-open"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const input = /** @type {HTMLInputElement} */ (part("input"));
// It is read at once, since a browser that translates the page changes it.
dialog.dataset.language = document.documentElement.lang;

/** @type {Promise<typeof import("./search/dialog.js")> | undefined} */
let loading;
/** @type {EventTarget | null} */
let pressed = null;

/**
 * Runs a step once the dialog's code is there. Steps keep their order, so no key is lost meanwhile.
 * @param {keyof typeof import("./search/dialog.js")} step
 */
function run(step) {
  loading ??= import("./search/dialog.js");
  loading.then((steps) => steps[step](), () => {
    loading = undefined;
    const status = part("[role=status]");
    status.textContent = status.dataset.failed ?? "";
  });
}

function open() {
  if (!dialog.open) dialog.showModal();
  input.focus();
  input.select();
  run("prepare");
}

const restore = () => history.state?.search && run("restore");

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
input.addEventListener("input", () => run("searchAfterPause"));
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  run("followFirst");
});
part(".search-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing) return;
  // The browser would only empty the box.
  event.preventDefault();
  dialog.close();
});
dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  // A drag that starts in the box and ends outside is a selection, not a click on the backdrop.
  if (target === dialog && pressed === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
dialog.addEventListener("follow", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(detail));
  } catch {
    // As above.
  }
  // A jump within this page loads nothing, so the words are marked once it is made.
  if (detail.place.startsWith(`${location.pathname}#`)) setTimeout(markWords);
});
addEventListener("popstate", restore);
addEventListener("pageshow", ({ persisted }) => persisted && restore());
opener.disabled = false;
restore();
markWords();
