"""Read "flower" and "fruit" as the kind that the text says they are: "flowers of jasmine"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.text.scan import Found, Scan

_GROUPS = {"flower": "flower", "bouquet": "flower", "garland": "flower", "fruit": "fruit"}


def specified(passage: "Scan") -> list["Found"]:
    """The passage's names. Otherwise "a bouquet of violets" would match a picture of tulips."""
    names = {found: found for found in passage.names}
    for general, kind in _candidates(passage.names, passage.vocabulary):
        if general.first != kind.first and _is_attached(passage, general, kind):
            names[general] = general._replace(name=general.name._replace(source=kind.name.source))
        elif general.first == kind.first and kind.name.how == "modifier":  # "Jasmyn-bloessem".
            names[general] = kind
    return list(dict.fromkeys(names.values()))


def _candidates(names: list["Found"], vocabulary: Vocabulary) -> Iterator[tuple["Found", "Found"]]:
    """Each general name, with a kind of it that is the next name or the one before."""
    for neighbours in pairwise(names):
        for general, kind in (neighbours, neighbours[::-1]):
            if general.name.source not in _GROUPS or kind.name.source in _GROUPS:
                continue
            is_kind = _GROUPS[general.name.source] in vocabulary.lineage(kind.name.source)
            if is_kind and kind.name.role == "name":
                yield general, kind


def _is_attached(passage: "Scan", general: "Found", kind: "Found") -> bool:
    left, right = sorted((general, kind), key=lambda found: found.first)
    if any(passage.marks[left.last + 1 : right.first + 1]):
        return False
    link = passage.parts[left.last + 1 : passage.opener(right.first)]
    if not link:  # "Jasmine flowers", but "violet flowers" may be any.
        return left.last + 1 == right.first and "homograph" not in passage.roles(kind.first)
    return link == (["of"] if left is general else ["copula"])  # "The rose is a sweet flower".
