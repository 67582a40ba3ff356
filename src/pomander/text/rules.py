"""Load a language's rule file: how it spells and inflects, and how it speaks of smell."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pomander.text.spelling import Respelling, plain

DATA = Path(__file__).with_name("data")

# The headings of a rule file's lists are the roles that a word can have.
SMELL_ROLES = frozenset({"smell_noun", "smell_verb", "smell_adjective", "smell_root"})
QUALITY_ROLES = frozenset({"foul", "pleasant", "neutral"})


@dataclass(frozen=True, slots=True)
class Rules:
    """One file of `data/rules`. docs/vocabulary.md explains each part."""

    respelling: Respelling
    # By word class, then by how the dictionary form ends: what takes the place of that ending.
    endings: Mapping[str, Mapping[str, list[str]]]
    # By word class, then by role. The class "fixed" is not inflected.
    words: Mapping[str, Mapping[str, list[str]]]
    smell_roots: list[str]
    joints: list[str]  # What may join the halves of a compound; empty if there are none.
    capital_nouns: bool

    def inflect(self, word: str, word_class: str) -> list[str]:
        """The other forms of a plain dictionary form. The longest ending that fits decides."""
        endings = self.endings.get(word_class, {})
        for cut in range(max(len(word) - 5, 1), len(word) + 1):
            if (others := endings.get(word[cut:])) is not None:
                stem = word[:cut]
                return [stem + ending for ending in others]
        return []


@cache
def language_rules(language: str) -> Rules:
    """The rules for one of the six languages."""
    file = tomllib.loads((DATA / "rules" / f"{language}.toml").read_text(encoding="utf-8-sig"))
    return Rules(
        respelling=Respelling(file["spelling"]),
        endings={
            word_class: {old.strip("-"): _endings(new) for old, new in table.items()}
            for word_class, table in file["endings"].items()
        },
        words={
            word_class: {role: _listed(words) for role, words in file[word_class].items()}
            for word_class in ("nouns", "adjectives", "verbs", "fixed")
        },
        smell_roots=_listed(file["smell_roots"]),
        joints=_endings(file.get("joints", "")),
        capital_nouns=file.get("capital_nouns", False),
    )


def _endings(text: str) -> list[str]:
    return [ending.strip("-") for ending in plain(text).split()]


def _listed(text: str) -> list[str]:
    return list(filter(None, map(str.strip, plain(text).split(","))))
