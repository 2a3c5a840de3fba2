// Uses the search dialog as a reader does.

/** Types a query into the open dialog and gives the outcome, with the results as they are shown. */
export async function search(page, query) {
  await page.getByRole("searchbox").fill("");
  await page.locator(".search [role=status]:empty").waitFor({ state: "attached" });
  await page.getByRole("searchbox").fill(query);
  const status = page.locator(".search [role=status][data-state]:not([data-state=loading])");
  const state = await status.getAttribute("data-state");
  return { state, said: await status.textContent(), results: await resultsOf(page) };
}

export function resultsOf(page) {
  return page.locator(".search li").evaluateAll((items) =>
    items.map((item) => ({
      address: item.querySelector("a").href,
      title: (item.querySelector("small") ?? item.querySelector("a")).textContent,
      excerpt: item.querySelector("p").textContent,
      marks: [...item.querySelectorAll("mark")].map((mark) => mark.textContent),
      missing: item.querySelector(".search-missing")?.textContent,
      language: item.querySelector(".search-language")?.textContent,
    })),
  );
}
