// A picture with its boxes, and a passage with its words marked.

import { h, joined } from "./dom.js";
import { label } from "./sources.js";
import { percent } from "./words.js";

const MOST_BOXES = 6;
const QUOTED_WHOLE = 320;
const WORDS_AROUND = 20;

export const thumbnailUrl = (id, size) =>
  `/api/items/${encodeURIComponent(id)}/picture?size=${size}`;

/** `picture` has the upright size that boxes refer to. Boxes not in `shown` wait hidden. */
export function framed(picture, url, alt, shown) {
  const image = h("img", { src: url, alt, loading: "lazy" });
  const frame = h("span.picture", { "--ratio": picture.width / picture.height }, image);
  frame.append(...boxes(picture, shown));
  image.addEventListener("error", () => {
    frame.replaceChildren(h("span.missing", "This picture’s file cannot be read just now."));
  });
  return frame;
}

const corner = ({ box: [x, y] }) => `${x},${y}`;

/** The likely findings whose boxes can be told apart at a glance. */
export function distinct({ findings }) {
  const likely = findings.filter((finding) => finding.likely);
  const first = (finding) => likely.find((other) => corner(other) === corner(finding)) === finding;
  return likely.filter(first).slice(0, MOST_BOXES);
}

function boxes(picture, shown) {
  // Boxes often share a corner, where their labels would hide each other.
  const atCorner = new Map();
  return picture.findings.map((finding) => {
    const {
      source,
      box: [x, y, width, height],
      likely,
    } = finding;
    const stacked = atCorner.get(corner(finding)) ?? 0;
    if (shown.includes(finding)) atCorner.set(corner(finding), stacked + 1);
    const place = {
      "--x": x / picture.width,
      "--y": y / picture.height,
      "--width": width / picture.width,
      "--height": height / picture.height,
      "--stacked": stacked,
    };
    const box = h("span.box", { "data-source": source, ...place }, h("span", label(source)));
    box.classList.toggle("unsure", !likely);
    box.classList.toggle("spare", !shown.includes(finding));
    box.classList.toggle("at-top", place["--y"] < 0.1);
    box.classList.toggle("at-right", place["--x"] > 0.6);
    return box;
  });
}

export function quotation({ language, segments }) {
  return h("blockquote.passage", { lang: language, dir: "auto" }, segments.map(marked));
}

/** The same for a list: a long passage keeps only what is around its marked words. */
export function excerpt({ language, segments }) {
  if (segments.reduce((length, { text }) => length + text.length, 0) <= QUOTED_WHOLE) {
    return quotation({ language, segments });
  }
  const kept = segments.length > 3 ? WORDS_AROUND / 2 : WORDS_AROUND;
  const shorten = (segment, index) => {
    const words = segment.text.split(/\s+/);
    const head = index > 0 || segments.length === 1 ? kept : 0;
    const tail = index < segments.length - 1 || segments.length === 1 ? kept : 0;
    if (segment.highlight || words.length <= head + tail + WORDS_AROUND / 4) return segment;
    const before = `${words.slice(0, head).join(" ")}${head ? "\u00a0" : ""}`;
    return { text: `${before}… ${words.slice(words.length - tail).join(" ")}` };
  };
  return quotation({ language, segments: segments.map(shorten) });
}

function marked({ text, highlight, source, tone }) {
  if (!highlight) return text;
  const notes = [tone !== "unstated" && tone, highlight === "mentioned" && "only mentioned"];
  const title = source && [label(source), ...notes].filter(Boolean).join(", ");
  return h(`mark.${highlight}`, { title, "data-source": source, "data-tone": tone }, text);
}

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
