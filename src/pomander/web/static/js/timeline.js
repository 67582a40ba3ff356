// Pictures and passages by decade, with the undated counted beside them.

import { address } from "./api.js";
import { h } from "./dom.js";
import { count, number } from "./words.js";

const SERIES = [
  { key: "images", kind: "image", noun: "picture", name: "Pictures" },
  { key: "passages", kind: "passage", noun: "passage", name: "Passages" },
];
const MOST_TICKS = 7;

export function timeline({ decades, undated }, source) {
  const shown = SERIES.filter(({ key }) => undated[key] || decades.some((decade) => decade[key]));
  return h(
    "figure.timeline",
    { "--decades": decades.length },
    shown.map((series) => band(series, decades, undated[series.key], source)),
    axis(decades),
  );
}

function band({ key, kind, noun, name }, decades, undated, source) {
  const peak = Math.max(0, ...decades.map((decade) => decade[key]));
  const bar = ({ year, [key]: value }) => {
    if (!value) return h("span");
    const says = `${year}s: ${count(value, noun)}`;
    const years = { first_year: year, last_year: year + 9, sort: "year" };
    const href = address("/search", { source, kind, ...years });
    return h("a", { href, "aria-label": says, "--share": value / peak }, h("span", says));
  };
  return h(
    `div.band.${key}`,
    h(
      "p.quiet",
      h("b", name),
      peak ? `up to ${number(peak)} a decade` : "none dated",
      h("span.undated", `${number(undated)} undated`),
    ),
    peak > 0 && h("div.bars", decades.map(bar)),
  );
}

function axis(decades) {
  const every = [10, 20, 50, 100, 200, 500].find((years) => decades.length * 10 <= years * MOST_TICKS);
  const tick = ({ year }) => h("span", year % (every ?? 1000) === 0 && h("span", `${year}`));
  return h("div.axis", { "aria-hidden": "true" }, decades.map(tick));
}
