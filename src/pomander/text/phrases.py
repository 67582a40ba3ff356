"""Read several words as one: "lily of the valley", "dead horse". The longest phrase wins."""

from collections.abc import Container, Iterator

from pomander.text.meanings import Entry, Word, listed_meaning, meaning
from pomander.text.rules import SMELL_ROLES

_BETWEEN_PIECES = " \t\r\n\xa0\u202f'’‘`ʼ-"
_INSIDE = meaning(frozenset({"inside"}))
# What a beast is, once an adjective with this role is said of it.
_REMAINS = {"roasted": "roast", "cooked": "meat", "dead": "carcass"}


def merge_phrases(
    words: list[Word], gaps: list[str], notable: list[int], beasts: Container[str]
) -> dict[int, int]:
    """Give each phrase's meaning to its first word. Returns their starts and lengths."""
    matches: dict[range, list[Entry]] = {}
    for covered, entry in _listed(words, gaps, notable):
        matches.setdefault(covered, []).append(entry)
    for covered, entry in _remains(words, gaps, notable, beasts):
        matches.setdefault(covered, [entry])
    lengths: dict[int, int] = {}
    taken: set[int] = set()
    for covered in sorted(matches, key=lambda covered: (-len(covered), covered.start)):
        if not taken.isdisjoint(covered):
            continue
        taken.update(covered)
        lengths[covered.start] = len(covered)
        word = listed_meaning(matches[covered], "exact")
        if word.names:  # "Eau de senteur" names a thing and speaks of smell.
            spoken = (words[at].roles & SMELL_ROLES for at in covered)
            word = meaning(word.roles.union(*spoken), word.names)
        words[covered.start : covered.stop] = [word, *[_INSIDE] * (len(covered) - 1)]
    return lengths


def _listed(
    words: list[Word], gaps: list[str], notable: list[int]
) -> Iterator[tuple[range, Entry]]:
    for at in notable:
        if not words[at].phrases:
            continue
        beside = frozenset().union(*[word.pieces for word in words[max(at - 1, 0) : at + 2]])
        for pieces, anchor, entry in words[at].phrases:
            # Most phrases fail on the anchor's neighbour, which is quick to test.
            if pieces[abs(anchor - 1)] not in beside:
                continue
            covered = range(at - anchor, at - anchor + len(pieces))
            if _is_unbroken(covered, gaps) and all(
                piece in words[place].pieces for place, piece in zip(covered, pieces, strict=True)
            ):
                yield covered, entry


def _remains(
    words: list[Word], gaps: list[str], notable: list[int], beasts: Container[str]
) -> Iterator[tuple[range, Entry]]:
    """A boiled fowl is no longer a bird, nor are "dead dogs and cats" dogs and cats."""
    sources: dict[int, str] = {}
    for at in notable:
        if not any(name.role == "name" and name.source in beasts for name in words[at].names):
            continue
        if at - 2 in sources and words[at - 1].part == "and":
            yield range(at, at + 1), Entry("name", sources[at - 2])
        for beside in (at - 1, at + 1):
            covered = range(min(at, beside), max(at, beside) + 1)
            if _is_unbroken(covered, gaps):
                for role in words[beside].roles & _REMAINS.keys():
                    sources[at] = _REMAINS[role]
                    yield covered, Entry("name", sources[at])


def _is_unbroken(covered: range, gaps: list[str]) -> bool:
    """Whether these tokens exist, with no punctuation between them."""
    if covered.start < 0 or covered.stop >= len(gaps):
        return False
    return not any(gaps[at].strip(_BETWEEN_PIECES) for at in covered[1:])
