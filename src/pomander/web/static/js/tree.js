// The sources as a tree with counts, beside the browsing pages.

import { fill, h } from "./dom.js";
import { kinds, label, lineage, sourcePath } from "./sources.js";
import { count, number } from "./words.js";

const wide = matchMedia("(min-width: 60rem)");
const unfolded = new Set();
const tree = document.getElementById("tree");

wide.addEventListener("change", () => (tree.open = wide.matches));

export function hideTree() {
  tree.hidden = true;
}

export function showTree(current) {
  for (const id of lineage(current)) unfolded.add(id);
  const download = h("a.quiet", { href: "/api/sources.csv" }, "Counts as CSV");
  const heading = h(
    "div.row.heading",
    { "aria-hidden": "true" },
    h("span.name", "Sources"),
    h("span.tally", "Pictures"),
    h("span.tally", "Passages"),
  );
  fill(
    tree,
    h("summary", "All sources"),
    h("nav", { "aria-label": "Sources" }, heading, branch(null, current), download),
  );
  tree.open = wide.matches;
  tree.hidden = !kinds(null).length;
}

function branch(parent, current) {
  return h(
    "ul",
    kinds(parent).map((source) => node(source, current)),
  );
}

function node({ id, images, passages }, current) {
  const link = h(
    "a.row",
    {
      href: sourcePath(id),
      "aria-current": id === current && "page",
      "aria-label": `${label(id)}: ${count(images, "picture")}, ${count(passages, "passage")}`,
    },
    h("span.name", { title: label(id) }, label(id)),
    [images, passages].map((value) => h("span.tally", value ? number(value) : "–")),
  );
  if (!kinds(id).length) return h("li", link);

  const below = branch(id, current);
  const fold = h("button.fold", { "aria-label": `Kinds of ${label(id)}` });
  const show = (open) => {
    unfolded[open ? "add" : "delete"](id);
    below.hidden = !open;
    fold.setAttribute("aria-expanded", open);
  };
  fold.addEventListener("click", () => show(below.hidden));
  show(unfolded.has(id));
  return h("li", fold, link, below);
}
