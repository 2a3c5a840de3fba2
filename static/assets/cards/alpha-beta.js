// Replays the solver's searches on the tree of blocks, forwards and backwards.

import { all, isUpTo, mount, offer, onPress, one } from "../card.js";

/**
 * @typedef {{ node: number, state: string, block?: [label: string, height: number] }} Change
 *
 * @typedef {object} Frame One step, as `Frame` in src/solvers/alpha_beta/card.rs.
 * @property {string} say
 * @property {string} player
 * @property {string} value
 * @property {string} alpha
 * @property {string} beta
 * @property {number} count
 * @property {number} examined
 * @property {number} at
 * @property {Change[]} changes
 *
 * @typedef {{ parents: (number | null)[], frames: Record<string, Frame[]> }} Order
 * @typedef {{ method: string, order: number, step: number }} State
 */

mount("alpha-beta", start);

/** @param {import("../card.js").Card<{ orders: Order[] }>} card */
function start({ root, data, say, number, announce, state }) {
  const trees = all(root, ".ab-tree", HTMLElement).map((element) => ({ element, paint: painter(element) }));
  const slider = one(root, "input[type=range]", HTMLInputElement);
  const methods = all(root, "[data-method]", HTMLInputElement);
  const orders = all(root, "[data-order]", HTMLInputElement);
  const write = (/** @type {string} */ selector, /** @type {string} */ text) => {
    one(root, selector, HTMLElement).textContent = text;
  };
  const framesOf = (/** @type {State} */ { order, method }) => data.orders[order]?.frames[method] ?? [];
  const lastStep = (/** @type {State} */ state) => framesOf(state).length - 1;

  /** @type {Record<string, (state: State) => number>} The step that each button leads to. */
  const targets = { first: () => 0, back: ({ step }) => step - 1, forward: ({ step }) => step + 1, last: lastStep };
  const buttons = Object.entries(targets).map(([name, target]) => ({
    button: one(root, `[data-go=${name}]`, HTMLButtonElement),
    target,
  }));

  /** @param {State} state */
  function describe(state) {
    const frame = framesOf(state)[state.step];
    if (!frame) throw new Error(`The card has no step ${state.step}`);
    const { player, value, alpha, beta, count, examined } = frame;
    return {
      frame,
      sentence: say(frame.say, { player, value, alpha, beta, count, examined }),
      prunes: state.method === "alpha-beta",
      isUnderWay: state.step > 0 && state.step < lastStep(state),
    };
  }

  /** @param {State} state */
  function draw(state) {
    const { method, order, step } = state;
    const { frame, sentence, prunes, isUnderWay } = describe(state);
    const last = lastStep(state);
    const path = isUnderWay ? pathUp(frame.at, data.orders[order]?.parents ?? []) : [];
    trees.forEach(({ element, paint }, index) => {
      element.hidden = index !== order;
      if (element.hidden) paint([], []);
      else paint(framesOf(state).slice(0, step + 1), path);
    });
    follow(one(root, ".ab-board .scroll", HTMLElement));

    write(".ab .status", sentence);
    write("[data-show=alpha]", prunes ? frame.alpha : "–");
    write("[data-show=beta]", prunes ? frame.beta : "–");
    write("[data-show=examined]", number(frame.examined));
    one(root, ".ab", HTMLElement).toggleAttribute("data-cut", frame.count > 0);

    for (const radio of methods) radio.checked = radio.value === method;
    for (const radio of orders) radio.checked = Number(radio.value) === order;
    slider.max = String(last);
    slider.value = String(step);
    slider.setAttribute("aria-valuetext", say("position", { step, steps: last }));
    for (const { button, target } of buttons) offer(button, target(state) !== step && isUpTo(target(state), last));
  }

  const store = state({ method: "alpha-beta", order: 0, step: 0 }, draw, {
    isValid: (state) => isUpTo(state.step, lastStep(state)),
    // A block's label is in the page's language, and its height is not.
    basis: data.orders.map(({ parents, frames }) => [parents, frames.minimax?.map(({ changes }) => changes.map(({ block }) => block?.[1]))]),
  });

  /** @param {Partial<State>} changes */
  function change(changes) {
    store.set(changes);
    const { frame, sentence, prunes, isUnderWay } = describe(store.get());
    announce(prunes && isUnderWay ? `${sentence} α = ${frame.alpha}; β = ${frame.beta}.` : sentence);
  }

  /**
   * A finished search stays finished, so that the switches compare results. Any other starts over.
   * @param {Partial<State>} changes
   */
  function switchTo(changes) {
    const now = store.get();
    change({ ...changes, step: now.step === lastStep(now) ? lastStep({ ...now, ...changes }) : 0 });
  }

  for (const { button, target } of buttons) onPress(button, () => change({ step: target(store.get()) }));
  slider.addEventListener("input", () => change({ step: slider.valueAsNumber }));
  for (const radio of methods) radio.addEventListener("change", () => switchTo({ method: radio.value }));
  for (const radio of orders) radio.addEventListener("change", () => switchTo({ order: Number(radio.value) }));
  for (const input of all(root, "input", HTMLInputElement)) input.disabled = false;
}

/**
 * Scrolls a tree that is wider than the card sideways, to the node that the search is looking at.
 * @param {HTMLElement} board
 */
function follow(board) {
  const node = board.querySelector(".ab-tree:not([hidden]) [data-current] rect")?.getBoundingClientRect();
  const view = board.getBoundingClientRect();
  if (node && (node.left < view.left || node.right > view.right)) board.scrollLeft += node.left - view.left - view.width / 2;
}

/**
 * @param {number | null | undefined} node
 * @param {(number | null)[]} parents
 * @returns {number[]} The node and its ancestors.
 */
function pathUp(node, parents) {
  return typeof node === "number" ? [node, ...pathUp(parents[node], parents)] : [];
}

/**
 * Remembers a drawing's first state, so that any step can be painted from it.
 * @param {HTMLElement} tree
 * @returns {(frames: Frame[], path: number[]) => void}
 */
function painter(tree) {
  const blocks = all(tree, "[data-node]", SVGGElement).map((group) => {
    const rect = one(group, "rect", SVGRectElement);
    const text = one(group, "text", SVGTextElement);
    const height = Number(rect.getAttribute("height"));
    /** @type {[string, number]} */
    const first = [text.textContent ?? "", height];
    return { node: Number(group.dataset.node), group, rect, text, first, foot: Number(rect.getAttribute("y")) + height };
  });
  return (frames, path) => {
    const changes = frames.flatMap((frame) => frame.changes);
    for (const { node, group, rect, text, first, foot } of blocks) {
      const latest = changes.filter((change) => change.node === node).at(-1);
      const [label, height] = latest?.block ?? first;
      group.dataset.state = latest?.state ?? "waiting";
      group.toggleAttribute("data-path", path.includes(node));
      group.toggleAttribute("data-current", path[0] === node);
      text.textContent = label;
      rect.setAttribute("y", String(foot - height));
      rect.setAttribute("height", String(height));
    }
  };
}
