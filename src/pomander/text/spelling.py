"""Cut a text into words, and bring their many spellings to one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f\u1e00-\u1eff\ufb00-\ufb06ꝛ\u200c\u200d]"
_HYPHEN = r"[-‐‑¬⸗=\xad]"
# In "Rosen- und Nelkenöl" the hyphen stands for a shared ending, and breaks no word.
_JOINT = rf"{_HYPHEN}(?:\s{{1,12}}(?!(?:[uv]nd|oder|en|ende|of|and|or)\s))?"

# A word runs on over hyphens and line breaks: "Ro- ſen", "tallow-candle".
# Old books print & for "and", so it is a word too.
WORD = re.compile(rf"({_LETTER}+(?:{_JOINT}{_LETTER}+)*|&)")
JOINT = re.compile(_JOINT)

_BREAK = re.compile(rf"(?<=\w){_HYPHEN}\s{{1,12}}(?=[^\W\dA-Z])|\xad")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_OLD_LETTERS = (
    ("\u0364", "\u0308"),  # A small e above a vowel is an umlaut.
    ("œ", "oe"),
    ("æ", "ae"),
    ("ꝛ", "r"),
    ("\u200c", ""),
    ("\u200d", ""),
)
_APART = "\0"


def plain(text: str) -> str:
    """The text in lower case and today's letters, accents kept: "ſuͤß" is "süss"."""
    text = unicodedata.normalize("NFKD", text).casefold()
    for old, new in _OLD_LETTERS:
        text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def unaccented(text: str) -> str:
    """The text without its accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text))


def search_form(text: str) -> str:
    """The text as a full-text index should hold it, and as a query should ask for it.

    Broken words are joined, and the letters that old printers swapped are merged.
    """
    text = unaccented(plain(_BREAK.sub("", unicodedata.normalize("NFC", text))))
    return text.replace("ij", "i").replace("y", "i").replace("j", "i").replace("v", "u")


def plain_words(words: Iterable[str]) -> list[str]:
    """The `plain` form of each word, without its hyphens."""
    return plain(JOINT.sub("", _one_text(words))).split(_APART)[1:]


def _one_text(words: Iterable[str]) -> str:
    # One pass over all the words is many times faster than one for each.
    return _APART.join(("", *words))


class Respelling:
    """A language's rules that give old and new spellings of a word the same key."""

    def __init__(self, rules: Sequence[Sequence[str]]) -> None:
        self.rules = rules
        self._compiled = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def keys(self, words: Iterable[str]) -> list[str]:
        """The key of each plain word."""
        text = _one_text(words)
        for pattern, replacement in self._compiled:
            text = pattern.sub(replacement, text)
        return _DOUBLED.sub("", text).split(_APART)[1:]


_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])(?=\1)")
_LOOK_ALIKES = str.maketrans("fcn1lt0b", "seuiiioh")
_SHORTEST_WITH_LONG_S = 4
_SHORTEST_WITH_SLIP = 7


def outlines(keys: Iterable[str]) -> list[str]:
    """Each key with the letters that OCR confuses made one."""
    text = unaccented(_one_text(keys)).encode("ascii", "replace").decode()
    return text.translate(_LOOK_ALIKES).split(_APART)[1:]


def is_misreading(word: str, key: str, meant: str, likely: bool) -> bool:
    """Whether OCR could have made a word, with its key, of another key with the same outline.

    Any long s may have become an f. Other slips count only in long or `likely` words, and
    only one.
    """
    long_s = "fs" if "f" in word and not key.endswith("f") else ""
    slips = sum(a != b and a + b != long_s for a, b in zip(key, meant, strict=False))
    shortest = _SHORTEST_WITH_SLIP if slips else _SHORTEST_WITH_LONG_S
    if likely and "f" not in key + meant:
        shortest = _SHORTEST_WITH_LONG_S + 1
    return slips <= 1 and len(key) >= shortest
