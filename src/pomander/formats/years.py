"""Read when a work was made. What is implausible or unclear is unknown, never a guess."""

import re
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from pomander.formats.cells import cell_text
from pomander.records import Years

Origin = Literal["catalogue", "manifest", "tei", "file name"]

# Smaller bare numbers are centuries or years cut short: catalogues hold "17" and "164".
_EARLIEST_BARE_YEAR = 300
_LONGEST_SPAN = 500
# In a file's name, a later year is most likely that of the scan.
_YEARS_IN_NAMES = range(1400, 2000)

_TO = r"\s*(?:[-‐‑–—−/]|to|and|or|bis|und|oder|à|et|ou|e|o|tot|en|of|do|in)\s*"
_ABOUT = r"(?:(?:circa|ca?|um|vers)\.?\s*)?"
_ORDINAL = r"(\d\d?|[ivx]+)(?:st|nd|rd|th|ste|de|ème|eme|e|°|\.)?"
_CENTURY = r"(?:cent|c\b|jahrh|jh|si[eè]cle|s\.|sec|eeuw|stol)"
_CENTURIES = (
    rf"\b{_ORDINAL}(?:{_TO}{_ORDINAL})?[\s-]*{_CENTURY}",
    rf"\bsec(?:olo|c?\.)?\s*{_ORDINAL}(?:{_TO}{_ORDINAL})?\b",
)
_BEFORE_CHRIST = r"(?<![a-z])(?:b\.?\s?c\b|bce\b|v\.\s?chr|av\.\s?j|a\.\s?c\.|pr\.\s?n)"
_COUNTERS = r"img|image|dsc|pic|photo|foto|scan|ocr|page|seite|p|plate|fol|no|nr|inv|id|art|doc|ms"
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


def parse_years(value: object, origin: Origin) -> Years | None:
    """The years in `1660.0`, `c. 1660`, `1650-60`, `1660s`, `17th century` or a full date."""
    return _parse(cell_text(value)[:200].casefold(), origin)


def years_between(earliest: object, latest: object, origin: Origin) -> Years | None:
    """The years of two cells. If only one is plausible, it stands for both."""
    ends = filter(None, (parse_years(earliest, origin), parse_years(latest, origin)))
    return _plausible([year for end in ends for year in (end.first, end.last)], origin)


def years_in_name(stem: str, *, words: int) -> Years | None:
    """The one year or range in a file name of at least `words` words, unlike `IMG_1660`."""
    if not re.search("1[0-9]{3}", stem):
        return None
    tokens = re.findall(r"[^\W_]+", stem.casefold())
    places = [
        place
        for place, token in enumerate(tokens)
        if re.fullmatch("[0-9]{4}", token)
        and int(token) in _YEARS_IN_NAMES
        and not (place and re.fullmatch(_COUNTERS, tokens[place - 1]))
    ]
    named = sum(
        token.isalpha() and len(token) > 2 and not re.fullmatch(_COUNTERS, token)
        for token in tokens
    )
    if named < words or not places or places[-1] - places[0] > 1:
        return None
    return _plausible([int(tokens[place]) for place in places], "file name")


@lru_cache(maxsize=4096)  # A catalogue repeats its dates.
def _parse(text: str, origin: Origin) -> Years | None:
    if re.search(_BEFORE_CHRIST, text):
        found = _centuries(text) or [int(number) for number in re.findall(r"\d+", text)[:2]]
        return _plausible([-year for year in found if year < 10_000], origin)
    return _plausible(_years(text) or _centuries(text), origin)


def _years(text: str) -> list[int]:
    text = re.sub(r"^([12])[.,'’\s](\d{3})(?!\d)", r"\1\2", text)  # A thousands separator.
    text = re.sub(r"^(\d{4})[01]\d[0-3]\d$", r"\1", text)
    text = re.sub(r"(?<=\d{4})([-/.])\d\d?\1\d\d?(?!\d)(?:t[\d:.+z]+)?", "", text)
    if match := re.search(rf"(?<!\d)(\d{{4}})(?!\d)(['’]?s\b|er\b)?(?:{_TO}{_ABOUT}(\d+))?", text):
        digits, plural, end = match.groups()
        first = int(digits)
        last = int(digits[: -len(end)] + end) if end and len(end) <= 4 else first
        if last < first and len(end) < 4:
            last = first  # That was a month: 1650-06.
        if plural:
            last += 99 if last % 100 == 0 else 9
        return [first, last] if min(first, last) >= _EARLIEST_BARE_YEAR else []
    if match := re.search(r"(?<!\d)(1\d(?:\d[-?xu]|[-?xu.]{2}))(?!\w)", text):  # Librarians' 166-.
        return [int(re.sub(r"\D", digit, match[1])) for digit in "09"]
    if match := re.fullmatch(rf"{_ABOUT}(\d{{3}})(?:[.,]0+|{_TO}(\d{{3}}))?", text):
        return [int(year) for year in match.groups() if year and int(year) >= _EARLIEST_BARE_YEAR]
    if re.search(r"(?<![a-z])(?:a\.?\s?d|ce|n\.\s?chr)\b", text):
        return _centuries(text) or [int(year) for year in re.findall(r"\b[1-9]\d{0,2}\b", text)[:2]]
    numeral = re.sub(r"[.\s]", "", text)
    return [_roman(numeral)] if re.fullmatch(r"m[dc][cmlxvi]{2,}", numeral) else []


def _centuries(text: str) -> list[int]:
    for pattern in _CENTURIES:
        if match := re.search(pattern, text):
            numbers = [int(n) if n.isdigit() else _roman(n) for n in match.groups() if n]
            return [min(numbers) * 100 - 100, max(numbers) * 100 - 1]
    return []


def _roman(numeral: str) -> int:
    values = [*(_ROMAN[letter] for letter in numeral), 0]
    return sum(-value if value < following else value for value, following in pairwise(values))


def _plausible(years: list[int], origin: Origin) -> Years | None:
    if not years:
        return None
    today = date.today().year
    if min(years) > today or max(years) > today + 100:
        return None
    first, last = min(years), min(max(years), today)
    return Years(first, last, origin) if last - first <= _LONGEST_SPAN else None
