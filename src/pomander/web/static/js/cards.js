// Pictures and passages as they appear in lists.

import { h, joined } from "./dom.js";
import { framed, quotation, thumbnailUrl } from "./evidence.js";
import { judgeable, pairQuestion, sourceQuestion } from "./judging.js";
import { label } from "./sources.js";
import { language, percent, title, years } from "./words.js";

const SOURCES_NAMED = 4;

export const itemPath = (item) => `/items/${item.id}`;

export function byline(item) {
  const page = item.page && `p. ${item.page}`;
  const parts = [item.creator, years(item.years), page, item.language && language(item.language)];
  return joined(parts, " · ");
}

/** Pictures as a gallery and passages in columns, or both in one list where the order matters. */
export function arranged(cards) {
  const pictures = cards.filter((card) => card.matches(".picture-card")).length;
  const layout = pictures === cards.length ? "gallery" : pictures ? "mixed" : "anthology";
  return h(`div.${layout}`, cards);
}

/** `sources` are those that were searched for. The one that the hit answers can be judged. */
export function hitCard({ item, score, found_by, likely }, sources = []) {
  const found = item.findings.map((finding) => finding.source);
  if (found_by !== "source") return card(item, [named(found)]);
  const source = sources.length === 1 ? sources[0] : found[0];
  const others = named(found.filter((id) => id !== source)).toLowerCase();
  const doubt = !likely && (item.kind === "image" ? "possibly" : "only mentioned");
  const certain = item.verdicts[source] === "accepted";
  const notes = [source && label(source), others, !certain && percent(score), doubt];
  return card(item, notes, source && sourceQuestion(item, source));
}

export function partnerCard(link, item) {
  return card(item, [named(link.sources), percent(link.score)], pairQuestion(link));
}

function named(sources) {
  const more = sources.length > SOURCES_NAMED ? "…" : "";
  return sources.slice(0, SOURCES_NAMED).map(label).join(", ") + more;
}

function card(item, [sources, ...notes], question) {
  const isPicture = item.kind === "image";
  const element = h(`article.stop.${isPicture ? "picture" : "passage"}-card`, {
    tabindex: "-1",
    "data-id": item.id,
    "--ratio": isPicture && item.width / item.height,
  });
  const link = { href: itemPath(item) };
  const picture = () => framed(item, thumbnailUrl(item.id, "small"), title(item));
  element.append(
    isPicture ? h("a", { ...link, tabindex: "-1" }, picture()) : quotation(item),
    h("div.caption", h("h3", h("a", link, title(item))), h("p.quiet", byline(item))),
    h(
      "div.found",
      h("p", joined([sources, ...notes.map((note) => note && h("span.score", note))], " · ")),
      question && judgeable(element, question),
    ),
  );
  return element;
}
