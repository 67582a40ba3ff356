// One source: its pictures, passages, timeline and company.

import { address, get } from "../api.js";
import { arranged, hitCard } from "../cards.js";
import { h, joined } from "../dom.js";
import { csvLink, keyHint, message, section } from "../sections.js";
import { kinds, label, lineage, size, sourceLink, sourcePath } from "../sources.js";
import { timeline } from "../timeline.js";
import { count, language, number } from "../words.js";

const SHOWN = { image: 10, passage: 4 };
const KINDS = 8;

export async function sourcePage({ id }) {
  const query = (kind) => ({ source: id, kind, min_score: 0.5, limit: SHOWN[kind] });
  const [source, pictures, passages, decades, related] = await Promise.all([
    get("/api/source", { source: id }),
    get("/api/search", query("image")),
    get("/api/search", query("passage")),
    get("/api/timeline", { source: id }),
    get("/api/related", { source: id }),
  ]);
  const figures = h(
    "div.side-by-side",
    section("Timeline", csvLink("/api/timeline.csv", { source: id }), timeline(decades, id)),
    section("Occurs with", csvLink("/api/related.csv", { source: id }), company(related)),
  );
  const doubtful = address("/search", { source: id, mentions: true });
  const body =
    pictures.total + passages.total
      ? [
          results("Pictures", "picture", pictures, query("image")),
          results("Passages", "passage", passages, query("passage")),
          figures,
        ]
      : message(
          "Nothing in this collection smells of it",
          h("a", { href: doubtful }, "Look among the doubtful and the merely mentioned"),
        );
  return { title: label(id), browsing: true, source: id, content: [opening(source), body] };
}

function opening({ id, names }) {
  const above = lineage(id).slice(1).reverse().map(sourceLink);
  const name = ([code, word]) => h("i", { lang: code, title: language(code) }, word);
  const others = Object.entries(names).filter(([code]) => code !== "en");
  const kind = (source) =>
    h(
      "li",
      h("a", { href: sourcePath(source.id) }, label(source.id), h("span", number(size(source)))),
    );
  return h(
    "header.opening",
    h("p.eyebrow", joined([h("a", { href: "/" }, "Sources"), ...above], " / ")),
    h("h1", label(id)),
    others.length && h("p.lead", joined(others.map(name), " · ")),
    kinds(id).length &&
      h("ul.chips", { "aria-label": "Kinds" }, kinds(id).slice(0, KINDS).map(kind)),
  );
}

function results(heading, noun, { total, hits, sources }, query) {
  if (!total) return section(heading, null, h("p.quiet", `No ${noun} has been found.`));
  const all = address("/search", { ...query, limit: null });
  return section(
    heading,
    [
      heading === "Pictures" && keyHint(),
      h("a", { href: all }, total > 1 ? `All ${count(total, noun)}` : count(total, noun)),
      csvLink("/api/search.csv", query),
    ],
    arranged(hits.map((hit) => hitCard(hit, sources))),
  );
}

function company(related) {
  if (!related.length) return h("p.quiet", "It has not been found together with another source.");
  const most = Math.max(...related.map(size));
  const row = ({ id, images, passages }) =>
    h(
      "li",
      { title: `Together in ${count(images, "picture")} and ${count(passages, "passage")}` },
      sourceLink(id),
      h(
        "span.meter",
        h("span.images", { "--share": images / most }),
        h("span.passages", { "--share": passages / most }),
      ),
      h("span.quiet", number(images + passages)),
    );
  return h("ol.company", related.map(row));
}
