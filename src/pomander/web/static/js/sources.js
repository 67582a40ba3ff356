// The vocabulary with the collection's counts, as last fetched.

import { get } from "./api.js";
import { h } from "./dom.js";
import { capital } from "./words.js";

let byId = new Map();

export async function loadSources() {
  byId = new Map((await get("/api/sources")).map((source) => [source.id, source]));
}

export const allSources = () => [...byId.values()];
export const label = (id) => capital(byId.get(id)?.label ?? id);
export const size = (source) => source.images + source.passages;
export const sourcePath = (id) => `/sources/${encodeURIComponent(id)}`;
export const sourceLink = (id) => h("a", { href: sourcePath(id) }, label(id));

/** The sources directly below one (or below `null`) that the collection has, largest first. */
export function kinds(id) {
  const found = allSources().filter((source) => source.parent === id && size(source));
  return found.sort((a, b) => size(b) - size(a));
}

/** The source, then each one above it. */
export const lineage = (id) => (byId.has(id) ? [id, ...lineage(byId.get(id).parent)] : []);
