// The first page: what the collection holds, by its most telling sources.

import { address, get } from "../api.js";
import { h, joined } from "../dom.js";
import { thumbnailUrl } from "../evidence.js";
import { csvLink, message, section } from "../sections.js";
import { label, sourcePath } from "../sources.js";
import { timeline } from "../timeline.js";
import { count } from "../words.js";

export async function homePage({ about: { collection } }) {
  const { name, images, passages, documents } = collection;
  const [covers, decades] = await Promise.all([get("/api/covers"), get("/api/timeline")]);
  const all = (kind, words) => h("a", { href: address("/search", { kind }) }, words);
  const header = h(
    "header.opening",
    h("p.eyebrow", `Collection · ${name}`),
    h("h1", "What does it smell of?"),
    h(
      "p.lead",
      [all("image", count(images, "picture")), " and ", all("passage", count(passages, "passage"))],
      ` from ${count(documents, "document")}, read for the things in them that smell.`,
    ),
  );
  const command = h("code", "pomander index FOLDER --collection DIR");
  const body = covers.length
    ? [
        h("div.covers", covers.map(cover)),
        section("Through the years", csvLink("/api/timeline.csv"), timeline(decades)),
      ]
    : message("No smell source has been found yet", "Add pictures and books with ", command, ".");
  return { title: name, browsing: true, content: [header, body] };
}

function cover({ source: { id, images, passages }, item }) {
  const counts = [images && count(images, "picture"), passages && count(passages, "passage")];
  return h(
    "a.cover.stop",
    { href: sourcePath(id) },
    h("span.face", face(item)),
    h("h2", label(id)),
    h("p.quiet", joined(counts, " · ")),
  );
}

function face({ id, kind, width, height, language, findings: [finding] }) {
  if (kind === "passage") return h("q", { lang: language }, finding?.words[0] ?? "…");
  // The crop keeps the source in view.
  const [x, y, across, down] = finding?.box ?? [0, 0, width, height];
  const centre = { "--x": (x + across / 2) / width, "--y": (y + down / 2) / height };
  const onerror = (event) => event.target.remove();
  return h("img", { src: thumbnailUrl(id, "small"), alt: "", onerror, ...centre });
}
