"""How the words of a passage hang together: what leads from a name to a word for smell."""

from bisect import bisect_left, bisect_right
from itertools import dropwhile, pairwise
from typing import NamedTuple

from pomander.text.rules import SMELL_ROLES
from pomander.text.scan import Found, Scan

REACH = 80  # Tokens. A smell word further off says nothing of a name.
_NEIGHBOURS = 7  # Names, on each side.

# What may stand inside a noun phrase, or a list of them.
LIST_PARTS = frozenset(
    {"of", "like", "and", "article", "possessive", "name", "inside", "quality", "part", "degree"}
    | {"look", "smell_adjective"}
)
OTHER_SENSES = frozenset({"sensation", "taste"})
_AFTER_LINK = LIST_PARTS - {"of", "like"}
_VERB_LIKE = ("word", "copula", "smell_verb", "spread")
_CLITICS = ("copula", "pronoun")
_VERB_AND_OBJECT = frozenset({("word", "article"), ("word", "possessive")})


class Route(NamedTuple):
    """The way from a name to a word that speaks of smell."""

    to: int
    kind: str  # "smell_noun", "smell_verb" and so on.
    steps: list[str]  # The `part` of each token between, in reading order.
    commas: int
    stops: int  # Full stops, semicolons and the like.

    @property
    def last_link(self) -> str:
        """What brings in the phrase that the route ends in: "of" in "..., of the old horse"."""
        return next((step for step in reversed(self.steps) if step not in _AFTER_LINK), "")


class Surroundings(NamedTuple):
    """The nearest smell word on each side of a name."""

    back: Route | None
    on: Route | None
    linked: bool  # Whether the name is what the word before it smells "of" or "like".
    speaks: bool  # Whether the name is a smell word itself: "perfume", "Nelkengeruch".

    @property
    def has_cue(self) -> bool:
        """Whether anything within reach speaks of smell."""
        return bool(self.back or self.on or self.speaks)

    @property
    def nearest(self) -> Route | None:
        """The way to the smell word that the name most likely belongs to."""
        back, on = self.back, self.on
        if self.linked or back is None or on is None:
            return back or on
        return min(back, on, key=lambda route: (route.stops, len(route.steps) + 2 * route.commas))


def surroundings(passage: Scan, found: Found) -> Surroundings:
    """What speaks of smell near a name."""
    back, on = routes(passage, passage.cues, found)
    speaks = not passage.roles(found.first).isdisjoint(SMELL_ROLES)
    speaks |= found.name.how == "modifier" and passage.is_cue(found.first)  # "Tabakswalm".
    linked = back is not None and is_linked(back) and not opens_clause(passage, found)
    return Surroundings(back, on, linked, speaks)


def opens_clause(passage: Scan, found: Found) -> bool:
    """Whether a name looks like a new subject: "... and a horse stood there"."""
    before = (passage.part(found.first - 2), passage.part(found.first - 1))
    has_verb = passage.part(found.last + 1) in _VERB_LIKE and not passage.marks[found.last + 1]
    return has_verb and before in (("and", "article"), ("and", "possessive"))


def routes(passage: Scan, places: list[int], found: Found) -> tuple[Route | None, Route | None]:
    """The ways to the nearest of `places` before a name and after it."""
    back = on = None
    before, after = bisect_left(places, found.first) - 1, bisect_right(places, found.last)
    if before >= 0 and found.first - places[before] <= REACH:
        back = _route(passage, places[before], places[before], found.first)
    if after < len(places) and places[after] - found.last <= REACH:
        on = _route(passage, places[after], found.last, places[after])
    return back, on


def neighbours(passage: Scan, index: int) -> list[Found]:
    """The other names within reach of one."""
    first, names = passage.names[index].first, passage.names
    near = names[max(index - _NEIGHBOURS, 0) : index] + names[index + 1 : index + 1 + _NEIGHBOURS]
    return [other for other in near if abs(other.first - first) <= REACH]


def _route(passage: Scan, to: int, left: int, right: int) -> Route:
    marks = passage.marks[left + 1 : right + 1]
    steps = passage.parts[left + 1 : right]
    return Route(to, passage.words[to].smell_kind, steps, marks.count("comma"), marks.count("stop"))


def is_linked(route: Route) -> bool:
    """Whether a name stands in the list of what a word before it smells "of" or "like"."""
    # Slovene puts its little words between a verb and the rest: "dišalo mu je po".
    steps = list(dropwhile(_CLITICS.__contains__, route.steps))
    if "of" not in steps[:1]:
        steps = route.steps
    if steps[:1] == ["and"] and route.kind != "smell_root":  # "The smell and taste of wine".
        steps = [step for at, step in enumerate(steps) if at > 2 or step not in OTHER_SENSES]
    later_items = dropwhile(lambda step: step not in ("name", "and"), steps)
    if not _VERB_AND_OBJECT.isdisjoint(pairwise(later_items)):
        return False
    strangers = [step for step in steps if step not in LIST_PARTS]
    allowed = 1 + route.steps.count("name") + route.steps.count("and")
    if route.stops or len(strangers) > allowed or set(strangers) - {"word"}:
        return False
    # "The smell and virtue of wine" is one phrase, but "a red nose and drank wine" is not.
    goes_on = route.kind == "smell_adjective" or "of" in steps or "like" in steps
    if steps[:1] == ["and"] and (route.commas or not goes_on):
        return False
    return not route.commas or "name" in route.steps or "like" in route.steps


def owner(passage: Scan, at: int) -> int | None:
    """The first word of what a smell word is said of, where the grammar shows it."""
    word = passage.words[at]
    if any(name.how.endswith("modifier") or name.role == "name" for name in word.names):
        return at  # "Nelkengeruch", "incense".
    linked = word.smell_kind == "smell_adjective" and not _is_predicate(passage, at)
    for after in range(at + 1, min(at + 6, len(passage.words))):
        part = passage.parts[after]
        if passage.marks[after]:
            break
        if part == "name" or (part == "word" and linked):
            return after
        # In "fragrant and hardy" the next word is another adjective.
        linked = part in ("of", "like") or (linked and part != "and")
        if part not in LIST_PARTS:
            break
    follows = word.smell_kind == "smell_adjective" and not passage.marks[at]  # "Foin odorant".
    return at - 1 if follows and passage.part(at - 1) == "name" else None


def _is_predicate(passage: Scan, at: int) -> bool:
    """Whether an adjective is said of what stands before it: "is very fragrant"."""
    before = at - 1
    while passage.part(before) in ("degree", "quality"):
        before -= 1
    return passage.part(before) == "copula"
