// A passage and a picture of the user's own, and whether they evoke the same smell.

import { address, post } from "../api.js";
import { fill, h } from "../dom.js";
import { distinct, framed, particulars, quotation, thumbnailUrl } from "../evidence.js";
import { choice, field } from "../fields.js";
import { failure, message } from "../sections.js";
import { label } from "../sources.js";
import { fileInput, previewUrl, takeFiles } from "../upload.js";
import { language, percent } from "../words.js";

const LONGEST_SHARED_TEXT = 100_000;

export async function comparePage({ about, parameters }) {
  const stored = parameters.picture;
  let picture = stored && { fields: { item: stored }, url: thumbnailUrl(stored, "large") };
  let latest = 0;

  const outcome = h("div.outcome", { "aria-live": "polite" });
  const preview = h("span.preview");
  const text = h("textarea", { name: "text", rows: 9, required: true }, parameters.text);
  const languages = [["", "Detect it"], ...about.languages.map((code) => [code, language(code)])];
  const tongue = choice("language", languages, parameters.language);

  const showPreview = () =>
    fill(
      preview,
      picture && h("img", { src: picture.url, alt: "The chosen picture" }),
      h("b", picture ? "Choose another picture" : "Drop a picture here, or choose one"),
      !picture && h("span.quiet", "JPEG, PNG, TIFF, JPEG 2000, WebP and more"),
    );

  /** Show progress, then what `work` returns or throws, unless something newer has begun. */
  async function attempt(progress, work) {
    const turn = ++latest;
    fill(outcome, message(progress));
    const result = await work(() => turn === latest).catch(failure);
    if (turn !== latest) return;
    fill(outcome, result);
    if (result) outcome.scrollIntoView({ block: "nearest" });
  }

  async function answer() {
    if (!picture) throw new Error("Drop or choose a picture first.");
    const { fields, url } = picture;
    const passage = { text: text.value, language: tongue.value };
    if (outcome.isConnected) {
      const view = text.value.length <= LONGEST_SHARED_TEXT && { ...passage, picture: fields.item };
      history.replaceState(null, "", address("/compare", view || {}));
    }
    const response = await post("/api/compare", { ...passage, ...fields });
    return comparison(await response.json(), url);
  }

  const compare = () => attempt("Reading the passage and the picture…", answer);
  const take = (file) =>
    attempt("Reading the picture…", async (isLatest) => {
      picture = null;
      showPreview();
      const url = await previewUrl(file, about.upload_limit);
      if (!isLatest()) return null;
      picture = { fields: { picture: file }, url };
      showPreview();
      return text.value.trim() && answer();
    });

  const onsubmit = (event) => {
    event.preventDefault();
    compare();
  };
  const form = h(
    "form.compare",
    { onsubmit },
    field("Passage", text),
    h("label.field", h("span", "Picture"), h("span.drop", preview, fileInput(take))),
    h("div.submit", field("Language", tongue), h("button.button.primary", "Compare")),
  );
  const header = h(
    "header.opening",
    h("h1", "Do they evoke the same smell?"),
    h(
      "p.lead",
      "Paste a passage in English, German, French, Italian, Slovene or Dutch, and drop a picture.",
    ),
  );
  const page = h("div", header, form, outcome);
  takeFiles(page, take);
  showPreview();
  if (picture && parameters.text) compare();
  return { title: "Compare", content: page };
}

function comparison({ label: answer, score, sources, passage, picture }, url) {
  const names = new Intl.ListFormat("en").format(sources.map((id) => label(id).toLowerCase()));
  const likely = (side) =>
    side.findings.filter((one) => one.likely || sources.includes(one.source));
  const list = (heading, side, none) =>
    h(
      "div",
      h("h3.eyebrow", heading),
      likely(side).length
        ? h(
            "ul.rows",
            likely(side).map((found) => row(found, side.language)),
          )
        : h("p.quiet", none),
    );
  const row = (finding, code) =>
    h("li", h("p", h("b", label(finding.source)), " ", particulars(finding, code)));
  const shared = picture.findings.filter(({ source }) => sources.includes(source));
  return h(
    "section.answer",
    { "aria-label": "Answer", "data-answer": answer },
    h(
      "header",
      h("span.badge", answer),
      h("h2", answer === "YES" ? `Both evoke ${names || "the same smell"}` : "They share no smell"),
      h("span.quiet", `Score ${percent(score)}`),
    ),
    h(
      "div.sides",
      h(
        "div",
        quotation(passage),
        list(`The ${language(passage.language)} passage smells of`, passage, "No smell source."),
      ),
      h(
        "div.seen",
        framed(picture, url, "The picture", shared.length ? shared : distinct(picture)),
        list("The picture shows", picture, "No smell source."),
      ),
    ),
  );
}
