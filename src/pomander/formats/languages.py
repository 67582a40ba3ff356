"""Read a language as catalogues and people write it."""

import re

from pomander.errors import UnsupportedLanguageError
from pomander.formats.cells import cell_text, header_key, is_placeholder
from pomander.records import LANGUAGES

# The ISO 639 codes, those of older stages included, then the name in each of the six languages.
_SPELLINGS = {
    "en": "eng enm english englisch anglais inglese anglescina angleski engels",
    "de": "deu ger gmh german deutsch allemand tedesco nemscina nemski duits",
    "fr": "fra fre frm french franzosisch francais francese francoscina francoski frans",
    "it": "ita italian italienisch italien italiano italijanscina italijanski italiaans",
    "sl": "slv slovene slovenian slowenisch sloveno slovenscina slovenski slovensko sloveens",
    "nl": "nld dut dum dutch flemish niederlandisch neerlandais olandese nizozemscina nizozemski "
    "nederlands vlaams",
}
_CODES = {word: code for code, words in _SPELLINGS.items() for word in (code, *words.split())}
_UNSTATED = {"und", "mul", "zxx", "auto"}


def parse_language(value: object) -> str | None:
    """The code for `English`, `EN`, `en-GB` or `eng`, or None if no language is stated."""
    if is_placeholder(value):
        return None
    text = cell_text(value)
    first = header_key(re.split(r"[-_\s(,;/]", text, maxsplit=1)[0])
    if first in _UNSTATED:
        return None
    last = header_key(text.split()[-1])  # "Early Modern English"
    if code := _CODES.get(first) or _CODES.get(last):
        return code
    raise UnsupportedLanguageError(
        f"The language '{text[:50]}' is not supported. Pomander reads {', '.join(LANGUAGES)}."
    )


def language_named(word: str) -> str | None:
    """The code, if this one word is a code or name of one of the six languages."""
    return _CODES.get(header_key(word))
