// Single keys, which work whenever the user is not typing.

import { judge, undo } from "./judging.js";
import { notify } from "./notice.js";

const ACTIONS = {
  j: () => step(1),
  k: () => step(-1),
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  u: undo,
  m: () => document.getElementById("missed")?.focus(),
  "/": () => [...document.querySelectorAll("[name=q]")].at(-1).select(),
  "?": () => document.getElementById("keys").togglePopover(),
};

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") target.blur();
      return;
    }
    if (key === "Enter" && target.matches(".stop")) return target.querySelector("a")?.click();
    const action = ACTIONS[key.toLowerCase()];
    // A key held down must not judge a whole page.
    if (!action || (event.repeat && !"jk".includes(key))) return;
    event.preventDefault();
    action();
  });
}

const current = () => document.activeElement.closest(".stop");

function step(by) {
  const stops = [...document.querySelectorAll(".stop")].filter((stop) => stop.checkVisibility());
  const next = current() ? stops[stops.indexOf(current()) + by] : stops[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

function decide(verdict) {
  const question = current()?.question;
  if (!question) return notify("First choose a source or a pair, with J and K or by clicking.");
  judge(question, verdict);
  step(1);
}
