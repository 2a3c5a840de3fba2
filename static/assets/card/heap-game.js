// What every game with heaps shares: turns, history, undo, the opponent, the result, hints and announcements.
// A card brings its rules and its drawing.
//
// A change of game or opponent holds from the next move, and a finished game keeps its result and its rules. A change
// of heaps, or of who starts, begins a new game. Until the reader moves in it, Undo brings the earlier one back.
//
// Its template has `[data-undo]`, `[data-restart]` and, in a `.status`, `[data-turn]`. It may have
// `[data-shuffle]`, `[data-show-hint]`, radios in `[data-choice]`, a `select` for each heap in `[data-sizes]`, and an
// element for each key of `Sentences`.
// Its words are `goal_PLAY`, `turn_PLAYER`, `wins_PLAYER`, `won`, `lost`, `hint` and `no_hint`.

import { all, offer, one, onPress } from "../card.js";
import { reserveRoom } from "./steady.js";
import { writeUnbroken } from "./text.js";

/** @typedef {number[]} Heaps */
/** @typedef {import("../card.js").Card<unknown>} Card */
/** @typedef {{ by: string, heaps: Heaps }} Move Who moved ("you", "computer" or "friend"), and what they left. */
/** @typedef {Record<"last" | "turn" | "verdict" | "hint" | "note", string>} Sentences In the order of reading aloud. */

/**
 * @typedef {object} Rules
 * @property {Heaps} deal
 * @property {string[]} [plays] "normal", "misere" or both, with the default first.
 * @property {(heaps: Heaps) => boolean} canDeal Whether the card can play from these heaps.
 * @property {(heaps: Heaps) => Heaps[]} options The positions one move away, in the computer's order of preference.
 * @property {(heaps: Heaps, play: string) => boolean} isLost For the player to move.
 * @property {(heaps: Heaps) => Heaps} stall The computer's move where it cannot win.
 * @property {(deal: Heaps) => Heaps} shuffle
 */

/**
 * @typedef {object} View
 * @property {(game: Game) => void} draw Draws the board, and enables only what can be pressed.
 * @property {(before: Heaps, move: Move) => string} describeMove
 * @property {(heaps: Heaps) => string} [name] How to write a position, if not as all its heaps.
 * @property {(game: Game) => string} [note] A remark on a game that is still going.
 * @property {(gone: HTMLButtonElement) => HTMLElement | undefined} [focusNear] Takes the focus from a button that `draw` disabled.
 */

/**
 * @typedef {object} State
 * @property {Heaps} deal
 * @property {Move[]} moves
 * @property {string} play
 * @property {string} against
 * @property {string} first
 * @property {boolean} hints
 * @property {{ play: string, against: string } | null} ended The choices under which the game ended. They fix its result.
 * @property {State | null} earlier The game that this one replaced. Undo brings it back, until the reader has moved in this one.
 */

const CHOICE_NAMES = /** @type {const} */ (["play", "against", "first"]);
const PLAYERS = ["you", "computer", "friend"];
/** Milliseconds in which to see what your move did. */
const PAUSE = 900;

/** @type {(rules: Rules) => Record<typeof CHOICE_NAMES[number], string[]>} The first of each is the default. */
const choicesOf = ({ plays = ["normal", "misere"] }) => ({ play: plays, against: ["computer", "friend"], first: ["you", "opponent"] });

/** All that follows from a state. */
export class Game {
  /**
   * @param {Rules} rules
   * @param {State} state
   */
  constructor(rules, state) {
    const positions = [state.deal, ...state.moves.map((move) => move.heaps)];
    const { play, against } = state.ended ?? state;
    this.rules = rules;
    this.state = state;
    this.play = play;
    this.against = against;
    this.deal = state.deal;
    this.heaps = positions.at(-1) ?? state.deal;
    /** The heaps before the last move, if there was one. */
    this.before = positions.at(-2);
    this.options = rules.options(this.heaps);
    this.isOver = this.options.length === 0;
    this.isLost = rules.isLost(this.heaps, play);
    this.winning = this.options.filter((heaps) => rules.isLost(heaps, play));
    /** The winning options, if the reader has asked for them. */
    this.hints = state.hints ? this.winning : [];
  }

  /** Who moves once `made` moves have been made. */
  player(made = this.state.moves.length) {
    return (made % 2 === 0) === (this.state.first === "you") ? "you" : this.against;
  }

  /** @param {Heaps} heaps */
  canReach(heaps) {
    return this.options.some((option) => `${option}` === `${heaps}`);
  }
}

/**
 * The index of the last move that a person made, or -1.
 * @param {State} state
 */
const lastToUndo = ({ moves }) => moves.map(({ by }) => by !== "computer").lastIndexOf(true);

/**
 * @param {Rules} rules
 * @param {Record<string, string | undefined>} texts
 * @returns {State} The default stands in for a choice that is absent or unknown.
 */
function readState(rules, texts) {
  const choices = choicesOf(rules);
  /** @type {(name: keyof typeof choices, text: string | undefined) => string} */
  const choose = (name, text) => choices[name].find((value) => value === text) ?? choices[name][0] ?? "";
  const readHeaps = (/** @type {string} */ text) => {
    if (!/^\d+(-\d+)*$/.test(text)) throw new Error("These are not heaps");
    return text.split("-").map(Number);
  };
  const readMove = (/** @type {string} */ text) => ({
    by: PLAYERS.find((player) => player[0] === text[0]) ?? "",
    heaps: text.length > 1 ? readHeaps(text.slice(1)) : [],
  });
  const [play = "", against = ""] = texts.ended?.split("-") ?? [];
  return {
    deal: texts[""] === undefined ? rules.deal : readHeaps(texts[""]),
    moves: texts.moves?.split("_").map(readMove) ?? [],
    play: choose("play", texts.play),
    against: choose("against", texts.against),
    first: choose("first", texts.first),
    hints: texts.hints === "on",
    ended: texts.ended === undefined ? null : { play, against },
    earlier: texts.earlier === undefined ? null : readState(rules, Object.fromEntries(new URLSearchParams(texts.earlier))),
  };
}

/**
 * As in `?nim=7-5-3&nim-moves=y6-5-3_c5-5-3&nim-play=misere`.
 * @param {Rules} rules
 * @param {State} state
 * @returns {Record<string, string | undefined>}
 */
function writeState(rules, state) {
  const earlier = Object.entries(state.earlier ? writeState(rules, state.earlier) : {}).flatMap(([key, text]) => (text ? [[key, text]] : []));
  const chosen = CHOICE_NAMES.filter((name) => state[name] !== choicesOf(rules)[name][0]);
  return {
    "": state.deal.join("-"),
    moves: state.moves.map(({ by, heaps }) => by[0] + heaps.join("-")).join("_") || undefined,
    ...Object.fromEntries(chosen.map((name) => [name, state[name]])),
    hints: state.hints ? "on" : undefined,
    ended: state.ended ? `${state.ended.play}-${state.ended.against}` : undefined,
    earlier: `${new URLSearchParams(earlier)}` || undefined,
  };
}

/**
 * Replays a game from the address.
 * @param {Rules} rules
 * @param {State} state
 * @returns {boolean}
 */
function couldHappen(rules, state) {
  const { deal, moves, ended, earlier } = state;
  if (earlier && (lastToUndo(state) >= 0 || lastToUndo(earlier) < 0 || !couldHappen(rules, earlier))) return false;
  const isLegal = (/** @type {Move} */ { by, heaps }, /** @type {number} */ made) => {
    const game = new Game(rules, { ...state, moves: moves.slice(0, made), ended: null });
    return PLAYERS.includes(by) && (by === "you") === (game.player() === "you") && game.canReach(heaps);
  };
  if (!rules.canDeal(deal) || !moves.every(isLegal)) return false;
  const last = moves.at(-1);
  if (!last || rules.options(last.heaps).length > 0) return ended === null;
  const { play, against } = choicesOf(rules);
  return ended !== null && play.includes(ended.play) && against.includes(ended.against) && ["you", ended.against].includes(last.by);
}

/**
 * Draws one stone or pin. One that was taken stays as an outline, so that nothing shifts under a finger.
 * @param {HTMLButtonElement} button
 * @param {{ isDealt: boolean, stands: boolean, stood: boolean, isHinted: boolean }} piece `stood` is about the position before the last move.
 */
export function drawPiece(button, { isDealt, stands, stood, isHinted }) {
  button.hidden = !isDealt;
  button.disabled = !stands;
  button.ariaHidden = stands ? null : "true";
  button.classList.toggle("taken", !stands);
  button.classList.toggle("just-taken", !stands && stood);
  button.classList.toggle("hinted", stands && isHinted);
}

/** @type {(card: Card, view: View, heaps: Heaps) => string} */
const nameOf = ({ number }, view, heaps) => view.name?.(heaps) ?? (heaps.map(number).join("-") || number(0));

/**
 * @param {Card} card
 * @param {Game} game
 * @param {View} view
 * @returns {Sentences}
 */
function describe(card, game, view) {
  const { say, list } = card;
  const { state, before, isLost } = game;
  const move = state.moves.at(-1);
  const last = move && before ? view.describeMove(before, move) : "";
  if (game.isOver) {
    const turn = move ? say(`wins_${isLost ? move.by : game.player()}`) : say("no_game");
    const hasChanged = game.play !== state.play || game.against !== state.against;
    return { last, turn, verdict: "", hint: "", note: hasChanged ? say("next_game") : "" };
  }
  const positions = list([...new Set(game.hints.map((heaps) => nameOf(card, view, heaps)))], "or");
  return {
    last,
    turn: say(`turn_${game.player()}`),
    verdict: say(isLost ? "lost" : "won"),
    hint: state.hints ? say(isLost ? "no_hint" : "hint", { positions }) : "",
    note: view.note?.(game) ?? "",
  };
}

/**
 * The longest things that the status may say in a game from this deal.
 * They come from a game in which each move leaves the position with the longest name, and takes as little as it can.
 * @param {Card} card
 * @param {Rules} rules
 * @param {View} view
 * @param {Heaps} deal
 */
function longStatuses(card, rules, view, deal) {
  const longest = (/** @type {string[]} */ texts) => texts.sort((one, other) => other.length - one.length).slice(0, 2);
  const moves = /** @type {string[]} */ ([]);
  for (let before = /** @type {Heaps | undefined} */ (deal); before; ) {
    const options = /** @type {Heaps[]} */ (rules.options(before));
    for (const heaps of options) for (const by of PLAYERS) moves.push(view.describeMove(before, { by, heaps }));
    before = options.sort((one, other) => nameOf(card, view, other).length - nameOf(card, view, one).length)[0];
  }
  const turns = longest(PLAYERS.map((player) => card.say(`turn_${player}`)));
  return turns.flatMap((turn) => ["won", "lost"].flatMap((verdict) => longest(moves).map((last) => `${turn}\n${card.say(verdict)}\n${last}`)));
}

/**
 * Runs a card's game, and returns what its board needs to make a move.
 * @param {Card} card
 * @param {Rules} rules
 * @param {View} view
 * @returns {{ game: () => Game, move: (heaps: Heaps) => void }} `move` ignores what the reader may not play now.
 */
export function playHeapGame(card, rules, view) {
  const { root, say, announce } = card;
  const undo = one(root, "[data-undo]", HTMLButtonElement);
  const restart = one(root, "[data-restart]", HTMLButtonElement);
  const shuffles = all(root, "[data-shuffle]", HTMLButtonElement);
  const hintSwitches = all(root, "[data-show-hint]", HTMLInputElement);
  const sizes = all(root, "[data-sizes] select", HTMLSelectElement);
  const radios = CHOICE_NAMES.flatMap((name) => all(root, `[data-choice="${name}"] input`, HTMLInputElement).map((radio) => ({ name, radio })));
  const status = one(root, ".status:has([data-turn])", HTMLElement);
  let reply = 0;
  let largestDeal = -1;

  /** @param {State} state */
  function draw(state) {
    const game = new Game(rules, state);
    const focused = document.activeElement;
    view.draw(game);
    const dealt = state.deal.reduce((sum, size) => sum + size, 0);
    if (dealt > largestDeal) reserveRoom(status, longStatuses(card, rules, view, state.deal));
    largestDeal = Math.max(largestDeal, dealt);
    for (const [part, text] of Object.entries({ ...describe(card, game, view), goal: say(`goal_${game.play}`) })) {
      for (const element of all(root, `[data-${part}]`, HTMLElement)) writeUnbroken(element, text);
    }
    for (const [heap, select] of sizes.entries()) select.selectedIndex = state.deal[heap] ?? 0;
    for (const { name, radio } of radios) radio.checked = radio.value === state[name];
    for (const box of hintSwitches) box.checked = state.hints;
    offer(undo, lastToUndo(state) >= 0 || state.earlier !== null);
    restart.classList.toggle("primary", state.ended !== null);
    if (focused instanceof HTMLButtonElement && focused.disabled && root.contains(focused)) {
      // A button would take a second press of the same key, and the result would be gone.
      (view.focusNear?.(focused) ?? status).focus({ preventScroll: true });
    }

    clearTimeout(reply);
    if (game.player() === "computer" && !game.isOver) reply = setTimeout(() => move(game.winning[0] ?? rules.stall(game.heaps)), PAUSE);
  }

  status.tabIndex = -1;
  for (const goal of all(root, "[data-goal]", HTMLElement)) {
    const line = goal.closest("p") ?? goal;
    const before = (line.textContent ?? "").replace(goal.textContent ?? "", "").trim();
    reserveRoom(line, choicesOf(rules).play.map((play) => `${before} ${say(`goal_${play}`)}`));
  }
  for (const control of root.querySelectorAll(":disabled")) control.removeAttribute("disabled");
  const store = card.state(readState(rules, {}), draw, {
    basis: null,
    isValid: (state) => couldHappen(rules, state),
    codec: {
      keys: ["", "moves", ...CHOICE_NAMES, "hints", "ended", "earlier"],
      read: (texts) => readState(rules, texts),
      write: (state) => writeState(rules, state),
    },
  });
  const game = () => new Game(rules, store.get());

  /**
   * @param {Partial<State>} changes
   * @param {string} [news] What to say ahead of the position. Without it, that is the last move.
   */
  function change(changes, news) {
    store.set(changes);
    const now = game();
    const { last, ...rest } = describe(card, now, view);
    announce([news ?? last, `${nameOf(card, view, now.heaps)}.`, ...Object.values(rest)].filter(Boolean).join(" "));
  }

  /** @param {Heaps} heaps */
  function move(heaps) {
    const { moves, play, against, earlier } = store.get();
    const by = game().player();
    const ended = rules.options(heaps).length === 0 ? { play, against } : null;
    change({ moves: [...moves, { by, heaps }], ended, earlier: by === "computer" ? earlier : null });
  }

  /** @param {Partial<State>} changes */
  function newGame(changes) {
    const now = store.get();
    change({ ...changes, moves: [], ended: null, earlier: lastToUndo(now) >= 0 ? now : now.earlier });
  }

  onPress(undo, () => {
    const now = store.get();
    if (now.earlier) change({ ...now.earlier, hints: now.hints }, say("restored"));
    // A finished game goes on under the choices that it was played with.
    else change({ ...now.ended, moves: now.moves.slice(0, lastToUndo(now)), ended: null }, say("undone"));
  });
  onPress(restart, () => newGame({}));
  for (const button of shuffles) onPress(button, () => newGame({ deal: rules.shuffle(store.get().deal) }));
  for (const box of hintSwitches) box.addEventListener("change", () => change({ hints: box.checked }, ""));
  for (const select of sizes) {
    select.addEventListener("change", () => {
      const chosen = sizes.map((size) => size.selectedIndex);
      newGame({ deal: chosen.slice(0, Math.max(1, chosen.map(Boolean).lastIndexOf(true) + 1)) });
    });
  }
  for (const { name, radio } of radios) {
    radio.addEventListener("change", () => {
      if (name === "first") newGame({ first: radio.value });
      else change({ [name]: radio.value }, name === "play" && !game().isOver ? say(`goal_${radio.value}`) : "");
    });
  }
  return {
    game,
    move: (heaps) => {
      if (game().player() !== "computer" && game().canReach(heaps)) move(heaps);
    },
  };
}
