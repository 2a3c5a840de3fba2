// What every playable card shares: its data, its words, its state, and speaking to screen readers.

import { keep } from "./card/state.js";
import { holdingStill } from "./card/steady.js";
import { fill, formatList, formatNumber } from "./card/text.js";

/**
 * @template Data
 * @typedef {object} Card
 * @property {HTMLElement} root
 * @property {Data} data What the solver exported, or the `data` of a site's own card.
 * @property {any} shown For a site's own card, `data` with each value as the page prints it.
 * @property {(key: string, values?: Record<string, number | string>) => string} say
 *   A word of `ui.toml`, from the section `[SOLVER.card]` or `[card]`, by its last key.
 * @property {(value: number) => string} number
 * @property {(items: string[], conjunction?: import("./card/text.js").Conjunction) => string} list
 * @property {(text: string) => void} announce Tells a screen reader what changed.
 * @property {<State extends object>(
 *   first: State, draw: (state: State) => void, options?: import("./card/state.js").Options<State>
 * ) => import("./card/state.js").Store<State>} state
 *   Keeps all that the reader has chosen, as one plain object, in the address, and draws it now and after each change.
 */

/**
 * Starts each card of a solver, or each of a site's own cards of this name. Its controls are `disabled` in the HTML, and the script enables them.
 * @template Data
 * @param {string} solver
 * @param {(card: Card<Data>) => void} start
 */
export function mount(solver, start) {
  for (const root of all(document, `[data-card][data-solver="${CSS.escape(solver)}"]`, HTMLElement)) {
    try {
      start(cardAt(root));
      root.dataset.ready = "";
      // A browser would put back what a control held before Back, whatever the state says.
      for (const control of root.querySelectorAll("input, select, textarea")) control.setAttribute("autocomplete", "off");
    } catch (error) {
      // This card shows its notice, and the next one still starts.
      reportError(error);
    }
  }
}

/**
 * @param {HTMLElement} root
 * @returns {Card<any>}
 */
function cardAt(root) {
  /** @type {{ data: unknown, shown: unknown, words: Record<string, import("./card/text.js").Part[]>, samples: import("./card/text.js").Samples }} */
  const { data, shown, words, samples } = JSON.parse(one(root, "script[data-card-data]", HTMLScriptElement).text);
  const language = root.closest("[lang]")?.getAttribute("lang") ?? "en";
  const voice = one(root, "[data-card-voice]", HTMLElement);
  const number = (/** @type {number} */ value) => formatNumber(value, samples);
  /** @type {Card<unknown>["say"]} */
  const say = (key, values = {}) => (words[key] ?? [key]).map((part) => fill(part, values, number)).join("");
  const notice = Object.assign(document.createElement("p"), { className: "card-notice", textContent: say("bad_link") });
  return {
    root,
    data,
    shown,
    number,
    say,
    state: (first, draw, options) => {
      const { get, set } = keep(nameInAddress(root), first, draw, { basis: data, ...options }, () => root.prepend(notice));
      const change = (/** @type {Parameters<typeof set>[0]} */ changes) => {
        set(changes);
        notice.remove();
      };
      return { get, set: holdingStill(root, change) };
    },
    list: (items, conjunction = "and") => formatList(items, conjunction, language, samples),
    // A new node is spoken even when its text repeats the last one.
    announce: (text) => voice.replaceChildren(Object.assign(document.createElement("span"), { textContent: text })),
  };
}

/**
 * A card's name, with a number from its second showing on a page, as in "nim.2".
 * @param {HTMLElement} root
 */
function nameInAddress(root) {
  const name = root.dataset.card ?? "";
  const place = all(document, `[data-card="${CSS.escape(name)}"]`, HTMLElement).indexOf(root);
  return place === 0 ? name : `${name}.${place + 1}`;
}

/**
 * Whether a value from the address is a whole number from 0 to `last`.
 * @param {unknown} value
 * @param {number} last
 */
export function isUpTo(value, last) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= last;
}

/**
 * The element that the card's template must have.
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function one(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The template has no ${selector}`);
}

/**
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind[]}
 */
export function all(parent, selector, kind) {
  return [...parent.querySelectorAll(selector)].flatMap((element) => (element instanceof kind ? [element] : []));
}

/**
 * Unlike `disabled`, this keeps the keyboard's focus on a button that has just run out of use.
 * @param {HTMLButtonElement} button
 * @param {boolean} available
 */
export function offer(button, available) {
  button.disabled = false;
  button.setAttribute("aria-disabled", String(!available));
}

/**
 * Runs `action` on a press, unless `offer` has made the button unavailable.
 * @param {HTMLButtonElement} button
 * @param {() => void} action
 */
export function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}
