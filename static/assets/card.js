// What every playable card shares: its data, its words, and speaking to screen readers.

/** @typedef {string | { name: string, rules?: string, forms?: Record<string, string>, zero?: string }} Part */

/**
 * @template Data
 * @typedef {object} Card
 * @property {HTMLElement} root
 * @property {Data} data What the solver exported, or the `data` of a site's own card.
 * @property {any} shown For a site's own card, `data` with each value as the page prints it.
 * @property {(key: string, values?: Record<string, number | string>) => string} say
 *   A word of `ui.toml`, from the section `[SOLVER.card]` or `[card]`, by its last key.
 * @property {(value: number) => string} number
 * @property {(items: string[]) => string} list
 * @property {(text: string) => void} announce Tells a screen reader what changed.
 * @property {<State extends object>(first: State, draw: (state: State) => void) => Store<State>} state
 *   Keeps all that the reader has chosen, as one plain object, and draws it now and after each change.
 */

/**
 * @template State
 * @typedef {object} Store
 * @property {() => State} get
 * @property {(changes: Partial<State>) => void} set
 */

/**
 * Starts each card of a solver, or each of a site's own cards of this name. Its controls are `disabled` in the HTML, and the script enables them.
 * @template Data
 * @param {string} solver
 * @param {(card: Card<Data>) => void} start
 */
export function mount(solver, start) {
  for (const root of all(document, `[data-card][data-solver="${CSS.escape(solver)}"]`, HTMLElement)) {
    /** @type {{ data: Data, shown: unknown, words: Record<string, Part[]> }} */
    const { data, shown, words } = JSON.parse(one(root, "script[data-card-data]", HTMLScriptElement).text);
    const language = root.closest("[lang]")?.getAttribute("lang") ?? "en";
    const number = new Intl.NumberFormat(language).format;
    const voice = one(root, "[data-card-voice]", HTMLElement);
    start({
      root,
      data,
      shown,
      state: store,
      number,
      say: (key, values = {}) => (words[key] ?? [key]).map((part) => fill(part, values, number)).join(""),
      list: (items) => new Intl.ListFormat(language).format(items),
      // A new node is spoken even when its text repeats the last one.
      announce: (text) => voice.replaceChildren(Object.assign(document.createElement("span"), { textContent: text })),
    });
    root.dataset.ready = "";
  }
}

/**
 * @template {object} State
 * @param {State} first
 * @param {(state: State) => void} draw
 * @returns {Store<State>}
 */
function store(first, draw) {
  let state = first;
  draw(state);
  return {
    get: () => state,
    set: (changes) => {
      state = { ...state, ...changes };
      draw(state);
    },
  };
}

/**
 * @param {Part} part
 * @param {Record<string, number | string>} values
 * @param {(value: number) => string} number
 * @returns {string}
 */
function fill(part, values, number) {
  if (typeof part === "string") return part;
  const value = values[part.name] ?? "";
  if (typeof value === "string") return value;
  if (part.zero && value === 0) return part.zero.replaceAll("#", number(value));
  if (!part.forms) return number(value);
  const form = part.forms[new Intl.PluralRules(part.rules).select(value)] ?? Object.values(part.forms).at(-1);
  return (form ?? "#").replaceAll("#", number(value));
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
