// Search with the command line's filters. The address holds them all.

import { address, get, post } from "../api.js";
import { arranged, hitCard, itemPath } from "../cards.js";
import { fill, h, joined } from "../dom.js";
import { choice, field } from "../fields.js";
import { notify } from "../notice.js";
import { amended } from "../router.js";
import { csvLink, failure, keyHint, message, pager } from "../sections.js";
import { allSources, label, sourceLink } from "../sources.js";
import { fileInput, takeFiles } from "../upload.js";
import { count, language, number, percent } from "../words.js";

const PAGE_SIZE = 24;
const NOUNS = { image: "picture", passage: "passage" };
const SUBJECTS = ["q", "source", "passage", "like"];
const wide = matchMedia("(min-width: 40rem)");

export async function searchPage({ about, parameters }) {
  const outcome = h("div.outcome");
  const form = searchForm(about, parameters, outcome);
  const query = { ...parameters, limit: PAGE_SIZE };
  await show(outcome, get("/api/search", query), parameters, csvLink("/api/search.csv", query));
  const subject = parameters.q ?? (parameters.source && label(parameters.source));
  const title = subject ? `Search: ${subject.slice(0, 60)}` : "Search";
  return { title, content: [h("h1.unseen", "Search"), form, outcome] };
}

async function show(outcome, pending, parameters, download) {
  try {
    fill(outcome, listing(await pending, parameters, download));
  } catch (error) {
    fill(outcome, failure(error));
  }
}

function listing(results, parameters, download) {
  const { total, hits, sources, undated } = results;
  const anyYear = amended({ first_year: null, last_year: null, offset: null });
  const leftOut = undated > 0 && h("a", { href: anyYear }, `${number(undated)} undated left out`);
  if (!total) {
    const advice = results.message ?? "Try another word, or fewer filters.";
    return message("Nothing found", joined([advice, leftOut], " "));
  }
  const { like, min_score: least, upload } = parameters;
  const summary = [
    sources.length && ["for ", joined(sources.map(sourceLink), ", ")],
    like && h("a", { href: itemPath({ id: like }) }, "like the chosen item"),
    upload && `for ${upload}`,
    least &&
      h("a", { href: amended({ min_score: null }) }, `show those under ${percent(least)} too`),
    leftOut,
  ];
  const list = arranged(hits.map((hit) => hitCard(hit, sources)));
  const heading = h("h2", count(total, NOUNS[parameters.kind] ?? "result"));
  const header = h(
    "header",
    h("div.summary", heading, h("p.quiet", joined(summary, " · "))),
    h("div.actions", sources.length && keyHint(), download),
  );
  const pages = !upload && pager(total, Number(parameters.offset ?? 0), PAGE_SIZE, list);
  return h("section.part", { "aria-label": "Results" }, header, list, pages);
}

function searchForm(about, given, outcome) {
  const input = (name, attributes) => h("input", { name, value: given[name], ...attributes });
  const select = (words, name, options) => field(words, choice(name, options, given[name]));
  const year = (words, name) => field(words, input(name, { type: "number", placeholder: "Any" }));
  const sources = allSources().map(({ id }) => [id, label(id)]);
  const words = input("q", {
    type: "search",
    "aria-label": "Words",
    placeholder: "A source in any of six languages, or any words",
  });
  const filters = h(
    "div.filters",
    select("Source", "source", [["", "Any"], ...sources.sort((a, b) => a[1].localeCompare(b[1]))]),
    select("Kind", "kind", [
      ["", "Both"],
      ["image", "Pictures"],
      ["passage", "Passages"],
    ]),
    select("Language", "language", [["", "Any"], ...about.languages.map((c) => [c, language(c)])]),
    select("Tone", "tone", [
      ["", "Any"],
      ["pleasant", "Pleasant"],
      ["foul", "Foul"],
      ["unstated", "Unstated"],
    ]),
    year("From year", "first_year"),
    year("To year", "last_year"),
    select("Order", "sort", [
      ["", "Best first"],
      ["year", "Oldest first"],
    ]),
    h(
      "label.check",
      h("input", { type: "checkbox", name: "mentions", value: "true", checked: !!given.mentions }),
      "Also merely mentioned",
    ),
  );
  const filtered = [...filters.querySelectorAll("[name]")].some(({ name }) => given[name]);
  const byPicture = (file) => searchByPicture(form, file, outcome);
  const passage = h(
    "textarea",
    { name: "passage", rows: 4, "aria-label": "Passage" },
    given.passage,
  );
  const form = h(
    "form.search",
    { action: "/search", role: "search", "aria-label": "Search with filters" },
    h("div.query", words, h("button.button.primary", "Search")),
    h("details.filtering", { open: wide.matches || filtered }, h("summary", "Filters"), filters),
    h(
      "details",
      { open: !!given.passage },
      h("summary", "Search by a passage or a picture"),
      h("div.by-example", passage, h("label.button", "Choose a picture…", fileInput(byPicture))),
    ),
    ["like", "min_score"].map((name) => input(name, { type: "hidden" })),
  );
  // A search has one subject, so giving one clears the others.
  form.addEventListener("input", ({ target }) => {
    if (!SUBJECTS.includes(target.name)) return;
    for (const name of [...SUBJECTS, "min_score"]) {
      if (name !== target.name) form.elements[name].value = "";
    }
  });
  takeFiles(form, byPicture);
  return form;
}

function searchByPicture(form, picture, outcome) {
  for (const name of SUBJECTS) form.elements[name].value = "";
  const filters = Object.fromEntries(new FormData(form));
  const send = (path, limit) => post(address(path, { ...filters, limit }), { picture });
  const save = async () => {
    const href = URL.createObjectURL(await (await send("/api/search.csv")).blob());
    h("a", { href, download: "results.csv" }).click();
  };
  const onclick = () => save().catch((error) => notify(error.message));
  fill(outcome, message("Reading the picture…"));
  const results = send("/api/search", 2 * PAGE_SIZE).then((response) => response.json());
  const download = h("button.link", { onclick }, "Download CSV");
  return show(outcome, results, { ...filters, upload: picture.name }, download);
}
