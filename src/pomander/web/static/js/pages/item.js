// One picture or passage: its sources to judge, and its best partners in the other medium.

import { address, get } from "../api.js";
import { arranged, byline, partnerCard } from "../cards.js";
import { fill, h } from "../dom.js";
import { distinct, framed, quotation, thumbnailUrl } from "../evidence.js";
import { missedSourceForm, sourceList } from "../item-sources.js";
import { notify } from "../notice.js";
import { amended } from "../router.js";
import { csvLink, message, section } from "../sections.js";
import { language, title, years } from "../words.js";

const PARTNERS = 12;

export async function itemPage({ about, id, parameters }) {
  const path = `/api/items/${encodeURIComponent(id)}`;
  const query = { language: parameters.language, limit: PARTNERS };
  const load = () => Promise.all([get(path), get(`${path}/partners`, query)]);
  const [item, links] = await load();
  const stage = h(item.kind === "image" ? "div.stage" : "div.stage.text");
  const partners = h("div");
  const sources = sourceList(item, stage);
  const show = (item, links) => {
    const url = thumbnailUrl(item.id, "large");
    const isPicture = item.kind === "image";
    fill(stage, isPicture ? framed(item, url, title(item), distinct(item)) : quotation(item));
    fill(partners, partnerSection(item, links, about, csvLink(`${path}/partners.csv`, query)));
    sources.update(item);
  };
  show(item, links);

  // A verdict on a source changes the boxes, the marked words and the partners.
  let latest = 0;
  sources.element.addEventListener("judged", () => {
    const turn = ++latest;
    load().then(
      (answers) => turn === latest && show(...answers),
      (error) => notify(error.message),
    );
  });
  const wallLabel = h(
    "div.wall-label",
    h("p.eyebrow", item.kind === "image" ? "Picture" : "Passage"),
    h("h1", title(item)),
    h("p.byline", byline(item)),
    sources.element,
    missedSourceForm(item),
    record(item),
  );
  return { title: title(item), content: [h("div.exhibit", stage, wallLabel), partners] };
}

function record(item) {
  const dated =
    item.years && `${years(item.years)} (from the ${item.years.origin.replace("tei", "TEI")})`;
  const size = item.kind === "image" && `${item.width} × ${item.height} pixels`;
  const facts = [
    ["Date", dated],
    ["Size", size],
    ["File", item.location],
    ...Object.entries(item.extra),
  ];
  const text = item.segments.map((segment) => segment.text).join("");
  const compared = item.kind === "image" ? { picture: item.id } : { text, language: item.language };
  return [
    h(
      "p.actions",
      item.kind === "image" &&
        h("a", { href: address("/search", { like: item.id, kind: "image" }) }, "Similar pictures"),
      h(
        "a",
        { href: address("/compare", compared) },
        `Compare with your own ${item.kind === "image" ? "passage" : "picture"}`,
      ),
    ),
    h(
      "details",
      h("summary", "Catalogue record"),
      h(
        "dl.facts",
        facts.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
      ),
    ),
  ];
}

function partnerSection(item, links, about, download) {
  const isPicture = item.kind === "image";
  const heading = isPicture ? "Passages to hang beside it" : "Pictures to hang beside it";
  const chosen = new URLSearchParams(location.search).get("language");
  const tongue = (code) =>
    h(
      "li",
      h(
        "a",
        { href: amended({ language: code }), "aria-current": code === chosen && "true" },
        code ? language(code) : "All languages",
      ),
    );
  const held = about.collection.languages;
  const languages = isPicture && held.length > 1 && (links.length || chosen) && [null, ...held];
  const cards = links.map((link) => partnerCard(link, isPicture ? link.passage : link.picture));
  const lack = `No ${isPicture ? "passage" : "picture"} here shares a smell source with it.`;
  return section(
    heading,
    links.length && download,
    languages && h("ul.chips", { "aria-label": "Language" }, languages.map(tongue)),
    links.length ? arranged(cards) : message("No partner yet", lack),
  );
}
