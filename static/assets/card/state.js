// A card's one state. It lives in the address, which a reload, Back, the language menu and a shared link all carry.

/**
 * @template State
 * @typedef {object} Store
 * @property {() => State} get
 * @property {(changes: Partial<State>) => void} set
 */

/**
 * Turns a state into parameters and back. The key "play" of the card "nim" is the parameter `nim-play`, and "" is `nim`.
 * @template State
 * @typedef {object} Codec
 * @property {string[]} keys
 * @property {(state: State) => Record<string, string | undefined>} write
 * @property {(texts: Record<string, string | undefined>) => State} read Throws if the texts are damaged.
 */

/**
 * @template State
 * @typedef {object} Options
 * @property {(state: State) => boolean} [isValid] Whether a state from the address is one that the card can reach.
 * @property {unknown} [basis] What the state refers to, the same in every language. A state that was made for another
 *   basis is set aside. It is the card's data by default, and `null` for a state that `isValid` can check in full.
 * @property {Codec<State>} [codec]
 */

/**
 * @template {object} State
 * @param {string} name Starts the name of each parameter.
 * @param {State} first
 * @param {(state: State) => void} draw
 * @param {Options<State>} options
 * @param {() => void} notify Tells the reader that the state in the address was set aside.
 * @returns {Store<State>}
 */
export function keep(name, first, draw, { isValid = () => true, basis, codec = plainCodec(first) }, notify) {
  const parameter = (/** @type {string} */ key) => (key ? `${name}-${key}` : name);
  const stamp = { parameter: `${name}.data`, value: basis === null ? undefined : fingerprint(basis) };
  const firstText = JSON.stringify(first);

  function restore() {
    const query = new URLSearchParams(location.search);
    if (!codec.keys.some((key) => query.has(parameter(key)))) return first;
    // An address that someone wrote by hand has no stamp.
    if (query.has(stamp.parameter) && query.get(stamp.parameter) !== stamp.value) throw new Error("The state is for other data");
    const found = codec.read(Object.fromEntries(codec.keys.map((key) => [key, query.get(parameter(key)) ?? undefined])));
    if (!isValid(found)) throw new Error("The state is not valid");
    return found;
  }

  function save() {
    const isFirst = JSON.stringify(state) === firstText;
    const texts = isFirst ? {} : codec.write(state);
    for (const key of codec.keys) unsaved.set(parameter(key), texts[key]);
    unsaved.set(stamp.parameter, isFirst ? undefined : stamp.value);
    saveSoon();
  }

  let state = first;
  try {
    state = restore();
    draw(state);
  } catch {
    state = first;
    draw(state);
    notify();
  }
  // A step back to another section of the page brings that entry's older query with it.
  addEventListener("popstate", save);
  addEventListener("pageshow", ({ persisted }) => persisted && draw(state));
  return {
    get: () => state,
    set: (changes) => {
      state = { ...state, ...changes };
      draw(state);
      save();
    },
  };
}

/**
 * A parameter for each entry that differs from the first state: a text as it is, and anything else as JSON.
 * @template {object} State
 * @param {State} first
 * @returns {Codec<State>}
 */
function plainCodec(first) {
  const defaults = structuredClone(/** @type {Record<string, unknown>} */ (first));
  /** @type {(key: string, value: unknown) => string} */
  const encode = (key, value) => (typeof defaults[key] === "string" ? String(value) : JSON.stringify(value));
  /** @type {(key: string, text: string) => unknown} */
  const decode = (key, text) => {
    const usual = defaults[key] ?? null;
    const value = typeof usual === "string" ? text : JSON.parse(text);
    if (usual !== null && kindOf(value) !== kindOf(usual)) throw new Error(`${key} has another type`);
    return value;
  };
  return {
    keys: Object.keys(defaults),
    write: (state) => {
      const texts = Object.entries(state).map(([key, value]) => /** @type {const} */ ([key, encode(key, value)]));
      return Object.fromEntries(texts.filter(([key, text]) => text !== encode(key, defaults[key])));
    },
    read: (texts) => {
      const given = Object.entries(texts).flatMap(([key, text]) => (text === undefined ? [] : [[key, decode(key, text)]]));
      return { ...first, ...Object.fromEntries(given) };
    },
  };
}

/** @param {unknown} value */
function kindOf(value) {
  if (value === null || (typeof value === "number" && !Number.isFinite(value))) return "nothing";
  return Array.isArray(value) ? "list" : typeof value;
}

/**
 * The 32-bit FNV-1a hash of a value's JSON.
 * @param {unknown} value
 */
function fingerprint(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
}

/** Safari allows 100 changes of the address in 30 seconds, and a slider makes more. Past a burst, changes are spaced. */
const RATION = { period: 30_000, burst: 40, spacing: 600 };
/** @type {Map<string, string | undefined>} The parameters to set or to remove. */
const unsaved = new Map();
/** @type {number[]} */
let savedAt = [];
let timer = 0;

function saveSoon() {
  savedAt = savedAt.filter((time) => time > performance.now() - RATION.period);
  if (savedAt.length < RATION.burst) saveNow();
  else timer ||= setTimeout(saveNow, RATION.spacing);
}

function newAddress() {
  const url = new URL(location.href);
  for (const [parameter, text] of unsaved) {
    if (text === undefined) url.searchParams.delete(parameter);
    else url.searchParams.set(parameter, text);
  }
  return url.href;
}

function saveNow() {
  clearTimeout(timer);
  timer = 0;
  const address = newAddress();
  unsaved.clear();
  if (address === location.href) return;
  savedAt.push(performance.now());
  history.replaceState(history.state, "", address);
}

// The page may be about to go, and the language menu reads the address.
addEventListener("click", ({ target }) => timer && target instanceof Element && target.closest("a") && saveNow(), { capture: true });

// A reload takes the address as it is, so a change that is still waiting is handed to the next page.
const HANDED_OVER = "proofpress-card-address";
try {
  const [from, to] = JSON.parse(sessionStorage.getItem(HANDED_OVER) ?? "[]");
  if (from === location.href) history.replaceState(history.state, "", to);
  addEventListener("pageshow", () => sessionStorage.removeItem(HANDED_OVER));
  addEventListener("pagehide", () => timer && sessionStorage.setItem(HANDED_OVER, JSON.stringify([location.href, newAddress()])));
} catch {
  // The reader has turned storage off.
}
