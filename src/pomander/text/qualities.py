"""The words that say what a smell is like, and its tone."""

from pomander.records import Tone
from pomander.text.routes import owner
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_PASSED_OVER = frozenset({"degree", "and", "copula", "article", "inside", "negation"})
_FURTHEST_QUALITY = 5
_FURTHEST_SMELL_WORD = 20


def describe(passage: Scan, found: Found, around: Surroundings) -> tuple[tuple[str, ...], Tone]:
    """The quality words, as written, that stand by a name or by its smell word, and their tone."""
    if not passage.smell_words:
        return (), "unstated"
    centre = _smell_word(passage, found, around)
    stated = {at for place in centre for step in (-1, 1) for at in _beside(passage, place, step)}
    stated |= {at for at in centre if _is_quality(passage, at)}
    adjoining = {*_beside(passage, found.first, -1), *_beside(passage, found.last, 1)}
    adjoining &= {found.first - 1, found.last + 1}
    # What is said of the smell outranks the word for it, and that what is said of the thing:
    # a "foul perfume" is foul, and so is the "stench of sweet wine".
    leaning = next(
        filter(None, (_leaning(passage, group) for group in (stated, centre, adjoining))), 0
    )
    tone: Tone = "pleasant" if leaning > 0 else "foul" if leaning < 0 else "unstated"
    places = sorted(stated | adjoining)
    return tuple(dict.fromkeys(_as_written(passage, at) for at in places)), tone


def _smell_word(passage: Scan, found: Found, around: Surroundings) -> set[int]:
    """The smell word that is said of a name, if any is."""
    if around.speaks:
        return {found.first}
    route = around.nearest
    if route is None or route.stops > 1 or len(route.steps) > _FURTHEST_SMELL_WORD:
        return set()
    is_anothers = owner(passage, route.to) not in (None, found.first)
    if is_anothers and not around.linked and (route.kind == "smell_adjective" or route.stops):
        return set()
    return {route.to}


def _is_quality(passage: Scan, at: int) -> bool:
    # "Stench" and "to reek" have a tone, but describe nothing.
    word = passage.words[at]
    return bool(word.roles & QUALITY_ROLES) and word.smell_kind not in ("smell_noun", "smell_verb")


def _beside(passage: Scan, centre: int, step: int) -> list[int]:
    places: list[int] = []
    for at in range(centre + step, centre + step * (_FURTHEST_QUALITY + 1), step):
        if not 0 <= at < len(passage.words):
            break
        mark, roles = passage.marks[at + (step < 0)], passage.roles(at)
        if mark == "stop" or (mark and not places):
            break
        if _is_quality(passage, at):
            places.append(at)
        elif roles.isdisjoint(_PASSED_OVER):
            break
    return places


def _negation(passage: Scan, at: int) -> int | None:
    before = at - 1
    while at - before < 3 and passage.roles(before) & {"degree", "article", "smell_verb"}:
        before -= 1
    parted = any(passage.marks[before + 1 : at + 1])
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
