// A picture with its boxes, and a passage with its words marked.

import { h } from "./dom.js";
import { label } from "./sources.js";

export const thumbnailUrl = (id, size) => `/api/items/${id}/picture?size=${size}`;

/** `picture` has the upright size that the boxes of `findings` refer to. */
export function framed(picture, url, alt, findings = picture.findings) {
  const image = h("img", { src: url, alt, loading: "lazy" });
  const frame = h("span.picture", { "--ratio": picture.width / picture.height }, image);
  frame.append(...boxes(picture, findings));
  image.addEventListener("error", () => {
    frame.replaceChildren(h("span.missing", "This picture’s file cannot be read just now."));
  });
  return frame;
}

function boxes({ width, height }, findings) {
  const boxed = findings.filter((finding) => finding.box);
  // Boxes often share a corner, where their labels would hide each other.
  const atCorner = new Map();
  return boxed.map(({ source, box: [x, y, w, h_], likely }) => {
    const corner = `${x},${y}`;
    const stacked = atCorner.get(corner) ?? 0;
    atCorner.set(corner, stacked + 1);
    return h(
      likely ? "span.box" : "span.box.unsure",
      {
        "data-source": source,
        "--x": x / width,
        "--y": y / height,
        "--width": w / width,
        "--height": h_ / height,
        "--stacked": stacked,
      },
      h("span", label(source)),
    );
  });
}

export function quotation({ language, segments }) {
  return h("blockquote.passage", { lang: language, dir: "auto" }, segments.map(marked));
}

function marked({ text, highlight, source, tone }) {
  if (!highlight) return text;
  const notes = [tone !== "unstated" && tone, highlight === "mentioned" && "only mentioned"];
  const title = source && [label(source), ...notes].filter(Boolean).join(", ");
  return h(`mark.${highlight}`, { title, "data-source": source, "data-tone": tone }, text);
}
