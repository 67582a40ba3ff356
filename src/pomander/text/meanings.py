"""What one word may mean, before its neighbours are looked at."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pomander.text.rules import QUALITY_ROLES

NAME_ROLES = frozenset({"name", "related", "doubtful"})
SMELL_KINDS = ("odourless", "smell_adjective", "smell_noun", "smell_verb", "smell_root")

# Of a word's roles, the first of these is what its neighbours see.
_PARTS = (
    *("of", "like", "and", "copula", "relative", "possessive", "article", "place"),
    *SMELL_KINDS,
    *("quality", "negation", "clause", "degree", "inside", "spread", "making", "taste"),
    *("sensation", "look", "air", "part", "hint", "pronoun"),
)


class Entry(NamedTuple):
    """What a listed word is: a role such as "negation", or a source's "name"."""

    role: str
    source: str = ""


class Phrase(NamedTuple):
    """Several words with one meaning. It is looked for wherever its anchor stands."""

    pieces: tuple[str, ...]
    anchor: int
    entry: Entry


class Name(NamedTuple):
    """A source that a word names."""

    source: str
    role: str  # Its column in the names file.
    # "exact", "respelled" or "misread". In a compound, "head" or "modifier"; if the other half
    # means nothing to the reader, "lone head" or "lone modifier".
    how: str


class Word(NamedTuple):
    """A word's roles, and the sources that it names. `meaning` makes one."""

    roles: frozenset[str]
    names: tuple[Name, ...]
    pieces: frozenset[str]  # The words of phrases that it is a form of.
    phrases: tuple[Phrase, ...]
    part: str  # Its part of speech, roughly.
    smell_kind: str  # One of `SMELL_KINDS`, "hint" or empty.
    notable: bool  # Whether it can make a sentence worth reading.


def meaning(
    roles: frozenset[str] = frozenset(),
    names: Sequence[Name] = (),
    pieces: frozenset[str] = frozenset(),
    phrases: tuple[Phrase, ...] = (),
) -> Word:
    """A word that names each source once. The later of two names for a source stands."""
    part, kind = _part_and_kind(roles)
    once = tuple({name.source: name for name in names}.values())
    notable = bool(names or phrases or kind or "sense" in roles)
    return Word(roles, once, pieces, phrases, "name" if names else part, kind, notable)


def with_phrases(word: Word, other: Word) -> Word:
    """A word that may also stand in the phrases of another."""
    phrases = tuple(dict.fromkeys(other.phrases + word.phrases))
    return meaning(word.roles, word.names, word.pieces | other.pieces, phrases)


def listed_meaning(entries: Sequence[Entry], how: str) -> Word:
    """The meaning of a word or phrase with these entries."""
    return meaning(
        frozenset(entry.role for entry in entries if not entry.source),
        [Name(entry.source, entry.role, how) for entry in entries if entry.role in NAME_ROLES],
    )


@cache
def _part_and_kind(roles: frozenset[str]) -> tuple[str, str]:
    if roles & QUALITY_ROLES:
        roles |= {"quality"}
    part = next((role for role in _PARTS if role in roles), "word")
    return part, next((kind for kind in (*SMELL_KINDS, "hint") if kind in roles), "")


UNKNOWN = meaning()
