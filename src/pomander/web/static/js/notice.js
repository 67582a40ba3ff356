// The one line that confirms an action or reports its failure.

import { fill, h } from "./dom.js";

const SECONDS_SHOWN = 8;
let timer;

export function notify(...content) {
  const notice = document.getElementById("notice");
  fill(notice, h("p", content));
  clearTimeout(timer);
  timer = setTimeout(() => fill(notice), SECONDS_SHOWN * 1000);
}
