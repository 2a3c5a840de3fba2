// Diagrams in a browser, on a small site under `proofpress serve`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, assertNoSidewaysScroll, browser } from "./harness.js";
import { serve } from "./own-site.js";

const DIAGRAMS = [
  `graph LR
  subgraph group [A group]
    direction LR
    a[A first step that is wide] -->|then| b([Pale]) --> c{Dark} --> d[The last step, far to the right]
  end
  style group fill:#fff
  style b fill:#ffd
  style c fill:#003,color:#111
  style d color:#000`,
  "sequenceDiagram\nactor A\nrect rgb(0, 0, 80)\nloop daily\nA->>B: Hello\nend\nend\nNote over B: A note",
  "stateDiagram-v2\n[*] --> Idle : start\nstate Busy {\nWork\n}\nnote right of Idle : A note",
  'classDiagram\nShape <|-- Disc : is\nShape : +area() float\nnote for Disc "A note"',
  "erDiagram\nUSER ||--o{ ORDER : places\nORDER {\nint id PK\n}",
];
const PAGE = `# Diagrams\n\n${DIAGRAMS.map((source) => `\`\`\`mermaid\n${source}\n\`\`\`\n`).join("\n")}`;
const address = await serve(["en", "ar"], { "content/en/index.md": PAGE, "content/ar/index.md": `${PAGE}\nمرحبا\n` });

async function open(language, options = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 800 }, ...options });
  await page.goto(`${address}${language}/`);
  return page;
}

/** Gives each text of the diagrams with its height in pixels, and WCAG's contrast with the shapes behind its middle. */
function texts(page) {
  return page.locator(".diagram text").evaluateAll((all) => all.map((text) => {
    const parts = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map(Number);
    const linear = (part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    text.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const { x, y, width, height } = text.getBoundingClientRect();
    let behind = parts(getComputedStyle(document.body).backgroundColor);
    for (const shape of document.elementsFromPoint(x + width / 2, y + height / 2).reverse()) {
      const { fill, fillOpacity } = getComputedStyle(shape);
      if (!shape.matches("rect, path, polygon, circle") || fill === "none") continue;
      behind = behind.map((part, index) => part + (parts(fill)[index] - part) * Number(fillOpacity));
    }
    const ratio = (luminance(parts(getComputedStyle(text).fill)) + 0.05) / (luminance(behind) + 0.05);
    return { words: text.textContent, contrast: Math.max(ratio, 1 / ratio), isLight: ratio > 1, size: 16 * text.getScreenCTM().a };
  }));
}

test("every word can be read in both themes, after the reader's switch and in print", async () => {
  for (const [colorScheme, choice, media, isLight] of [
    ["light", "", "screen", false], ["dark", "", "screen", true],
    ["light", "dark", "screen", true], ["dark", "light", "screen", false], ["dark", "dark", "print", false],
  ]) {
    const page = await open("en", { colorScheme, viewport: { width: 1200, height: 800 } });
    if (choice) await page.evaluate((theme) => (document.documentElement.dataset.theme = theme), choice);
    await page.emulateMedia({ media });
    const found = await texts(page);
    assert.ok(found.length > 25);
    assert.deepEqual(found.filter(({ contrast }) => contrast < 4.5), []);
    assert.equal(found.find(({ words }) => words === "Hello").isLight, isLight);
  }
});

test("on a phone a wide diagram scrolls and keeps its letters, and on paper it fits", async () => {
  for (const language of ["en", "ar"]) {
    const page = await open(language);
    const overflow = () => page.locator(".diagram .scroll").first().evaluate((frame) => frame.scrollWidth - frame.clientWidth);
    await assertNoSidewaysScroll(page);
    assert.ok((await overflow()) > 0);
    assert.deepEqual((await texts(page)).filter(({ size }) => size < 10.9), []);
    await page.emulateMedia({ media: "print" });
    assert.equal(await overflow(), 0);
  }
});

test("without scripts, the fold says the diagram in words", async () => {
  const page = await open("en", { javaScriptEnabled: false });
  await page.getByText("The diagram as text").first().click();
  assert.ok(await page.getByText("A first step that is wide → Pale: then").isVisible());
  await assertAccessible(await open("en"));
});
