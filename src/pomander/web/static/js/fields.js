// Labelled form controls.

import { h } from "./dom.js";

export const field = (words, control) => h("label.field", h("span", words), control);

/** A drop-down list of `[value, words]`. */
export function choice(name, options, chosen) {
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  return h("select", { name }, options.map(option));
}
