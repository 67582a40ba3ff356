"""How the words of a passage hang together: what leads from a smell word to a name."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pomander.text.rules import QUALITY_ROLES, SMELL_ROLES
from pomander.text.scan import Scan

REACH = 40  # Tokens. A smell word further off says nothing of a name.
_KINDS = ("odourless", "smell_adjective", "smell_noun", "smell_verb", "smell_root", "hint")
_GRAMMAR = ("sense", "of", "like", "and", "copula", "relative", "possessive", "article", "place")
_OTHERS = ("negation", "clause", "degree", "inside", "spread", "making", "taste", "look", "air")
_SKIPPED_AFTER_NEGATION = frozenset({"article", "possessive", "degree", "copula", "of", "inside"})


class Route(NamedTuple):
    """The way from a name to a word that speaks of smell."""

    to: int
    kind: str
    steps: tuple[str, ...]  # The `part_of_speech` of each token between, in reading order.
    commas: int
    stops: int  # Full stops, semicolons and the like.


def part_of_speech(passage: Scan, at: int) -> str:
    """The one role of a token that matters most to its neighbours."""
    if not 0 <= at < len(passage.words):
        return "edge"
    word = passage.words[at]
    if word.names:
        return "name"
    if not word.roles:
        return "word"
    for role in (*_GRAMMAR, *_KINDS[:-1]):
        if role in word.roles:
            return role
    if word.roles & QUALITY_ROLES:
        return "quality"
    return next((role for role in (*_OTHERS, "part", "hint") if role in word.roles), "word")


def smell_kind(passage: Scan, at: int) -> str:
    """Whether a smell word is a noun, a verb and so on."""
    return next((kind for kind in _KINDS if kind in passage.roles(at)), "hint")


def punctuation(gap: str) -> str:
    """Whether a gap holds a "stop", a "comma" or nothing that parts its neighbours."""
    if gap == " ":
        return ""
    if any(mark in gap for mark in ".!?;"):
        return "stop"
    return "comma" if any(mark in gap for mark in ",/:()—–") else ""


def route_back(passage: Scan, places: list[int], first: int) -> Route | None:
    """The way to the nearest of `places` before a token."""
    index = bisect_left(places, first) - 1
    if index < 0 or first - places[index] > REACH:
        return None
    return _route(passage, places[index], places[index], first)


def route_on(passage: Scan, places: list[int], last: int) -> Route | None:
    """The way to the nearest of `places` after a token."""
    index = bisect_right(places, last)
    if index == len(places) or places[index] - last > REACH:
        return None
    return _route(passage, places[index], last, places[index])


def _route(passage: Scan, to: int, left: int, right: int) -> Route:
    marks = [punctuation(gap) for gap in passage.gaps[left + 1 : right + 1]]
    steps = tuple(part_of_speech(passage, at) for at in range(left + 1, right))
    return Route(to, smell_kind(passage, to), steps, marks.count("comma"), marks.count("stop"))


def is_denied(passage: Scan, at: int) -> bool:
    """Whether a smell word says that there is no smell: "no scent", but not "no bad scent"."""
    if "odourless" in passage.roles(at):
        return True
    if passage.roles(at).isdisjoint(SMELL_ROLES):
        return False
    before = at - 1
    while not punctuation(passage.gaps[before + 1]) and at - before <= 4 and before >= 0:
        roles = passage.roles(before)
        if "negation" in roles:
            return not _has_quality_after(passage, at)
        # "Neither taste nor smell", "without taste or smell".
        if roles.isdisjoint(_SKIPPED_AFTER_NEGATION | {"taste", "and"}):
            break
        before -= 1
    # German and Dutch put it last: "riecht gar nicht".
    after = at + 1 + ("degree" in passage.roles(at + 1))
    return (
        "smell_verb" in passage.roles(at)
        and "smell_noun" not in passage.roles(at)
        and "negation" in passage.roles(after)
        and not punctuation(passage.gaps[at + 1] + passage.gaps[after])
        and not _has_quality_after(passage, after)
    )


def _has_quality_after(passage: Scan, at: int) -> bool:
    for after in range(at + 1, min(at + 5, len(passage.words))):
        roles = passage.roles(after)
        if punctuation(passage.gaps[after]):
            break
        if roles & QUALITY_ROLES or "degree" in roles:
            return True
        if roles.isdisjoint({"negation", "inside"}):
            break
    return False
