// How to play each card of the catalogue, and how to see its state. A page may be Playwright's or Puppeteer's.

export const CARD = "[data-card]";

const NEW_RULES = ["[value=friend]", "[value=opponent]", "[value=misere]"];

/**
 * For each card: some play that uses every kind of control that it has, and states that it cannot reach.
 * A step is a selector to click, which of its matches if not the first, and for a `select` the index of an option.
 */
export const CARDS = {
  nim: {
    steps: ["summary", ...NEW_RULES, ["select", -1, 2], "[data-show-hint]", [".nim-stone", 2], "summary"],
    damaged: ["nim-moves=y6-4-3", "nim-moves=c6-5-3", "nim-moves=y8-5-3", "nim-ended=misere-friend", "nim=1&nim-moves=y0", "nim-moves=", "nim-earlier=moves%3Dy8-5-3"],
  },
  wythoff: {
    steps: ["summary", ...NEW_RULES, ["select", -1, 8], "[data-show-hint]", [".heap-square:enabled", 3], "summary"],
    damaged: ["wythoff=10-6", "wythoff=1-1-1", "wythoff-moves=y8-4", "wythoff-moves=c7-4"],
  },
  kayles: {
    steps: ["summary", "[value=friend]", ["select", -1, 4], "[data-show-hint]", [".heap-piece", 3], "[data-take]", "summary"],
    damaged: ["kayles=11", "kayles=1-1-1-1", "kayles-moves=y4-4", "kayles-moves=y3-0-0-4"],
  },
  "alpha-beta": {
    steps: ["[value=minimax]", ["[data-order]", -1], "[type=range]"],
    damaged: ["alpha-beta-step=999", "alpha-beta-step=1.5", "alpha-beta-method=constructor", "alpha-beta-order=-1", "alpha-beta-step=3&alpha-beta.data=other"],
  },
  huffman: {
    steps: [["select", 0, 1], "[data-action=merge]", "[data-action=merge]", ".huffman-board:not([hidden]) [data-symbol]"],
    damaged: ["huffman-source=99", "huffman-merges=%222%22", "huffman-symbol=%22length%22", "huffman-merges=1&huffman.data=other"],
  },
  knapsack: {
    steps: [["[data-crate]", 1], "[data-crate]", "summary", ["summary", 1], "[data-trace]", "[data-trace]"],
    damaged: ["knapsack-load=[0,0]", "knapsack-load=[0,1,2,3,4]", "knapsack-load=[0", "knapsack-row=99", "knapsack-load=[0]&knapsack.data=other"],
  },
};

/** What the controls hold and how each element is marked. Neither depends on the language. */
export function marks(card) {
  const elements = [...card.querySelectorAll(":not(.card-notice, [data-card-voice] *)")];
  const markOf = (element) => [
    ...[[...element.classList].sort(), element.checked, element.selectedIndex, element.open, element.hidden, element.valueAsNumber],
    ...["aria-pressed", "aria-disabled", "data-state"].map((name) => element.getAttribute(name)),
  ];
  return elements.map((element) => markOf(element).join());
}

export async function look(page) {
  const card = await page.waitForSelector(`${CARD}[data-ready]`);
  const sentences = await card.$$eval(".status:not(.card-notice)", (all) => all.map((status) => status.textContent));
  return { marks: await card.evaluate(marks), sentences };
}

export async function play(page, name) {
  for (const step of CARDS[name].steps) {
    const [selector, place = 0, option] = [step].flat();
    const control = (await page.$$(`${CARD} ${selector}`)).at(place);
    if (option === undefined) await control.click();
    else await control.evaluate(choose, option);
  }
}

/** The list of a `select` is no part of the page, so no driver can click it. */
function choose(select, index) {
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}
