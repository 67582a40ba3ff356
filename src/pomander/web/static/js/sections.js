// The parts that pages are made of.

import { address } from "./api.js";
import { h } from "./dom.js";
import { amended } from "./router.js";
import { number } from "./words.js";

export function section(heading, actions, ...content) {
  const header = h("header", h("h2", heading), h("div.actions", actions));
  return h("section.part", { "aria-label": heading }, header, content);
}

export function csvLink(path, parameters) {
  const href = address(path, { ...parameters, offset: null, limit: null });
  return h("a", { href }, "Download CSV");
}

export function message(heading, ...advice) {
  return h("div.message", h("h2", heading), h("p", advice));
}

export function failure(error, heading = "That did not work") {
  const element = message(heading, error.message);
  element.setAttribute("role", "alert");
  return element;
}

export function pager(total, offset, pageSize, list) {
  if (!offset && total <= pageSize) return null;
  const link = (word, to) => h("a.button", { href: amended({ offset: to }) }, word);
  const end = Math.min(total, offset + pageSize);
  const next = end < total && link("Next", end);
  // Rejected hits leave the results, so the next page begins that much earlier.
  list?.addEventListener("judged", () => {
    const rejected = list.querySelectorAll("[data-verdict=rejected]").length;
    if (next) next.href = amended({ offset: end - rejected });
  });
  return h(
    "nav.pager",
    { "aria-label": "Pages of results" },
    offset > 0 && link("Previous", Math.max(0, offset - pageSize)),
    offset < total && h("span.quiet", `${number(offset + 1)}–${number(end)} of ${number(total)}`),
    next,
  );
}

export function keyHint() {
  const key = (name) => h("kbd", name);
  return h(
    "span.quiet.key-hint",
    [key("J"), " ", key("K"), " choose, ", key("A"), " accept, "],
    [key("R"), " reject, ", key("U"), " undo"],
  );
}
