// What the user has accepted and rejected, to look over, change and take away.

import { get } from "../api.js";
import { byline, itemPath } from "../cards.js";
import { fill, h } from "../dom.js";
import { excerpt, framed, thumbnailUrl } from "../evidence.js";
import { judgeable, pairQuestion, sourceQuestion } from "../judging.js";
import { csvLink, keyHint, message, pager, section } from "../sections.js";
import { label } from "../sources.js";
import { count, title } from "../words.js";

const PAGE_SIZE = 50;

export async function verdictsPage({ parameters }) {
  const offset = Number(parameters.offset ?? 0);
  const { total, entries } = await get("/api/verdicts", { offset, limit: PAGE_SIZE });
  const header = h(
    "header.opening",
    h("h1", "Your verdicts"),
    h("p.lead", "They are kept in the collection, and override the model in search and export."),
  );
  const pairsFile = h(
    "a",
    { href: "/api/verdicts/pairs.json", title: "For: pomander train pairs.json -o DIR" },
    "Download pairs for training",
  );
  const body = total
    ? section(
        count(total, "verdict"),
        [pairsFile, csvLink("/api/verdicts.csv")],
        h("ul.ledger", entries.map(entry)),
        pager(total, offset, PAGE_SIZE),
      )
    : message("No verdict yet", "Accept or reject sources and pairs as you browse.", keyHint());
  return { title: "Verdicts", content: [header, body] };
}

function entry({ item, source, passage, verdict }) {
  const question = source
    ? sourceQuestion(item, source)
    : pairQuestion({ picture: item, passage, verdict });
  const quoted = item.kind === "passage" ? item : passage;
  const element = h("li.stop", { tabindex: "-1" });
  return fill(
    element,
    item.kind === "image" ? picture(item) : h("span.pilcrow", { "aria-hidden": "true" }, "¶"),
    h(
      "div",
      h("p.eyebrow", source ? `Source · ${label(source)}` : "Pair"),
      quoted && excerpt(quoted),
      [passage, item].map((one) => one && credit(one)),
    ),
    judgeable(element, question),
  );
}

const picture = (item) =>
  h(
    "a.thumb",
    { href: itemPath(item), tabindex: "-1" },
    framed(item, thumbnailUrl(item.id, "small"), title(item), []),
  );

const credit = (item) =>
  h("p.quiet", h("a", { href: itemPath(item) }, title(item)), " · ", byline(item));
