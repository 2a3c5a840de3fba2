// Steps through the merges that the solver exported, and traces a symbol's bits.

import { all, isUpTo, mount, offer, one, onPress } from "../card.js";
import { reserveRoom } from "../card/steady.js";

/**
 * @typedef {object} Step
 * @property {[number, number][]} places Of the nodes made so far.
 * @property {number} height
 * @property {number[]} next The nodes that the next merge takes.
 * @property {string[]} bits Each symbol's code word so far.
 * @property {string} status
 * @property {string} description
 */
/** @typedef {{ width: number, steps: Step[], symbols: { name: string, path: number[] }[] }} Source */
/** @typedef {{ source: number, merges: number, symbol: number | null }} State */

/** Room beside the centre of a node, in the units of the drawing. */
const MARGIN = 24;

const heightOf = (/** @type {Source} */ { steps }) => Math.max(...steps.map(({ height }) => height));

/**
 * @param {HTMLElement} board
 * @param {Source} source
 * @param {Step} step
 * @param {number[]} path The nodes to mark, from a symbol up to the root.
 */
function drawForest(board, source, step, path) {
  const forest = one(board, "svg", SVGSVGElement);
  // The drawing has room for the finished tree from the start, so that the buttons under it stay put.
  forest.setAttribute("viewBox", `0 0 ${source.width} ${heightOf(source)}`);
  forest.setAttribute("aria-label", step.description);
  for (const group of all(forest, "[data-node]", SVGGElement)) {
    const node = Number(group.dataset.node);
    // A node that is still to be made waits where it will appear.
    const [x, y] = step.places[node] ?? source.steps.find(({ places }) => node < places.length)?.places[node] ?? [0, 0];
    group.style.transform = `translate(${x}px, ${y}px)`;
    group.classList.toggle("unmade", node >= step.places.length);
    group.classList.toggle("next", step.next.includes(node));
    group.classList.toggle("traced", path.includes(node));
  }
  for (const branch of all(forest, "[data-branch]", SVGGElement)) {
    branch.classList.toggle("traced", path.includes(Number(branch.dataset.branch)));
  }
}

/**
 * Brings some nodes of a tree that is wider than the card into view, and shrinks the tree if they need it.
 * @param {HTMLElement} board
 * @param {Source} source
 * @param {Step} step
 * @param {number[]} nodes
 */
function reveal(board, source, step, nodes) {
  const scroller = board.querySelector(".scroll");
  if (!scroller) return;
  const forest = one(scroller, "svg", SVGSVGElement);
  const centres = nodes.flatMap((node) => step.places[node]?.[0] ?? []);
  const [left, right] = [Math.min(...centres) - MARGIN, Math.max(...centres) + MARGIN];
  const scale = Math.min(1, scroller.clientWidth / (right - left));
  forest.setAttribute("width", String(source.width * scale));
  forest.style.marginBottom = `${heightOf(source) * (1 - scale)}px`;
  scroller.scrollLeft = (scale * (left + right) - scroller.clientWidth) / 2;
}

/** @param {import("../card.js").Card<{ sources: Source[] }>} card */
function start({ root, data, say, announce, state }) {
  const menu = one(root, "select", HTMLSelectElement);
  const status = one(root, ".huffman .status", HTMLElement);
  const boards = all(root, ".huffman-board", HTMLElement);
  const lastStep = (/** @type {State} */ { source }) => (data.sources[source]?.steps.length ?? 0) - 1;

  /** @type {Record<string, (state: State) => number>} The number of merges that each button leads to. */
  const targets = { merge: ({ merges }) => merges + 1, back: ({ merges }) => merges - 1, jump: lastStep, restart: () => 0 };
  const buttons = Object.entries(targets).flatMap(([action, target]) =>
    all(root, `[data-action="${action}"]`, HTMLButtonElement).map((button) => ({ button, target })),
  );

  /** @param {State} state */
  function describe(state) {
    const source = data.sources[state.source];
    const step = source?.steps[state.merges];
    if (!source || !step) throw new Error("The card has no such step");
    const finished = state.merges === lastStep(state);
    const symbol = source.symbols[state.symbol ?? -1];
    const bits = step.bits[state.symbol ?? -1] ?? "";
    const key = finished ? "all_bits" : bits ? "some_bits" : "no_bits";
    const trace = symbol ? say(key, { symbol: symbol.name, bits, path: [...bits].join("\u00a0→ ") }) : "";
    return { source, step, finished, path: symbol?.path, trace };
  }

  /** @param {State} state */
  function draw(state) {
    const { source, step, finished, path, trace } = describe(state);
    const board = boards[state.source];
    if (!board) throw new Error("The template does not match the card's data");
    menu.selectedIndex = state.source;
    for (const other of boards) other.hidden = other !== board;
    drawForest(board, source, step, path ?? []);
    reveal(board, source, step, path ?? (finished ? [step.places.length - 1] : step.next));
    for (const choice of all(board, "[data-symbol]", HTMLButtonElement)) {
      const index = Number(choice.dataset.symbol);
      choice.disabled = false;
      choice.setAttribute("aria-pressed", String(index === state.symbol));
      one(choice, "samp", HTMLElement).textContent = step.bits[index] ?? "";
    }
    board.classList.toggle("finished", finished);
    one(board, ".huffman-trace", HTMLElement).textContent = trace;
    status.textContent = step.status;
    for (const { button, target } of buttons) offer(button, target(state) !== state.merges && isUpTo(target(state), lastStep(state)));
  }

  const store = state(/** @type {State} */ ({ source: 0, merges: 0, symbol: null }), draw, {
    // There is a step for each symbol.
    isValid: (state) => isUpTo(state.merges, lastStep(state)) && (state.symbol === null || isUpTo(state.symbol, lastStep(state))),
    basis: data.sources.map(({ symbols, steps }) => [symbols.map(({ path }) => path), steps.at(-1)?.bits]),
  });

  /** @param {Partial<State>} changes */
  function goTo(changes) {
    store.set(changes);
    const { step, finished, trace } = describe(store.get());
    announce(`${step.status} ${finished ? "" : step.description} ${trace}`.trim());
  }

  for (const { button, target } of buttons) onPress(button, () => goTo({ merges: target(store.get()) }));
  menu.addEventListener("change", () => goTo({ source: menu.selectedIndex, merges: 0, symbol: null }));
  // A leaf of the drawing is a shortcut to its symbol's button.
  for (const choice of all(root, "[data-symbol], .leaf", Element)) {
    const index = Number(choice.getAttribute("data-symbol") ?? choice.getAttribute("data-node"));
    choice.addEventListener("click", () => {
      store.set({ symbol: store.get().symbol === index ? null : index });
      announce(describe(store.get()).trace);
    });
  }
  reserveRoom(status, data.sources.flatMap(({ steps }) => steps.map((step) => step.status)));
  menu.disabled = false;
}

mount("huffman", start);
