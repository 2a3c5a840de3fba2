// Gives each code block a button that copies it, and lets the keyboard scroll it.

const MESSAGE_MILLISECONDS = 2000;

/**
 * Returns the text to copy. Of a terminal session, that is the commands without their prompts.
 * @param {HTMLElement} code
 */
function textOf(code) {
  const text = (code.textContent ?? "").replace(/\n$/, "");
  const commands = code.matches(".language-console, .language-shell-session") && text.match(/(?<=^\$ )(?:.*\\\n)*.*/gm);
  return commands ? commands.join("\n") : text;
}

/** @param {HTMLElement} block */
function addButton(block) {
  const code = block.querySelector("code");
  if (!code?.parentElement) return;
  code.parentElement.tabIndex = 0;
  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (!navigator.clipboard) return;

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
