// The light/dark switch. This script blocks the first paint, so a page never flashes in the other theme.
{
  const KEY = "proofpress-theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const forced = matchMedia("(forced-colors: active)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const isDark = () => (root.dataset.theme ?? systemTheme()) === "dark";

  /** @param {string | null} choice */
  const show = (choice) => {
    // Forced colours set the paper, so drawings must follow the system to be seen on it.
    if (choice && !forced.matches) root.dataset.theme = choice;
    else delete root.dataset.theme;
    const button = document.querySelector(".theme-switch");
    button?.setAttribute("aria-pressed", String(isDark()));
    button?.removeAttribute("disabled");
  };

  const restore = () => {
    try {
      show(localStorage.getItem(KEY));
    } catch {
      // Where storage is blocked, a choice lasts for one page.
      show(root.dataset.theme ?? null);
    }
  };

  const toggle = () => {
    const wanted = isDark() ? "light" : "dark";
    // A reader who switches back to the system's theme follows the system again.
    const choice = wanted === systemTheme() ? null : wanted;
    show(choice);
    try {
      if (choice) localStorage.setItem(KEY, choice);
      else localStorage.removeItem(KEY);
    } catch {
      // The page has the theme all the same.
    }
  };

  restore();
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, restore);
  for (const query of [system, forced]) query.addEventListener("change", restore);
  addEventListener("click", ({ target }) => target instanceof Element && target.closest(".theme-switch") && toggle());
}
