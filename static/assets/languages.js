// Which of the site's languages a reader wants: their own choice, or else what the browser asks for.

/** switcher.js stores the choice. */
const KEY = "proofpress-language";
/** The regions whose Spanish is not Latin America's, `es-419`. */
const OLD_WORLD_SPANISH = ["ES", "EA", "IC", "GQ", "PH"];

function remembered() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/**
 * Fills in a tag's likely script and region. Norwegian, `no`, is written as Bokmål, `nb`.
 * @param {string} tag
 */
function complete(tag) {
  try {
    return new Intl.Locale(tag.replace(/^no\b/i, "nb")).maximize();
  } catch {
    return undefined;
  }
}

/**
 * Rates how well `offered` serves a reader of `wanted`, from 0 for another language.
 * @param {string} wanted
 * @param {string} offered
 * @returns {number}
 */
function fit(wanted, offered) {
  const [reader, site] = [complete(wanted), complete(offered)];
  if (!reader || reader.language !== site?.language) return 0;
  if (reader.script !== site.script) return 1;
  if (wanted.toLowerCase() === offered.toLowerCase()) return 6;
  if (reader.region === site.region) return 5;
  if (site.region === "419" && !OLD_WORLD_SPANISH.includes(reader.region ?? "")) return 4;
  return new Intl.Locale(offered).region ? 2 : 3;
}

/**
 * Returns the best of the site's tags, or the first if the reader knows none.
 * @param {string[]} offered
 */
export function choose(offered) {
  const chosen = remembered();
  if (chosen && offered.includes(chosen)) return chosen;
  for (const wanted of navigator.languages) {
    const fits = offered.map((tag) => fit(wanted, tag));
    const best = Math.max(...fits);
    if (best > 0) return offered[fits.indexOf(best)];
  }
  return offered[0];
}
