"""Tell when a name only gives a size, a look, a setting or a consequence."""

from collections.abc import Sequence

from pomander.text.routes import LIST_PARTS, Route
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_LONGEST_LIST = 8  # Tokens.
_IN_A_LIST = LIST_PARTS - {"of", "like"}
# Things are put on these, or held to them, to draw out a smell of their own.
_HEATERS = frozenset({"fire", "candle"})


def is_yardstick(passage: Scan, found: Found, any_likeness: bool) -> bool:
    """Whether a name only gives a size or a colour: "as big as an egg", "white as milk"."""
    before = passage.governor(found.first)
    if passage.part(before) == "of" and passage.part(before - 1) in ("word", "part", "name"):
        before = passage.governor(before - 1)  # "Yellow as the yolk of an egg".
    if any(passage.marks[before + 1 : found.first + 1]):
        return False
    opener = _phrase_start(passage, before)
    # At the head of a sentence, "als" and "as" mean "when".
    compares = any_likeness and opener > 0 and passage.marks[opener] != "stop"
    compares |= "look" in passage.roles(opener - 1) or _likens_a_part(passage, opener)
    if not (compares and passage.part(opener) == "like") and "measure" not in passage.roles(opener):
        return False
    # Not "in smell and colour like a rose", nor "yellow, like lemons smelling".
    beside = (*passage.rest_of_clause(opener, 3, step=-1), found.last + 1)
    return not any(map(passage.is_cue, beside))


def _likens_a_part(passage: Scan, opener: int) -> bool:
    """As a herbal does: "the leaves are like those of the violet"."""
    at = opener - 1 - (passage.part(opener - 1) in ("copula", "word"))
    return "shaped" in passage.roles(at)


def is_lookalike(passage: Scan, found: Found, around: Surroundings) -> bool:
    """Whether the smell is a second thing said: "it resembles a pear, and smells foul"."""
    if around.back or around.on is None:
        return False
    steps = [step for step in around.on.steps if step != "inside"]
    if steps[:2] == ["like", "and"]:  # "Einer Birne gleich und ...".
        return True
    if steps[:1] != ["and"] or "name" in steps[:3]:  # "Wie Veilchen oder Rosen riecht".
        return False
    opener = _phrase_start(passage, passage.governor(found.first))
    if passage.part(opener) in ("of", "place"):  # "Ressemble à une poire".
        opener = _phrase_start(passage, passage.governor(opener))
    return passage.part(opener) == "like"


def is_setting(passage: Scan, found: Found, lineage: Sequence[str]) -> bool:
    """Whether a name says where or when: "thrown on the fire", "soluble in water and alcohol"."""
    before = passage.governor(found.first, past=("of",))  # The French "des" is an article too.
    if not _HEATERS.isdisjoint(lineage) and passage.part(before) == "place":
        return True
    for at in range(found.first - 1, found.first - _LONGEST_LIST, -1):
        if "setting" in passage.roles(at):
            # A comma ends "after dinner", but not "soluble in water, alcohol and ether".
            is_phrase = passage.part(at + 1) == "inside"
            return is_phrase or not any(passage.marks[at + 1 : found.first + 1])
        if passage.part(at) not in _IN_A_LIST or passage.marks[at] == "stop":
            break
    return False


def is_consequence(route: Route) -> bool:
    """Whether a name stands in what a smell led to: "so foul that we could not eat our bread"."""
    steps = route.steps
    if {"relative", "clause"}.isdisjoint(steps[2:6]) or route.last_link in ("of", "like"):
        return False
    return steps[0] == "copula" and steps[1] in ("degree", "like", "article", "relative")


def is_only_met(passage: Scan, route: Route) -> bool:
    """Whether somebody comes upon a smell, source unsaid: "... and noticed a smell"."""
    before = passage.governor(route.to, past=("of", "place"))
    return route.kind == "smell_noun" and "acting" in passage.roles(before)


def _phrase_start(passage: Scan, at: int) -> int:
    while passage.part(at) == "inside":
        at -= 1
    return at
