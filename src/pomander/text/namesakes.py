"""Leave out what a plant is merely called after: "horse mint", "barbe de chèvre", "Milchdistel"."""

from typing import TYPE_CHECKING

from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.text.scan import Found, Scan

# Not lemon or musk: a plant is called after those because it smells of them.
_LEND_THEIR_NAME = frozenset({"animal", "milk", "egg", "cheese", "bread", "meat"})


def without_namesakes(passage: "Scan", vocabulary: Vocabulary) -> list["Found"]:
    """The passage's names."""

    def is_plant(at: int) -> bool:
        if not 0 <= at < len(passage.words):
            return False
        word = passage.words[at]
        lineages = (vocabulary.lineage(name.source) for name in word.names if name.role == "name")
        return "namesake" in word.roles or any("plant" in lineage for lineage in lineages)

    return [
        found
        for found in passage.names
        if _LEND_THEIR_NAME.isdisjoint(vocabulary.lineage(found.name.source))
        or not any(map(is_plant, _heads(passage, found)))
    ]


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
    # Where compounds are closed, two nouns side by side are a subject and its object.
    is_open = passage.language == "en" or role == "related"
    if is_open and not any(passage.marks[last + 1 : after + 1]):
        heads.append(after)
    return heads
