"""Leave out what a plant is merely called after: "horse mint", "barbe de chèvre", "Milchdistel"."""

from functools import lru_cache
from typing import TYPE_CHECKING

from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.text.scan import Found, Scan

# Not lemon or musk: a plant is called after those because it smells of them.
_LEND_THEIR_NAME = frozenset({"animal", "milk", "egg", "cheese", "bread", "meat"})


def without_namesakes(passage: "Scan") -> list["Found"]:
    """The passage's names."""
    lenders = _lenders(passage.vocabulary)
    return [
        found
        for found in passage.names
        if found.name.source not in lenders or not _is_plant(passage, _head(passage, found))
    ]


@lru_cache(maxsize=8)
def _lenders(vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(kind for source in _LEND_THEIR_NAME for kind in vocabulary.kinds(source))


def _head(passage: "Scan", found: "Found") -> int | None:
    """The token that a name may be the modifier of."""
    (_, role, how), first, last = found
    if how == "modifier":
        return first
    if passage.rules.modifier_follows:
        is_bare_link = passage.part(first - 1) == "of" and "article" not in passage.roles(first - 1)
        head = first - 1 - is_bare_link
        is_joined = is_bare_link or role == "related"
        return head if is_joined and not any(passage.marks[head + 1 : first + 1]) else None
    head = last + 1 + (passage.tokens[last + 1 : last + 2] == ["s"])  # "Lamb's lettuce".
    # Only English sets a bare noun before its head. In German the two are subject and object.
    is_joined = passage.language == "en" or (role == "related" and not passage.rules.joints)
    return head if is_joined and not any(passage.marks[last + 1 : head + 1]) else None


def _is_plant(passage: "Scan", at: int | None) -> bool:
    if at is None or passage.part(at) == "edge":
        return False
    word = passage.words[at]
    sure = (name for name in word.names if name.role == "name")
    return "namesake" in word.roles or "plant" in passage.ancestry(sure)
