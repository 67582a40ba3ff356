"""Leave out what a plant is merely called after: "horse mint", "barbe de chèvre", "Milchdistel"."""

from functools import lru_cache
from typing import TYPE_CHECKING

from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.text.scan import Found, Scan

# Not lemon or musk: a plant is called after those because it smells of them.
_LEND_THEIR_NAME = frozenset({"animal", "milk", "egg", "cheese", "bread", "meat"})


def without_namesakes(passage: "Scan", vocabulary: Vocabulary) -> list["Found"]:
    """The passage's names."""
    lenders = _lenders(vocabulary)
    return [
        found
        for found in passage.names
        if found.name.source not in lenders
        or not any(_is_plant(passage, at, vocabulary) for at in _heads(passage, found))
    ]


@lru_cache(maxsize=8)
def _lenders(vocabulary: Vocabulary) -> frozenset[str]:
    lineages = (vocabulary.lineage(source.id) for source in vocabulary)
    return frozenset(line[0] for line in lineages if not _LEND_THEIR_NAME.isdisjoint(line))


def _heads(passage: "Scan", found: "Found") -> list[int]:
    """The tokens that a name may be the modifier of."""
    (_, role, how), first, last = found
    if how == "modifier":
        return [first]
    heads = []
    is_bare_link = passage.part(first - 1) == "of" and "article" not in passage.roles(first - 1)
    if is_bare_link and not any(passage.marks[first - 1 : first + 1]):
        heads.append(first - 2)
    if role == "related" and not passage.marks[first]:
        heads.append(first - 1)
    after = last + 1 + (passage.tokens[last + 1 : last + 2] == ["s"])  # "Lamb's lettuce".
    # Only English sets a bare noun before its head. In German the two are subject and object.
    leads = passage.language == "en" or role == "related"
    if leads and not any(passage.marks[last + 1 : after + 1]):
        heads.append(after)
    return heads


def _is_plant(passage: "Scan", at: int, vocabulary: Vocabulary) -> bool:
    if passage.part(at) == "edge":
        return False
    word = passage.words[at]
    lineages = (vocabulary.lineage(name.source) for name in word.names if name.role == "name")
    return "namesake" in word.roles or any("plant" in lineage for lineage in lineages)
