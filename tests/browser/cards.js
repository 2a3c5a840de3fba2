// How to play each card of the catalogue, and how to see its state.

export const CARD = "[data-card]";

/** For each card: some play that uses every kind of control that it has, and states that it cannot reach. */
export const CARDS = {
  nim: {
    async play(card) {
      await card.locator("summary").click();
      for (const value of ["friend", "opponent", "misere"]) await card.locator(`input[value=${value}]`).check();
      await card.locator("select").last().selectOption("2");
      await card.locator("[data-show-hint]").check();
      await card.locator(".nim-stone").nth(2).click();
      await card.locator("summary").click();
    },
    damaged: ["nim-moves=y6-4-3", "nim-moves=c6-5-3", "nim-moves=y8-5-3", "nim-ended=misere-friend", "nim=1&nim-moves=y0", "nim-moves="],
  },
  wythoff: {
    async play(card) {
      await card.locator("summary").click();
      for (const value of ["friend", "opponent", "misere"]) await card.locator(`input[value=${value}]`).check();
      await card.locator("select").last().selectOption("8");
      await card.locator("[data-show-hint]").check();
      await card.locator(".heap-square:enabled").nth(3).click();
      await card.locator("summary").click();
    },
    damaged: ["wythoff=10-6", "wythoff=1-1-1", "wythoff-moves=y8-4", "wythoff-moves=c7-4"],
  },
  kayles: {
    async play(card) {
      await card.locator("summary").click();
      await card.locator("input[value=friend]").check();
      await card.locator("select").last().selectOption("4");
      await card.locator("[data-show-hint]").check();
      await card.locator(".heap-piece").nth(3).click();
      await card.locator("[data-take]").click();
      await card.locator("summary").click();
    },
    damaged: ["kayles=11", "kayles=1-1-1-1", "kayles-moves=y4-4", "kayles-moves=y3-0-0-4"],
  },
  "alpha-beta": {
    async play(card) {
      await card.locator("input[value=minimax]").check();
      await card.locator("[data-order]").last().check();
      await card.getByRole("slider").fill("7");
    },
    damaged: ["alpha-beta-step=999", "alpha-beta-step=1.5", "alpha-beta-method=constructor", "alpha-beta-order=-1", "alpha-beta-step=3&alpha-beta.data=other"],
  },
  huffman: {
    async play(card) {
      await card.locator("select").selectOption({ index: 1 });
      await card.locator("[data-action=merge]").click({ clickCount: 2 });
      await card.locator("[data-symbol]:visible").first().click();
    },
    damaged: ["huffman-source=99", "huffman-merges=%222%22", "huffman-symbol=%22length%22", "huffman-merges=1&huffman.data=other"],
  },
  knapsack: {
    async play(card) {
      for (const item of [1, 0]) await card.locator("[data-crate]").nth(item).click();
      for (const summary of await card.locator("summary").all()) await summary.click();
      await card.locator("[data-trace]").click({ clickCount: 2 });
    },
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
  const card = page.locator(`${CARD}[data-ready]`);
  const sentences = await card.locator(".status:not(.card-notice)").allTextContents();
  return { marks: await card.evaluate(marks), sentences };
}
