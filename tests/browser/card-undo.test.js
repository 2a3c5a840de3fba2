// No single press loses a game, on any card with heaps.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CARD, look } from "./cards.js";
import { open } from "./harness.js";

/** For each card, a game under way, and one that the piece `last` ends. Both are against a friend. */
const GAMES = {
  nim: { going: "nim-moves=y6-5-3_f6-2-3", ending: "nim=1", last: [".nim-stone:enabled"] },
  wythoff: { going: "wythoff-moves=y8-5_f8-3", ending: "wythoff=1-0", last: [".heap-square:enabled:not(.queen)"] },
  kayles: { going: "kayles-moves=y3-6_f2-0-6", ending: "kayles=1", last: [".heap-piece:enabled", "[data-take]"] },
};

for (const [name, { going, ending, last }] of Object.entries(GAMES)) {
  const openGame = async (query) => {
    const page = await open(`en/${name}/?${query}&${name}-against=friend`);
    await page.locator(`${CARD} summary`).click();
    return { page, control: (selector) => page.locator(`${CARD} ${selector}`).first() };
  };

  test(`${name}: Undo brings back a game that a new one replaced, even after a reload`, async () => {
    const { page, control } = await openGame(going);
    assert.equal(await control(".card-notice:visible").count(), 0);
    const before = await look(page);
    const replacements = [
      () => control("[data-shuffle]").dblclick(),
      () => control("[value=opponent]").check(),
      () => control("[data-restart]").click(),
      () => control("select").selectOption("2"),
      () => control("[data-shuffle]").click().then(() => page.reload()).then(() => control("summary").click()),
    ];
    for (const replace of replacements) {
      await replace();
      assert.notDeepEqual(await look(page), before);
      await control("[data-undo]").dispatchEvent("click");
      assert.deepEqual(await look(page), before, `${replace}`);
    }
  });

  test(`${name}: the result outlasts a second Enter, and Undo resumes under the game's own rules`, async () => {
    const { page, control } = await openGame(ending);
    const before = await look(page);
    for (const piece of last) await control(piece).press("Enter");
    await page.keyboard.press("Enter");
    assert.equal(await control("[data-turn]").textContent(), "You win!");
    for (const radio of await page.locator(`${CARD} :is([value=misere], [value=computer])`).all()) await radio.check();
    await control("[data-undo]").click();
    assert.deepEqual(await look(page), before);
  });
}
