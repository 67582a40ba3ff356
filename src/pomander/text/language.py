"""Tell which of the six languages a text is in, or that it is in none of them."""

import json
import re
import tomllib
from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pomander.errors import UnsupportedLanguageError
from pomander.records import LANGUAGES
from pomander.text.rules import DATA
from pomander.text.spelling import plain

PROFILES = DATA / "profiles.json"
SUPPORTED = "Pomander reads English, German, French, Italian, Slovene and Dutch"

_LETTERS = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[a-zà-ɏ\u1e00-\u1eff]")
_BREAK = re.compile(r"[-¬\xad]\s+")
_SLICES, _SLICE = 16, 150
_FEW_WORDS, _ENOUGH_WORDS = 5, 12
_SMALLEST_KNOWN_SHARE = 0.12
_MARGIN = 1.2


class Foreign(NamedTuple):
    """How to recognise a language that Pomander does not read."""

    name: str
    words: frozenset[str]
    shapes: re.Pattern[str]


def detect_language(text: str) -> str:
    """The code of the text's language. Raises `UnsupportedLanguageError` only on clear evidence."""
    words = sample_words(text)
    letters = "".join(words)
    if len(_LATIN.findall(letters)) * 2 < len(letters):
        raise UnsupportedLanguageError(f"The text is not in the Latin alphabet. {SUPPORTED}.")
    totals = [sum(costs) for costs in zip(*map(_costs, words), strict=True)] or [0]
    best = totals.index(min(totals))
    if name := _foreign_language(words, best):
        raise UnsupportedLanguageError(
            f"The text seems to be in {name}. {SUPPORTED}; if it is in one, name its language."
        )
    return LANGUAGES[best]


def sample_words(text: str) -> list[str]:
    """The plain words of a text; of a long one, from slices throughout."""
    if len(text) > _SLICES * _SLICE:
        stride = len(text) // _SLICES
        text = " ".join(text[at : at + _SLICE] for at in range(0, len(text), stride))
    return _LETTERS.findall(_BREAK.sub("", plain(text)))


def trigrams(word: str) -> list[str]:
    """Each run of three letters, the word's edges counting as letters."""
    padded = f" {word} "
    return [padded[at : at + 3] for at in range(len(word))]


@cache
def _profiles() -> Any:
    return json.loads(PROFILES.read_text(encoding="utf-8"))


@cache
def _common_words(language: int) -> frozenset[str]:
    return frozenset(_profiles()["common"][LANGUAGES[language]].split())


@lru_cache(maxsize=50_000)
def _costs(word: str) -> tuple[int, ...]:
    """How surprising a word is in each language."""
    profiles = _profiles()
    rows = [[0] * len(LANGUAGES), *filter(None, map(profiles["trigrams"].get, trigrams(word)))]
    spelled = [sum(column) for column in zip(*rows, strict=True)]
    # No one word may decide: passages quote Latin names and foreign phrases.
    ceiling = min(spelled) + profiles["ceiling"]
    return tuple(
        min(cost, ceiling) - profiles["bonus"] * (word in _common_words(language))
        for language, cost in enumerate(spelled)
    )


@cache
def _foreign_languages() -> list[Foreign]:
    file = tomllib.loads((DATA / "foreign.toml").read_text(encoding="utf-8-sig"))
    return [
        Foreign(name, frozenset(plain(table["words"]).split()), re.compile(table["shapes"]))
        for name, table in file.items()
    ]


@lru_cache(maxsize=50_000)
def _foreign_marks(word: str) -> tuple[tuple[str, float], ...]:
    return tuple(
        (foreign.name, 1.0 if word in foreign.words else 0.6)
        for foreign in _foreign_languages()
        if word in foreign.words or foreign.shapes.search(word)
    )


def _foreign_language(words: list[str], language: int) -> str | None:
    """A language that explains clearly more of the words than the best of the six does."""
    common = _common_words(language)
    ours = 0
    theirs: dict[str, float] = defaultdict(float)
    shared: Counter[str] = Counter()
    for word, count in Counter(words).items():
        is_ours = word in common and len(word) > 1
        ours += count * is_ours
        for name, weight in _foreign_marks(word):
            if is_ours:
                shared[name] += count * (weight == 1)
            elif word not in common:  # A name that a passage repeats is no more foreign for that.
                theirs[name] += weight * min(count, 1 + len(words) // 50)
    # A title may be two Latin words, so a very short text needs more evidence.
    fewest = 1.0 if len(words) >= _FEW_WORDS else 1.5
    for name in sorted(theirs, key=lambda name: -theirs[name] - shared[name]):
        evidence = theirs[name] + shared[name] / 4
        if theirs[name] >= fewest and evidence > _MARGIN * (ours - shared[name]):
            return name
    if len(set(words)) >= _ENOUGH_WORDS and ours < _SMALLEST_KNOWN_SHARE * len(words):
        return "another language"
    return None
