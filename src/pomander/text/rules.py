"""Load a language's rule file: how it spells and inflects, and how it speaks of smell."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pomander.errors import InputError
from pomander.text.spelling import Respelling, plain

DATA = Path(__file__).with_name("data")

# The headings of a rule file's lists are the roles that a word can have.
SMELL_ROLES = frozenset({"smell_noun", "smell_verb", "smell_adjective", "smell_root"})
QUALITY_ROLES = frozenset({"foul", "pleasant", "neutral"})
TELLING_ROLES = frozenset({"look", "taste", "making", "spread", "air", "foul", "pleasant", "hint"})


@dataclass(frozen=True, slots=True)
class Rules:
    """One file of `data/rules`. docs/vocabulary.md explains each part."""

    respelling: Respelling
    # By word class, then by how the dictionary form ends: what takes the place of that ending.
    endings: Mapping[str, Mapping[str, list[str]]]
    # By word class, then by role. The class "fixed" is not inflected.
    words: Mapping[str, Mapping[str, list[str]]]
    smell_root: re.Pattern[str]
    joints: list[str]  # What may join the halves of a compound; empty if there are none.
    capital_nouns: bool
    bare_genitive: bool
    modifier_follows: bool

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
    return read_rules(DATA / "rules" / f"{language}.toml")


def read_rules(path: Path) -> Rules:
    """A rule file, which someone may have edited."""
    try:
        return _parsed(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except KeyError as error:
        raise InputError(f"{path}: the part {error} is missing.") from error
    except (ValueError, re.error) as error:
        raise InputError(f"{path}: this rule file cannot be read ({error}).") from error


def _parsed(file: dict[str, Any]) -> Rules:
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
        smell_root=re.compile("|".join(_listed(file["smell_roots"])) or "(?!)"),
        joints=_endings(file.get("joints", "")),
        capital_nouns=file.get("capital_nouns", False),
        bare_genitive=file.get("bare_genitive", False),
        modifier_follows=file.get("modifier_follows", False),
    )


def _endings(text: str) -> list[str]:
    return [ending.strip("-") for ending in plain(text).split()]


def _listed(text: str) -> list[str]:
    return list(filter(None, map(str.strip, plain(text).split(","))))
