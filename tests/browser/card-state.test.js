// What every card must do, whatever it shows: keep its state, distrust its address, and say when it cannot work.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";

import { CARD, CARDS, look, play } from "./cards.js";
import { PUBLIC, SITE, browser, open } from "./harness.js";

for (const [name, { damaged }] of Object.entries(CARDS)) {
  test(`${name} comes along to another reader, another language, and back from a section`, async () => {
    const page = await open(`en/${name}/`);
    await page.evaluate(() => (location.hash = "#main:"));
    await play(page, name);
    const played = await look(page);
    await page.goBack();
    await page.waitForURL((url) => url.search !== "" && url.hash === "");
    assert.deepEqual(await look(await open(page.url().slice(SITE.length))), played);
    for (const language of ["ru", "fr"]) {
      await page.locator(".switcher summary").click();
      await page.locator(`.switcher a[lang=${language}]`).click();
      await page.waitForURL(`${SITE}${language}/**`);
      assert.deepEqual((await look(page)).marks, played.marks);
    }
  });

  test(`${name} sets aside a state that is damaged or is for other data`, async () => {
    const page = await open(`en/${name}/`);
    const start = await look(page);
    for (const query of damaged) {
      await page.goto(`${SITE}en/${name}/?${query}`);
      assert.deepEqual(await look(page), start, query);
      assert.match(await page.locator(".card-notice:visible").textContent(), /this link/, query);
    }
    await play(page, name);
    await page.reload();
    assert.equal(await page.locator(".card-notice:visible").count(), 0);
  });
}

test("a dragged slider stays within Safari's ration of addresses, and its last step is kept", async () => {
  const page = await open("en/alpha-beta/");
  const writes = await page.getByRole("slider").evaluate((slider) => {
    let count = 0;
    const replace = history.replaceState.bind(history);
    history.replaceState = (...all) => (count++, replace(...all));
    for (let move = 1; move <= 300; move++) {
      slider.value = move === 300 ? 9 : move % 5;
      slider.dispatchEvent(new Event("input"));
    }
    return count;
  });
  assert.ok(writes < 100, `${writes}`);
  await page.waitForURL(/step=9/);
});

test("a reload right after a drag keeps the last step", async () => {
  const page = await open("en/alpha-beta/");
  const reloaded = page.waitForEvent("load");
  await page.getByRole("slider").evaluate((slider) => {
    for (let move = 1; move <= 100; move++) {
      slider.value = move === 100 ? 9 : move % 5;
      slider.dispatchEvent(new Event("input"));
    }
    // No timer can save it first, however slow the reload.
    for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
    location.reload();
  });
  await reloaded;
  assert.equal(await page.getByRole("slider").inputValue(), "9");
  assert.match(page.url(), /step=9/);
});

/** Opens the Nim page with its card replaced by two showings of a site's own card, which has this script. */
async function openOwnCard(script, { data = { files: 1 }, language = "en", query = "", samples = {} } = {}) {
  const page = await open("en/");
  const built = await readFile(`${PUBLIC}/en/nim/index.html`, "utf8");
  const exported = JSON.parse(built.match(/data-card-data>(.*?)<\/script>/)[1]);
  const json = JSON.stringify({ ...exported, data, samples: { ...exported.samples, ...samples } });
  const card = `<div data-card="batch" data-solver="batch"><output></output><button>+</button>
    <p data-card-voice></p><script type="application/json" data-card-data>${json}</script></div>`;
  const shared = (await readdir(`${PUBLIC}/assets`)).find((file) => /^card\..*js$/.test(file));
  const html = `<!doctype html><html lang="${language}"><meta charset="utf-8"><link rel="icon" href="data:,">${card}${card}
    <script type="module">import { mount } from "${SITE}assets/${shared}"; mount("batch", ${script});</script>`;
  await page.route(/\/own\//, (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(`${SITE}own/${query}`);
  return page;
}

test("a site's own card keeps its state for each showing, until its data changes", async () => {
  const script = (card) => {
    const draw = (state) => (card.root.querySelector("output").textContent = JSON.stringify(state));
    const state = card.state({ files: card.data.files, name: "", picked: null }, draw);
    card.root.querySelector("button").onclick = () => state.set({ files: state.get().files + 1, name: "a&b=ü #", picked: { at: [1] } });
  };
  const shown = async (page) => (await page.locator("output").allTextContents()).map((text) => JSON.parse(text));
  const page = await openOwnCard(script);
  await page.locator("button").last().click();
  await page.reload();
  assert.deepEqual(await shown(page), [{ files: 1, name: "", picked: null }, { files: 2, name: "a&b=ü #", picked: { at: [1] } }]);

  const later = await openOwnCard(script, { data: { files: 5 }, query: new URL(page.url()).search });
  assert.deepEqual((await shown(later))[1], { files: 5, name: "", picked: null });
  assert.equal(await later.locator(".card-notice").count(), 1);
});

test("numbers are written as the page writes them, also in a language that the browser lacks", async () => {
  const values = [0, 7, 1234, 1234.5, 12345, -1234567.25, 0.5];
  const script = `(card) => (card.root.querySelector("output").textContent = [...${JSON.stringify(values)}.map(card.number), card.list([..."ab"]), card.list([..."abcde"]), card.list([..."abc"], "or")].join("|"))`;
  for (const language of ["de", "fr", "pl"]) {
    const built = await readFile(`${PUBLIC}/${language}/nim/index.html`, "utf8");
    const { samples } = JSON.parse(built.match(/data-card-data>(.*?)<\/script>/)[1]);
    // No browser has "qaa", which is for private use.
    const page = await openOwnCard(script, { language: "qaa", samples });
    const lists = ["ab", "abcde"].map((letters) => new Intl.ListFormat(language).format([...letters]));
    lists.push(new Intl.ListFormat(language, { type: "disjunction" }).format([..."abc"]));
    const number = (value) => (value === 1234 ? "1234" : new Intl.NumberFormat(language).format(value));
    assert.equal(await page.locator("output").first().textContent(), [...values.map(number), ...lists].join("|"));
  }
});

test("a card whose script does not load says so, and no other does", async () => {
  const notice = (page) => page.locator("[data-card-not-loaded]");
  const context = await browser.newContext({ reducedMotion: "reduce" });
  await context.route(/\.js$/, (route) => route.abort());
  const broken = await context.newPage();
  await broken.goto(`${SITE}en/nim/`);
  await notice(broken).waitFor();
  assert.match(await notice(broken).textContent(), /have not loaded/);
  assert.equal(await broken.locator(`${CARD} button:enabled`).count(), 0);
  for (const javaScriptEnabled of [true, false]) {
    const page = await open("en/nim/", { javaScriptEnabled });
    assert.equal(await notice(page).evaluate((element) => getComputedStyle(element).display), "none");
  }
});
