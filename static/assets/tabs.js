// Turns blocks that stand in a row into tabs. Tabs of the same name switch together, on later pages too.

/** @typedef {{ name: string, button: HTMLButtonElement, panel: Element }} Tab */

const STORAGE_KEY = "proofpress-tabs";
const NAMES_KEPT = 20;

/** @returns {string[]} The names that the reader chose, the latest last. */
function chosenNames() {
  try {
    return localStorage.getItem(STORAGE_KEY)?.split("\n") ?? [];
  } catch {
    return [];
  }
}

/** @param {string} name */
function remember(name) {
  const names = [...chosenNames().filter((other) => other !== name), name];
  try {
    localStorage.setItem(STORAGE_KEY, names.slice(-NAMES_KEPT).join("\n"));
  } catch {
    // Where storage is forbidden, the choice holds for this page alone.
  }
}

/**
 * @param {Tab[]} row
 * @param {Tab | undefined} chosen
 */
function select(row, chosen) {
  if (!chosen) return;
  for (const tab of row) {
    tab.button.ariaSelected = String(tab === chosen);
    tab.button.tabIndex = tab === chosen ? 0 : -1;
    tab.panel.classList.toggle("selected", tab === chosen);
  }
  // A row that is too long scrolls sideways, and has the chosen tab in its middle.
  const list = chosen.button.parentElement;
  const middle = (/** @type {DOMRect} */ { left, right }) => (left + right) / 2;
  list?.scrollBy(middle(chosen.button.getBoundingClientRect()) - middle(list.getBoundingClientRect()), 0);
}

/** @param {string} name */
function selectEverywhere(name) {
  for (const row of rows) select(row, row.find((tab) => tab.name === name));
}

/** @param {Tab} tab */
function choose(tab) {
  const { name, button } = tab;
  // Tabs further up may change their height, which must not move this one from under the pointer.
  const top = button.getBoundingClientRect().top;
  selectEverywhere(name);
  // A row of a MkDocs page may have the same name twice.
  for (const row of rows) if (row.includes(tab)) select(row, tab);
  scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
  button.focus({ preventScroll: true });
  remember(name);
}

/**
 * @param {Element} panel
 * @param {string} id
 * @returns {Tab}
 */
function makeTab(panel, id) {
  const name = panel.querySelector(".block-title")?.textContent?.trim() ?? "";
  const button = Object.assign(document.createElement("button"), { type: "button", role: "tab", id, textContent: name });
  panel.id ||= `${id}:panel`;
  panel.role = "tabpanel";
  panel.setAttribute("tabindex", "0");
  panel.setAttribute("aria-labelledby", id);
  button.setAttribute("aria-controls", panel.id);
  return { name, button, panel };
}

/**
 * @param {Element} group
 * @param {number} number
 */
function makeRow(group, number) {
  const row = [...group.children].map((panel, index) => makeTab(panel, `tab:${number}:${index}`));
  const list = Object.assign(document.createElement("div"), { className: "tab-list", role: "tablist" });
  row.forEach((tab, index) => {
    list.append(tab.button);
    // Search sends this event from a word that it wants to show.
    tab.panel.addEventListener("beforematch", () => select(row, tab));
    tab.button.addEventListener("click", () => choose(tab));
    tab.button.addEventListener("keydown", (event) => {
      const step = getComputedStyle(list).direction === "rtl" ? -1 : 1;
      const goal = { ArrowRight: index + step, ArrowLeft: index - step, Home: 0, End: -1 }[event.key];
      if (goal === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(row.at(goal % row.length) ?? tab);
    });
  });
  group.prepend(list);
  select(row, row.findLast((tab) => tab.panel.matches(".selected")) ?? row[0]);
  return row;
}

/** Opens the tabs around the place that the address names. */
function reveal() {
  const target = document.querySelector(":target") ?? document.getElementById(decodeURI(location.hash.slice(1)));
  if (!target?.closest(".block-tab")) return;
  for (const row of rows) select(row, row.find((tab) => tab.panel.contains(target)));
  target.scrollIntoView();
}

const rows = [...document.querySelectorAll(".tabs:has(> .block-tab)")].map(makeRow);
chosenNames().forEach(selectEverywhere);
addEventListener("hashchange", reveal);
reveal();
