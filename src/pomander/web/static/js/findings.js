// The list of the sources found in one picture or passage.

import { h, joined } from "./dom.js";
import { percent } from "./words.js";

/** The words, qualities, tone and score of a finding. */
export function particulars({ score, by, words, qualities, tone }, language) {
  const quoted = words.map((text) => h("q", { lang: language }, text));
  const notes = [
    quoted.length && joined(quoted, ", "),
    qualities.length && h("i", { lang: language }, qualities.join(", ")),
    tone !== "unstated" && tone,
    by === "model" && percent(score),
  ];
  return h("span.quiet", joined(notes, " · "));
}

/** Single out the box or words of the source in `row` while it is pointed at or has the focus. */
export function spotlight(row, source, stage) {
  const shine = (on) => () => {
    stage.classList.toggle("spotlit", on);
    for (const shown of stage.querySelectorAll("[data-source]")) {
      shown.classList.toggle("lit", on && shown.dataset.source === source);
    }
  };
  for (const name of ["pointerenter", "focusin"]) row.addEventListener(name, shine(true));
  for (const name of ["pointerleave", "focusout"]) row.addEventListener(name, shine(false));
  return row;
}
