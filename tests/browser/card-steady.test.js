// No control moves under a finger, on any card.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CARD, CARDS } from "./cards.js";
import { LANGUAGES, SITE, open } from "./harness.js";

/** Runs in the page. Presses controls in a seeded order, and returns the presses that moved one. */
function pressAround(card, presses) {
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = (items) => items[Math.floor(Math.random() * items.length)];
  // The computer moves when it is told to. Browsers ration changes of the address.
  const waiting = new Map();
  window.setTimeout = (action) => (waiting.set(++seed, action), seed);
  window.clearTimeout = (timer) => waiting.delete(timer);
  history.replaceState = () => {};

  const controls = () => [...card.querySelectorAll("button, input, select, summary, td[tabindex]")].filter((it) => it.checkVisibility());
  // A table may scroll sideways, to show the cell that is open.
  const placeOf = (control) => [control.closest(".scroll") ? 0 : control.getBoundingClientRect().left, control.getBoundingClientRect().top];
  // Another deal or source, an open fold or a notice needs other room. Then only the pressed control must stay.
  const outline = () => [...card.querySelectorAll("select, details, .card-notice")].map((it) => it.selectedIndex ?? it.open).join();
  const faults = new Set();
  function watch(pressed, action) {
    const [before, earlierOutline] = [new Map(controls().map((control) => [control, placeOf(control)])), outline()];
    action();
    const watched = controls().filter((control) => before.has(control) && (control === pressed || outline() === earlierOutline));
    const moved = watched.find((control) => placeOf(control).some((at, axis) => Math.abs(at - before.get(control)[axis]) > 1));
    if (moved) faults.add(`${pressed?.cloneNode().outerHTML ?? "the computer"} moved ${moved.cloneNode().outerHTML}`);
  }

  for (let press = 0; press < presses; press++) {
    // Mostly the game is played on, so that it reaches its end.
    const usable = controls().filter((control) => !control.disabled && control.ariaDisabled !== "true");
    const onward = usable.filter((control) => control.matches(".nim-stone, .heap-piece, .heap-square, .primary, [data-crate]"));
    const control = any(Math.random() < 0.6 && onward.length > 0 ? onward : usable);
    control.scrollIntoView({ block: "center", behavior: "instant" });
    watch(control, () => {
      if (control.matches("select")) control.selectedIndex = any([...control.options]).index;
      else if (control.type === "range") control.value = Math.random() * control.max;
      else return control.click();
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    });
    // A fold tells its script later, and the next press would be sooner.
    if (control.matches("summary")) control.parentElement.dispatchEvent(new Event("toggle"));
    for (const [timer, action] of [...waiting]) if (waiting.delete(timer)) watch(undefined, action);
  }
  return [...faults].slice(0, 3);
}

for (const [name, { damaged }] of Object.entries(CARDS)) {
  test(`${name}: no control moves on a phone, in any language`, async () => {
    const page = await open("en/", { reducedMotion: "reduce" });
    for (const [index, language] of LANGUAGES.entries()) {
      await page.setViewportSize({ width: [360, 320, 390][index % 3], height: 700 });
      // The first press also takes away the notice about this address.
      await page.goto(`${SITE}${language}/${name}/?${damaged[0]}`);
      assert.deepEqual(await page.locator(`${CARD}[data-ready]`).evaluate(pressAround, 80), [], language);
    }
  });
}
