// Gives each code block a button that copies it, lets the keyboard scroll it, and opens its annotations in place.

const MESSAGE_MILLISECONDS = 2000;

/**
 * Returns the text to copy, which has no removed lines. Of a terminal session, that is the commands alone.
 * @param {HTMLElement} code
 */
function textOf(code) {
  const kept = /** @type {HTMLElement} */ (code.cloneNode(true));
  for (const line of kept.querySelectorAll("del")) line.remove();
  const commands = Array.from(kept.querySelectorAll(".hl-command"), (command) => command.textContent);
  return (commands.length > 0 ? commands.join("\n") : (kept.textContent ?? "")).replace(/\n$/, "");
}

/**
 * Shows a copy of an annotation below its marker, until the reader taps elsewhere or presses Escape.
 * @param {MouseEvent} event
 */
function toggleAnnotation(event) {
  if (!(event.target instanceof HTMLElement) || event.target.closest(".annotation-note")) return;
  const marker = event.target.closest("a.annotation");
  const wasOpen = marker?.ariaExpanded === "true";
  closeAnnotation();
  const item = document.getElementById(marker?.getAttribute("href")?.slice(1) ?? "");
  const block = marker?.closest(".code");
  if (!marker || !item || !block) return;
  event.preventDefault();
  if (wasOpen) return;
  const note = Object.assign(document.createElement("div"), { className: "annotation-note", role: "note", dir: getComputedStyle(item).direction });
  note.append(...item.cloneNode(true).childNodes);
  for (const element of note.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const button of note.querySelectorAll(".copy")) button.remove();
  note.style.top = `${marker.getBoundingClientRect().bottom - block.getBoundingClientRect().top + 6}px`;
  marker.closest("pre")?.after(note);
  marker.ariaExpanded = "true";
}

function closeAnnotation() {
  document.querySelector(".annotation-note")?.remove();
  document.querySelector("a.annotation[aria-expanded]")?.removeAttribute("aria-expanded");
}

/** @param {HTMLElement} block */
function addButton(block) {
  const code = block.querySelector("code");
  if (!code?.parentElement) return;
  code.parentElement.tabIndex = 0;
  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (!navigator.clipboard || code.matches(".no-copy")) return;
  // The button gets a place of its own, where it would cover the whole point of the block.
  block.classList.toggle("one-line", !textOf(code).includes("\n"));

  const { copy = "", copied = "", failed = "" } = block.dataset;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", title: copy, ariaLabel: copy });
  const status = Object.assign(document.createElement("span"), { className: "visually-hidden", role: "status" });
  /** @param {string} message */
  const show = (message) => {
    button.textContent = status.textContent = message;
  };
  let timer = 0;
  button.addEventListener("click", async () => {
    show(await navigator.clipboard.writeText(textOf(code)).then(() => copied, () => failed));
    clearTimeout(timer);
    timer = window.setTimeout(() => show(""), MESSAGE_MILLISECONDS);
  });
  block.append(button, status);
}

for (const block of document.querySelectorAll(".code[data-copy]")) {
  if (block instanceof HTMLElement) addButton(block);
}

if (document.querySelector("a.annotation")) {
  document.addEventListener("click", toggleAnnotation);
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeAnnotation());
}
