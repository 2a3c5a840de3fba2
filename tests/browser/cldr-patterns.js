// Prints src/locale/patterns.tsv from the CLDR data of the Node that runs it.

import { readFileSync } from "node:fs";
import process from "node:process";

const SCRIPTS = "Adlm Arab Beng Cyrl Deva Guru Hans Hant Latn Mtei Nkoo Olck Orya Telu Tfng Vaii".split(" ");

/** @type {Intl.DateTimeFormatOptions[]} */
const DATES = [
  { dateStyle: "long" },
  { year: "numeric", month: "long" },
  { month: "short", day: "numeric" },
  { year: "numeric", month: "short" },
];

/**
 * Returns the pattern of a percentage, with `#` for its digits.
 * @param {string} tag
 * @param {number} sample
 */
function percent(tag, sample) {
  const parts = new Intl.NumberFormat(tag, { style: "percent" }).formatToParts(sample);
  return parts.map((part) => (part.type === "integer" ? "#" : part.value)).join("");
}

/**
 * Returns the ten digits, the decimal mark and the mark between groups.
 * @param {string} tag
 */
function symbols(tag) {
  const format = new Intl.NumberFormat(tag);
  const parts = format.formatToParts(1234567.5);
  const digits = Array.from({ length: 10 }, (_, digit) => format.format(digit));
  const marks = ["decimal", "group"].map((type) => parts.find((part) => part.type === type)?.value);
  return [...digits, ...marks].join("");
}

/**
 * Returns the pattern of a date, with what differs between the months in square brackets.
 * @param {string} tag
 * @param {Intl.DateTimeFormatOptions} options
 */
function date(tag, options) {
  const format = new Intl.DateTimeFormat(`${tag}-u-ca-gregory-nu-latn`, { ...options, timeZone: "UTC" });
  // `formatToParts` aborts Node for a few languages, so the fields are found by their digits.
  const day = format.format(Date.UTC(2026, 0, 7)).includes("07") ? "{dd}" : "{d}";
  const months = Array.from({ length: 12 }, (_, month) => {
    const text = format.format(Date.UTC(2026, month, 27)).replace("2026", "{y}").replace("27", day);
    return [...text];
  });
  /** @param {number} index */
  const differs = (index) => months.some((text) => text.at(index) !== months[0].at(index));
  const start = months[0].findIndex((_, index) => differs(index));
  const ending = months[0].findIndex((_, index) => differs(-1 - index) || months.some((text) => start + index === text.length));
  const names = months.map((text) => text.slice(start, text.length - ending).join(""));
  return `${months[0].slice(0, start).join("")}[${names.join("|")}]${months[0].slice(months[0].length - ending).join("")}`;
}

/** @param {string} tag */
const isKnown = (tag) => new Intl.NumberFormat(tag).resolvedOptions().locale === tag;

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const regionNames = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const pairs = letters.flatMap((first) => letters.map((second) => first + second));
const regions = ["001", "150", "419", ...pairs].filter((region) => regionNames.of(region));
const languages = readFileSync(new URL("../../src/locale/languages.tsv", import.meta.url), "utf8").match(/^[a-z]+/gm);

console.log(`# Derived from Unicode CLDR ${process.versions.cldr} (Unicode License v3) by tests/browser/cldr-patterns.js.`);
console.log("# A tag; its digits and marks; a percentage; a negative one; a day; a month; a day and a month in short.");
console.log("# A row that is missing, or a cell that is empty, is that of the tag without its last part.");

/**
 * Prints the cells of a tag that are not its parent's, and returns them all.
 * @param {string} tag
 * @param {string[]} parent
 */
function printRow(tag, parent) {
  const cells = [symbols(tag), percent(tag, 0.5), percent(tag, -0.5), ...DATES.map((options) => date(tag, options))];
  const own = cells.map((cell, index) => (cell === parent[index] ? "" : cell));
  if (own.some(Boolean)) console.log([tag, ...own].join("\t").replace(/\t+$/, ""));
  return cells;
}

/**
 * @param {string} tag
 * @param {string[]} subtags
 */
const varieties = (tag, subtags) => subtags.map((subtag) => `${tag}-${subtag}`).filter(isKnown);

for (const language of (languages ?? []).filter(isKnown)) {
  const cells = printRow(language, []);
  for (const tag of varieties(language, regions)) printRow(tag, cells);
  for (const script of varieties(language, SCRIPTS)) {
    const scriptCells = printRow(script, cells);
    for (const tag of varieties(script, regions)) printRow(tag, scriptCells);
  }
}
