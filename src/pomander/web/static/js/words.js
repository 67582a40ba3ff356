// How numbers, years, languages and works are put into words.

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const language = (code) => LANGUAGES.of(code);

/** The model is never certain, so it never says 100%. */
export const percent = (score) => `${Math.min(99, Math.round(score * 100))}%`;

export function years(span) {
  if (!span) return "undated";
  return span.first === span.last ? `${span.first}` : `${span.first}–${span.last}`;
}

export const title = (item) => item.title || item.location.split(/[\\/]/).pop();
