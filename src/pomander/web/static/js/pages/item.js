// One picture or passage: its sources to judge, and its best partners in the other medium.

import { address, get } from "../api.js";
import { arranged, byline, partnerCard } from "../cards.js";
import { fill, h } from "../dom.js";
import { framed, quotation, thumbnailUrl } from "../evidence.js";
import { particulars, spotlight } from "../findings.js";
import { judge, judgeable, sourceQuestion } from "../judging.js";
import { notify } from "../notice.js";
import { amended, redraw } from "../router.js";
import { csvLink, keyHint, message, section } from "../sections.js";
import { allSources, label, sourceLink } from "../sources.js";
import { language, title, years } from "../words.js";

const PARTNERS = 12;

export async function itemPage({ about, id, parameters }) {
  const path = `/api/items/${encodeURIComponent(id)}`;
  const query = { language: parameters.language, limit: PARTNERS };
  const [item, links] = await Promise.all([get(path), get(`${path}/partners`, query)]);
  const stage = h(item.kind === "image" ? "div.stage" : "div.stage.text");
  const partners = h("div");
  const show = (item, links) => {
    const url = thumbnailUrl(item.id, "large");
    fill(stage, item.kind === "image" ? framed(item, url, title(item)) : quotation(item));
    fill(partners, partnerSection(item, links, about, csvLink(`${path}/partners.csv`, query)));
  };
  show(item, links);

  const sources = sourceList(item, stage);
  // A verdict on a source changes the boxes, the marked words and the partners.
  sources.addEventListener("judged", () =>
    Promise.all([get(path), get(`${path}/partners`, query)]).then(
      (answers) => show(...answers),
      (error) => notify(error.message),
    ),
  );
  const wallLabel = h(
    "div.wall-label",
    h("p.eyebrow", item.kind === "image" ? "Picture" : "Passage"),
    h("h1", title(item)),
    h("p.byline", byline(item)),
    sources,
    missedSourceForm(item),
    record(item),
  );
  return { title: title(item), content: [h("div.exhibit", stage, wallLabel), partners] };
}

function sourceList(item, stage) {
  const row = (source, finding) => {
    const element = h("li.stop", { tabindex: "-1", "data-source": source });
    const name = h("p", sourceLink(source), " ", finding && particulars(finding, item.language));
    fill(element, name, judgeable(element, sourceQuestion(item, source)));
    return spotlight(element, source, stage);
  };
  const rows = (likely) =>
    item.findings.filter((found) => found.likely === likely).map((found) => row(found.source, found));
  const rejected = Object.keys(item.verdicts).filter((id) => item.verdicts[id] === "rejected");
  const [sure, doubtful] = [[...rows(true), ...rejected.map((id) => row(id))], rows(false)];
  const doubt = item.kind === "image" ? "Possibly also" : "Only mentioned";
  return h(
    "section.sources",
    { "aria-label": "Sources" },
    h("h2.eyebrow", "Smells of"),
    sure.length ? h("ul.rows", sure) : h("p.quiet", "No smell source has been found in it."),
    doubtful.length && h("details", h("summary", `${doubt} (${doubtful.length})`), h("ul.rows", doubtful)),
    sure.length + doubtful.length && keyHint(),
  );
}

function missedSourceForm(item) {
  const input = h("input", {
    id: "missed",
    list: "every-source",
    required: true,
    autocomplete: "off",
    placeholder: "Add a missed source (M)",
    "aria-label": "Add a missed source",
  });
  const add = async () => {
    const words = input.value.trim();
    const named = await get("/api/sources/named", { words });
    if (named.length !== 1) {
      const doubt = `“${words}” may be ${named.map(label).join(" or ")}. Choose one.`;
      return notify(named.length ? doubt : `No source is called “${words}”. Choose from the list.`);
    }
    await judge(sourceQuestion(item, named[0]), "accepted");
    await redraw();
    document.querySelector(`.stop[data-source="${CSS.escape(named[0])}"]`)?.focus();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    add().catch((error) => notify(error.message));
  };
  const names = allSources().map(({ id }) => label(id));
  const options = h("datalist", { id: "every-source" }, names.sort().map((name) => h("option", name)));
  return h("form.query", { onsubmit }, input, options, h("button.button", "Add"));
}

function record(item) {
  const dated = item.years && `${years(item.years)} (from the ${item.years.origin.replace("tei", "TEI")})`;
  const size = item.kind === "image" && `${item.width} × ${item.height} pixels`;
  const facts = [["Date", dated], ["Size", size], ["File", item.location], ...Object.entries(item.extra)];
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
      h("dl.facts", facts.map(([name, value]) => value && [h("dt", name), h("dd", value)])),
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
