// The knapsack card: load crates by hand, then open the solver's table and trace it backwards.

import { all, isUpTo, mount, offer, one, onPress } from "../card.js";
import { reserveRoom } from "../card/steady.js";

/**
 * @typedef {object} Data
 * @property {number} capacity
 * @property {number[]} weights
 * @property {number[]} values
 * @property {number} greedy The value of greedy's load.
 * @property {number} optimal
 * @property {number[][]} cells By row and room. Row 0 has no crates.
 * @property {boolean[][]} takes By crate, from 0, and room: whether the cell takes its crate.
 * @property {{ row: number, room: number, taken: boolean }[]} trace From the last cell upwards.
 */
/** @typedef {import("../card.js").Card<Data>} Card */

/**
 * @typedef {object} State
 * @property {number[]} load The crates aboard, from 0, in the order of loading.
 * @property {number} row Of the open cell.
 * @property {number} room
 * @property {number} traced How many steps of the trace have been made.
 * @property {boolean} best Whether the reader has asked for the best load.
 * @property {boolean} table Whether they have asked for the table.
 */
/** @typedef {import("../card/state.js").Store<State>} Store */

/** @type {(amounts: number[], load: number[]) => number} */
const total = (amounts, load) => load.reduce((sum, item) => sum + (amounts[item] ?? 0), 0);
/** @type {(root: HTMLElement) => HTMLElement[][]} */
const cellsOf = (root) => all(root, "tbody tr", HTMLElement).map((row) => all(row, "td", HTMLElement));

mount("knapsack", (/** @type {Card} */ card) => {
  const { root, data } = card;
  const folds = /** @type {const} */ (["best", "table"]).flatMap((name) =>
    all(root, `[data-fold="${name}"]`, HTMLDetailsElement).map((fold) => ({ name, fold })),
  );
  /** @param {State} state */
  function draw(state) {
    for (const { name, fold } of folds) fold.open = state[name];
    drawLoad(card, state);
    drawTrace(card, state);
    drawOpenCell(card, state);
  }
  /** @type {State} */
  const first = { load: [], row: data.weights.length, room: data.capacity, traced: 0, best: false, table: false };
  const store = card.state(first, draw, { isValid: (state) => isValid(state, data) });
  for (const { name, fold } of folds) {
    fold.addEventListener("toggle", () => fold.open !== store.get()[name] && store.set({ [name]: fold.open }));
  }
  startLoading(card, store);
  startTable(card, store);
  startTracing(card, store);
});

/**
 * @param {State} state
 * @param {Data} data
 */
function isValid({ load, row, room, traced }, { weights, capacity, trace }) {
  const isLoad = load.every((item) => isUpTo(item, weights.length - 1)) && new Set(load).size === load.length;
  return isLoad && total(weights, load) <= capacity && isUpTo(row, weights.length) && isUpTo(room, capacity) && isUpTo(traced, trace.length);
}

/**
 * @param {Card} card
 * @param {State} state
 */
function drawLoad({ root, data, say, number }, { load }) {
  const hold = one(root, '[data-hold="yours"]', HTMLElement);
  const [mass, value] = [total(data.weights, load), total(data.values, load)];
  all(root, "[data-crate]", HTMLButtonElement).forEach((button, item) => {
    button.disabled = false;
    button.setAttribute("aria-pressed", String(load.includes(item)));
    button.classList.toggle("no-room", !load.includes(item) && total(data.weights, [...load, item]) > data.capacity);
  });
  const percent = (/** @type {number[]} */ items) => (100 * total(data.weights, items)) / Math.max(data.capacity, 1);
  const crates = load.map((item, place) => crateShape(number(item + 1), percent(load.slice(0, place)), percent([item])));
  one(hold, "svg", SVGElement).replaceChildren(...crates);
  one(hold, "[data-mass]", HTMLElement).textContent = say("mass_used", { mass, limit: data.capacity });
  one(hold, "[data-value]", HTMLElement).textContent = number(value);
  one(root, "[data-verdict]", HTMLElement).textContent = say(verdict(value, data), { value, greedy: data.greedy });
  offer(one(root, "[data-unload]", HTMLButtonElement), load.length > 0);
}

/**
 * @param {Card} card
 * @param {Store} store
 */
function startLoading({ root, data, say, announce }, store) {
  const status = one(root, "[data-verdict]", HTMLElement);
  const largest = { value: data.optimal, greedy: data.greedy, crate: data.weights.length, mass: Math.max(...data.weights), room: data.capacity };
  reserveRoom(status, ["below_greedy", "as_greedy", "above_greedy", "best", "no_room"].map((key) => say(key, largest)));

  /** @param {number[]} load */
  function setLoad(load) {
    store.set({ load });
    announce(`${status.textContent} (${say("mass_used", { mass: total(data.weights, load), limit: data.capacity })})`);
  }

  all(root, "[data-crate]", HTMLButtonElement).forEach((button, item) => {
    onPress(button, () => {
      const { load } = store.get();
      const [mass, room] = [data.weights[item] ?? 0, data.capacity - total(data.weights, load)];
      if (load.includes(item)) return setLoad(load.filter((other) => other !== item));
      if (mass <= room) return setLoad([...load, item]);
      status.textContent = say("no_room", { crate: item + 1, mass, room });
      announce(status.textContent);
    });
  });
  onPress(one(root, "[data-unload]", HTMLButtonElement), () => setLoad([]));
}

/**
 * @param {number} value
 * @param {Data} data
 */
function verdict(value, { greedy, optimal }) {
  if (value === optimal) return "best";
  if (value === greedy) return "as_greedy";
  return value > greedy ? "above_greedy" : "below_greedy";
}

/**
 * A crate in a hold, as the template draws it. Lengths are in percent.
 * @param {string} label
 * @param {number} start
 * @param {number} width
 */
function crateShape(label, start, width) {
  const shape = (/** @type {string} */ name, /** @type {Record<string, string>} */ attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const [group, text] = [shape("g", {}), shape("text", { x: `${start + width / 2}%`, y: "21" })];
  text.textContent = label;
  group.append(shape("rect", { x: `${start}%`, width: `${width}%`, height: "32", rx: "5" }), text);
  return group;
}

/**
 * Marks the open cell and the two that it came from, and explains it.
 * @param {Card} card
 * @param {State} state
 */
function drawOpenCell({ root, data, say }, { row, room }) {
  const leave = one(root, '[data-choice="leave"]', HTMLElement);
  const take = one(root, '[data-choice="take"]', HTMLElement);
  const valueAt = (/** @type {number} */ row, /** @type {number} */ room) => data.cells[row]?.[room] ?? 0;
  const left = room - (data.weights[row - 1] ?? 0);
  cellsOf(root).forEach((line, atRow) =>
    line.forEach((cell, atRoom) => {
      const isOpen = atRow === row && atRoom === room;
      cell.tabIndex = isOpen ? 0 : -1;
      cell.setAttribute("aria-selected", String(isOpen));
      cell.classList.toggle("open", isOpen);
      cell.classList.toggle("leave", atRow === row - 1 && atRoom === room);
      cell.classList.toggle("take", atRow === row - 1 && atRoom === left);
    }),
  );
  one(root, "[data-cell]", HTMLElement).textContent = row === 0 ? say("top_row") : say("cell", { row, limit: room, value: valueAt(row, room) });
  const [rest, value] = [valueAt(row - 1, left), data.values[row - 1] ?? 0];
  const taking = say(left < 0 ? "too_heavy" : "take", { crate: row, rest, value, sum: rest + value });
  leave.textContent = row === 0 ? "" : say("leave", { crate: row, value: valueAt(row - 1, room) });
  take.textContent = row === 0 ? "" : taking;
  const takes = data.takes[row - 1]?.[room];
  leave.classList.toggle("chosen", takes === false);
  take.classList.toggle("chosen", takes === true);

  // In a table that is wider than the card, the row headings cover the left edge.
  const scroller = one(root, ".scroll", HTMLElement);
  const cell = one(root, "td.open", HTMLElement).getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  const headings = one(root, "tbody th", HTMLElement).getBoundingClientRect();
  if (cell.left < headings.right || cell.right > view.right) scroller.scrollLeft += cell.left - view.left - view.width / 2;
}

/**
 * Makes the table a grid with one tab stop, whose open cell follows the pointer's press and the arrow keys.
 * @param {Card} card
 * @param {Store} store
 */
function startTable({ root, data, announce }, store) {
  const cells = cellsOf(root);
  const lastRow = cells.length - 1;

  /**
   * @param {number} row
   * @param {number} room
   */
  function visit(row, room) {
    const cell = cells[row]?.[room];
    if (!cell) return;
    const now = store.get();
    // The trace and its sentence are about the cell that it has reached, so another cell ends it.
    store.set({ row, room, traced: row === now.row && room === now.room ? now.traced : 0 });
    cell.focus();
    announce(all(root, ".knapsack-origin p", HTMLElement).map((line) => line.textContent).join("\n"));
  }

  cells.forEach((line, row) =>
    line.forEach((cell, room) => {
      cell.addEventListener("click", () => visit(row, room));
      cell.addEventListener("keydown", (event) => {
        /** @type {Record<string, [number, number]>} */
        const targets = {
          ArrowUp: [row - 1, room],
          ArrowDown: [row + 1, room],
          ArrowLeft: [row, room - 1],
          ArrowRight: [row, room + 1],
          Home: [event.ctrlKey ? 0 : row, 0],
          End: [event.ctrlKey ? lastRow : row, data.capacity],
          Enter: [row, room],
          " ": [row, room],
        };
        const target = targets[event.key];
        if (!target || event.altKey || event.metaKey) return;
        event.preventDefault();
        visit(...target);
      });
    }),
  );
  one(root, "table", HTMLTableElement).setAttribute("role", "grid");
  // The cells now take the focus, and scroll the table as they do.
  one(root, ".scroll", HTMLElement).removeAttribute("tabindex");
}

/**
 * @param {Card} card
 * @param {number} traced
 */
function describeTrace({ data, say, number, list }, traced) {
  const step = data.trace[traced - 1];
  if (!step) return say("trace_help");
  const room = step.room - (data.weights[step.row - 1] ?? 0);
  const said = say(step.taken ? "traced_take" : "traced_leave", { crate: step.row, room });
  if (traced < data.trace.length) return said;
  const taken = data.trace.filter(({ taken }) => taken).map(({ row }) => number(row));
  return `${said} ${say("traced_all", { crates: list(taken.reverse()) || "–" })}`;
}

/**
 * @param {Card} card
 * @param {State} state
 */
function drawTrace(card, { traced }) {
  const { root, data } = card;
  const cells = cellsOf(root);
  data.trace.forEach(({ row, room, taken }, index) => {
    cells[row]?.[room]?.classList.toggle("traced", index < traced);
    cells[row]?.[room]?.parentElement?.classList.toggle(taken ? "taken" : "left", index < traced);
  });
  one(root, "[data-traced]", HTMLElement).textContent = describeTrace(card, traced);
  offer(one(root, "[data-trace]", HTMLButtonElement), traced < data.trace.length);
  offer(one(root, "[data-undo]", HTMLButtonElement), traced > 0);
}

/**
 * @param {Card} card
 * @param {Store} store
 */
function startTracing(card, store) {
  /** @param {number} by */
  function move(by) {
    const traced = store.get().traced + by;
    const { row, room } = card.data.trace[Math.max(traced - 1, 0)] ?? { row: 0, room: 0 };
    store.set({ traced, row, room });
    card.announce(describeTrace(card, traced));
  }

  onPress(one(card.root, "[data-trace]", HTMLButtonElement), () => move(1));
  onPress(one(card.root, "[data-undo]", HTMLButtonElement), () => move(-1));
}
