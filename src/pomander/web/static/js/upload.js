// Choose, drop or paste one picture.

import { post } from "./api.js";
import { h } from "./dom.js";

/** Browsers cannot show TIFF or JPEG 2000, so the server draws every upload. */
export async function previewUrl(file, limit) {
  if (file.size > limit) {
    throw new Error(`${file.name} is larger than ${limit / 1e6} MB. Use a smaller copy.`);
  }
  const response = await post("/api/preview", { picture: file });
  return URL.createObjectURL(await response.blob());
}

export function fileInput(onFile) {
  const input = h("input.unseen", { type: "file" });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = ""; // Or choosing the same file again, once mended, would do nothing.
    if (file) onFile(file);
  });
  return input;
}

export function takeFiles(area, onFile) {
  const take = (event, { files }) => {
    area.classList.remove("dragging");
    if (!files.length) return;
    event.preventDefault();
    onFile(files[0]);
  };
  area.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    area.classList.add("dragging");
  });
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => take(event, event.dataTransfer));
  area.addEventListener("paste", (event) => {
    // Word puts a picture of the copied words on the clipboard beside them.
    if (!event.clipboardData.getData("text/plain")) take(event, event.clipboardData);
  });
}

/** A file that misses its target would replace the page, and with it the pasted passage. */
export function ignoreStrayFiles() {
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
  }
}
