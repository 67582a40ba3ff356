// Pictures and passages by decade, with the undated counted beside them.

import { address } from "./api.js";
import { h } from "./dom.js";
import { count, number } from "./words.js";

const SERIES = [
  { key: "images", kind: "image", noun: "picture", name: "Pictures" },
  { key: "passages", kind: "passage", noun: "passage", name: "Passages" },
];
const TONES = ["pleasant", "foul"];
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
  const tones = TONES.filter((tone) => kind === "passage" && decades.some((one) => one[tone]));
  const bar = (decade) => {
    const { year, [key]: value } = decade;
    if (!value) return h("span");
    const stated = tones.filter((tone) => decade[tone]);
    const counts = [count(value, noun), ...stated.map((tone) => `${number(decade[tone])} ${tone}`)];
    const says = `${year}s: ${counts.join(", ")}`;
    const years = { first_year: year, last_year: year + 9, sort: "year" };
    const href = address("/search", { source, kind, ...years });
    const parts = stated.map((tone) => h(`i.${tone}`, { "--share": decade[tone] / value }));
    const column = h("span.column", { "--share": value / peak }, parts);
    return h("a", { href, "aria-label": says }, column, h("span.says", says));
  };
  return h(
    `div.band.${key}`,
    h(
      "p.quiet",
      h("b", name),
      peak ? `up to ${number(peak)} a decade` : "none dated",
      tones.map((tone) => h(`span.key.${tone}`, tone)),
      h("span.undated", `${number(undated)} undated`),
    ),
    peak > 0 && h("div.bars", decades.map(bar)),
  );
}

function axis(decades) {
  const every = [10, 20, 50, 100, 200, 500].find(
    (years) => decades.length * 10 <= years * MOST_TICKS,
  );
  const tick = ({ year }) => h("span", year % (every ?? 1000) === 0 && h("span", `${year}`));
  return h("div.axis", { "aria-hidden": "true" }, decades.map(tick));
}
