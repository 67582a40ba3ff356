// The sources of one picture or passage, to judge and to add to.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { particulars } from "./evidence.js";
import { judge, judgeable, sourceQuestion } from "./judging.js";
import { notify } from "./notice.js";
import { redraw } from "./router.js";
import { keyHint } from "./sections.js";
import { allSources, label, sourceLink } from "./sources.js";

/** `update` only adds rows, so that nothing moves under the user's hand. */
export function sourceList({ kind }, stage) {
  const [sure, doubtful, doubt] = [h("ul.rows"), h("ul.rows"), h("summary")];
  const none = h("p.quiet", "No smell source has been found in it.");
  const folded = h("details", doubt, doubtful);
  const heading = h("h2.eyebrow", "Smell sources");
  const element = h(
    "section.sources",
    { "aria-label": "Sources" },
    heading,
    none,
    sure,
    folded,
    keyHint(),
  );
  for (const name of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    element.addEventListener(name, () => spotlight(element, stage));
  }

  const listed = new Set();
  function update(item) {
    const findings = new Map(item.findings.map((finding) => [finding.source, finding]));
    for (const source of [...findings.keys(), ...Object.keys(item.verdicts)]) {
      if (listed.has(source)) continue;
      listed.add(source);
      const finding = findings.get(source);
      (finding && !finding.likely ? doubtful : sure).append(row(item, source, finding));
    }
    none.hidden = sure.children.length > 0;
    folded.hidden = !doubtful.children.length;
    fill(
      doubt,
      `${kind === "image" ? "Possibly also" : "Only mentioned"} (${doubtful.children.length})`,
    );
    spotlight(element, stage);
  }
  return { element, update };
}

function row(item, source, finding) {
  const element = h("li.stop", { tabindex: "-1", "data-source": source });
  const name = h("p", sourceLink(source), " ", finding && particulars(finding, item.language));
  return fill(element, name, judgeable(element, sourceQuestion(item, source)));
}

/** Single out the box or words of the source whose row is pointed at or has the focus. */
function spotlight(list, stage) {
  const row = list.querySelector(".stop:hover") ?? list.querySelector(".stop:focus-within");
  const shown = [...stage.querySelectorAll("[data-source]")];
  for (const one of shown) one.classList.toggle("lit", one.dataset.source === row?.dataset.source);
  stage.classList.toggle(
    "spotlit",
    shown.some((one) => one.matches(".lit")),
  );
}

export function missedSourceForm(item) {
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
    const named = await get("/api/sources/named", { words: input.value });
    if (named.length !== 1) {
      const doubt = `“${words}” may be ${named.map(label).join(" or ")}. Choose one.`;
      return notify(named.length ? doubt : `No source is called “${words}”. Choose from the list.`);
    }
    // Undoing goes back to the verdict of now, which may be newer than this page.
    await judge(sourceQuestion(await get(`/api/items/${item.id}`), named[0]), "accepted");
    await redraw();
    document.querySelector(`.stop[data-source="${CSS.escape(named[0])}"]`)?.focus();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    add().catch((error) => notify(error.message));
  };
  const names = allSources()
    .map(({ id }) => label(id))
    .sort();
  const options = h(
    "datalist",
    { id: "every-source" },
    names.map((name) => h("option", name)),
  );
  return h("form.query", { onsubmit }, input, options, h("button.button", "Add"));
}
