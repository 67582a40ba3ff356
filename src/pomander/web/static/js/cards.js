// Pictures and passages as they appear in lists.

import { fill, h, joined } from "./dom.js";
import { excerpt, framed, thumbnailUrl } from "./evidence.js";
import { judgeable, pairQuestion, sourceQuestion } from "./judging.js";
import { label } from "./sources.js";
import { language, percent, title, years } from "./words.js";

const SOURCES_NAMED = 3;

export const itemPath = (item) => `/items/${item.id}`;

export function byline(item) {
  const page = item.page && `p. ${item.page}`;
  const facts = joined([years(item.years), page, item.language && language(item.language)], " · ");
  return [item.creator && h("span.creator", item.creator), h("span", item.creator && " · ", facts)];
}

/** Pictures as a gallery and passages in columns, or both in one list where the order matters. */
export function arranged(cards) {
  const pictures = cards.filter((card) => card.matches(".picture-card")).length;
  const layout = pictures === cards.length ? "gallery" : pictures ? "mixed" : "anthology";
  return h(`div.${layout}`, cards);
}

/** `sources` are those that were searched for. The one that the hit answers can be judged. */
export function hitCard({ item, score, found_by, likely }, sources) {
  const found = item.findings.map((finding) => finding.source);
  if (found_by !== "source") return card(item, [named(found), tone(item)]);
  const source = sources.length === 1 ? sources[0] : found[0];
  const notes = [
    source && label(source),
    item.verdicts[source] !== "accepted" && percent(score),
    !likely && (item.kind === "image" ? "possibly" : "only mentioned"),
    tone(item),
    named(found.filter((id) => id !== source)).toLowerCase(),
  ];
  return card(item, notes, source && sourceQuestion(item, source));
}

export function partnerCard(link, item) {
  const score = link.verdict === null && percent(link.score);
  return card(item, [named(link.sources), score, tone(item)], pairQuestion(link));
}

function named(sources) {
  const more = sources.length > SOURCES_NAMED ? "…" : "";
  return sources.slice(0, SOURCES_NAMED).map(label).join(", ") + more;
}

function tone({ findings }) {
  const tones = new Set(findings.filter((one) => one.likely).map((one) => one.tone));
  return ["pleasant", "foul"].filter((stated) => tones.has(stated)).join(" and ");
}

function card(item, [sources, ...notes], question) {
  const isPicture = item.kind === "image";
  const element = h(`article.stop.${isPicture ? "picture" : "passage"}-card`, {
    tabindex: "-1",
    "--ratio": isPicture && item.width / item.height,
  });
  const href = itemPath(item);
  // One box, for what is in question. More would hide a small picture.
  const boxed = item.findings.slice(0, question ? 1 : 0);
  const picture = () => framed(item, thumbnailUrl(item.id, "small"), title(item), boxed);
  const found = joined([sources, ...notes.map((note) => note && h("span.note", note))], " · ");
  return fill(
    element,
    isPicture ? h("a", { href, tabindex: "-1" }, picture()) : excerpt(item),
    h(
      "div.caption",
      h("h3", { title: title(item) }, h("a", { href }, title(item))),
      h("p.quiet", byline(item)),
    ),
    h("div.found", h("p", found), question && judgeable(element, question)),
  );
}
