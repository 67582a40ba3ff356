"""The words that say what a smell is like, and its tone."""

from pomander.records import Tone
from pomander.text.context import punctuation, route_back, route_on
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan

_PASSED_OVER = frozenset({"degree", "and", "copula", "article", "inside", "negation"})
_FURTHEST_QUALITY = 5
_FURTHEST_SMELL_WORD = 20


def describe(passage: Scan, found: Found) -> tuple[tuple[str, ...], Tone]:
    """The quality words, as written, that stand by a name or by its smell word, and their tone."""
    routes = (
        route_back(passage, passage.smell_words, found.first),
        route_on(passage, passage.smell_words, found.last),
    )
    near = [r for r in routes if r and not r.stops and len(r.steps) <= _FURTHEST_SMELL_WORD]
    speaks = found.first in passage.smell_words
    if not near and not speaks:
        return (), "unstated"
    centre = found.first if speaks else min(near, key=lambda r: (r.commas, len(r.steps))).to
    stated = {*_beside(passage, centre, -1), *_beside(passage, centre, 1)}
    if "smell_adjective" in passage.roles(centre) and passage.roles(centre) & QUALITY_ROLES:
        stated.add(centre)
    adjoining = {*_beside(passage, found.first, -1), *_beside(passage, found.last, 1)}
    adjoining = {at for at in adjoining if min(abs(at - found.first), abs(at - found.last)) == 1}
    # What is said of the smell outranks the word for it, and that what is said of the thing:
    # a "foul perfume" is foul, and so is the "stench of sweet wine".
    leaning = next(
        filter(None, (_leaning(passage, group) for group in (stated, {centre}, adjoining))), 0
    )
    tone: Tone = "pleasant" if leaning > 0 else "foul" if leaning < 0 else "unstated"
    places = sorted(stated | adjoining)
    return tuple(dict.fromkeys(_as_written(passage, at) for at in places)), tone


def _beside(passage: Scan, centre: int, step: int) -> list[int]:
    places: list[int] = []
    for at in range(centre + step, centre + step * (_FURTHEST_QUALITY + 1), step):
        if not 0 <= at < len(passage.words):
            break
        mark, roles = punctuation(passage.gaps[at + (step < 0)]), passage.roles(at)
        if mark == "stop" or (mark and not places):
            break
        if roles & QUALITY_ROLES and "smell_noun" not in roles:
            places.append(at)
        elif roles.isdisjoint(_PASSED_OVER):
            break
    return places


def _negation(passage: Scan, at: int) -> int | None:
    before = at - 1
    while at - before < 3 and passage.roles(before) & {"degree", "article", "smell_verb"}:
        before -= 1
    parted = punctuation("".join(passage.gaps[before + 1 : at + 1]))
    return before if "negation" in passage.roles(before) and not parted else None


def _leaning(passage: Scan, places: set[int]) -> int:
    total = 0
    for at in places:
        roles = passage.roles(at)
        leaning = -2 if "foul" in roles else int("pleasant" in roles)
        # "Not unpleasant" is mild praise, and "not sweet" mild blame.
        total += leaning if _negation(passage, at) is None else (leaning < 0) - (leaning > 0)
    return total


def _as_written(passage: Scan, at: int) -> str:
    negation = _negation(passage, at)
    start, end = passage.span(at if negation is None else negation, at)
    return passage.text[start:end]
