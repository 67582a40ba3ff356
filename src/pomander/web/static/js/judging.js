// Accept, reject and undo, by button or key.

import { put } from "./api.js";
import { fill, h } from "./dom.js";
import { notify } from "./notice.js";
import { redraw } from "./router.js";
import { label } from "./sources.js";

const past = [];
// Keys can come faster than answers, and undoing relies on their order.
let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work).catch((error) => notify(error.message)));

export function sourceQuestion(item, source) {
  const path = `/api/items/${item.id}/sources/${encodeURIComponent(source)}`;
  return { path, name: label(source), verdict: item.verdicts[source] ?? null };
}

export function pairQuestion({ picture, passage, verdict }) {
  return { path: `/api/pairs/${picture.id}/${passage.id}`, name: "This pair", verdict };
}

/** Let `element` be judged while it has the focus, and return its buttons. */
export function judgeable(element, question) {
  const buttons = h("span.verdict", { role: "group", "aria-label": question.name });
  const choice = (verdict, word, done, key) =>
    h(
      `button.${verdict}`,
      {
        "aria-pressed": `${question.verdict === verdict}`,
        "aria-keyshortcuts": key,
        title: question.verdict === verdict ? "Take this verdict back" : `${word} (${key})`,
        onclick() {
          element.focus({ preventScroll: true });
          judge(question, question.verdict === verdict ? null : verdict);
        },
      },
      question.verdict === verdict ? done : word,
    );
  question.show = () => {
    element.dataset.verdict = question.verdict ?? "";
    fill(
      buttons,
      choice("accepted", "Accept", "Accepted by you", "A"),
      choice("rejected", "Reject", "Rejected by you", "R"),
    );
  };
  question.element = element;
  element.question = question;
  question.show();
  return buttons;
}

export function judge(question, verdict) {
  return inTurn(async () => {
    const before = question.verdict;
    await record(question, verdict);
    past.push({ question, before });
    const undoButton = h("button.link", { onclick: undo }, "Undo (U)");
    notify(`${question.name}: ${verdict ?? "verdict taken back"}.`, undoButton);
  });
}

export function undo() {
  return inTurn(async () => {
    if (!past.length) return notify("There is nothing to undo.");
    const { question, before } = past.at(-1);
    await record(question, before);
    past.pop();
    if (question.element?.isConnected) question.element.focus();
    else if (document.querySelector(".stop")) await redraw();
    notify(`${question.name}: undone.`);
  });
}

async function record(question, verdict) {
  await put(question.path, { verdict });
  question.verdict = verdict;
  question.show?.();
  question.element?.dispatchEvent(new Event("judged", { bubbles: true }));
}
