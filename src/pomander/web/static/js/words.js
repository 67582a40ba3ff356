// How numbers, years, languages and works are put into words.

const LANGUAGES = {
  en: "English",
  de: "German",
  fr: "French",
  it: "Italian",
  sl: "Slovene",
  nl: "Dutch",
};

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const language = (code) => LANGUAGES[code] ?? code;

/** The model is never certain, so it never says 100%. */
export const percent = (score) => `${Math.min(99, Math.round(score * 100))}%`;

export function years(span) {
  if (!span) return "undated";
  return span.first === span.last ? `${span.first}` : `${span.first}–${span.last}`;
}

export function title(item) {
  const name = item.title || item.location.split(/[\\/]/).pop();
  // A file's name stands in for a missing title, and reads better with spaces.
  return name.includes(" ") ? name : name.replace(/_+/g, " ").trim() || name;
}
