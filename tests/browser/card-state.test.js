// What every card must do, whatever it shows: keep its state, distrust its address, and say when it cannot work.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { after, test } from "node:test";

import { PUBLIC, SITE, browser, launch, open } from "./harness.js";

const CARD = "[data-card]";
const cachingBrowser = await launch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
after(() => cachingBrowser.close());

/** For each card: some play that uses every kind of control that it has, and states that it cannot reach. */
const CARDS = {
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
function marks(card) {
  const elements = [...card.querySelectorAll(":not(.card-notice, [data-card-voice] *)")];
  const markOf = (element) => [
    ...[[...element.classList].sort(), element.checked, element.selectedIndex, element.open, element.hidden, element.valueAsNumber],
    ...["aria-pressed", "aria-disabled", "data-state"].map((name) => element.getAttribute(name)),
  ];
  return elements.map((element) => markOf(element).join());
}

async function look(page) {
  const card = page.locator(`${CARD}[data-ready]`);
  const sentences = await card.locator(".status:not(.card-notice)").allTextContents();
  return { marks: await card.evaluate(marks), sentences };
}

for (const [name, { play, damaged }] of Object.entries(CARDS)) {
  for (const isCached of [false, true]) {
    test(`${name} survives Back and a reload, ${isCached ? "with" : "without"} the back/forward cache`, async () => {
      const page = await open(`en/${name}/`, { within: isCached ? cachingBrowser : browser });
      const start = await look(page);
      await play(page.locator(CARD));
      const played = await look(page);
      assert.notDeepEqual(played, start);

      // Playwright loses track of a page that comes from the cache, so the page is asked directly.
      const session = await page.context().newCDPSession(page);
      const run = async (expression) => (await session.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
      await page.evaluate(() => (window.wasHere = true));
      await page.goto(`${SITE}en/`);
      await run("history.back()");
      const isBack = `document.readyState === "complete" && document.querySelector("${CARD}[data-ready]") !== null`;
      for (let tries = 0; tries < 200 && !(await run(isBack).catch(() => false)); tries++) await page.waitForTimeout(50);
      assert.equal(await run("window.wasHere === true"), isCached);
      assert.deepEqual(await run(`(${marks})(document.querySelector("${CARD}"))`), played.marks);

      await page.reload();
      assert.deepEqual(await look(page), played);
    });
  }

  test(`${name} comes along to another reader, another language, and back from a section`, async () => {
    const page = await open(`en/${name}/`);
    await page.evaluate(() => (location.hash = "#main:"));
    await play(page.locator(CARD));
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
    await play(page.locator(CARD));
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
  const values = [0, 7, 1234, 12345, -1234567.25, 0.5];
  const script = `(card) => (card.root.querySelector("output").textContent = [...${JSON.stringify(values)}.map(card.number), card.list([..."ab"]), card.list([..."abcde"])].join("|"))`;
  for (const language of ["de", "fr", "pl"]) {
    const built = await readFile(`${PUBLIC}/${language}/nim/index.html`, "utf8");
    const { samples } = JSON.parse(built.match(/data-card-data>(.*?)<\/script>/)[1]);
    // No browser has "qaa", which is for private use.
    const page = await openOwnCard(script, { language: "qaa", samples });
    const lists = ["ab", "abcde"].map((letters) => new Intl.ListFormat(language).format([...letters]));
    assert.equal(await page.locator("output").first().textContent(), [...values.map(new Intl.NumberFormat(language).format), ...lists].join("|"));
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
