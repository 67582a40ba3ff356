"""How the words of a passage hang together: what leads from a name to a word for smell."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pomander.text.scan import Found, Scan

REACH = 80  # Tokens. A smell word further off says nothing of a name.
_NEIGHBOURS = 7  # Names, on each side.

# What may stand inside a noun phrase, or a list of them.
LIST_PARTS = frozenset(
    {"of", "like", "and", "article", "possessive", "name", "inside", "quality", "part", "degree"}
    | {"look", "smell_adjective"}
)
AFTER_LINK = LIST_PARTS - {"of", "like"}


class Route(NamedTuple):
    """The way from a name to a word that speaks of smell."""

    to: int
    kind: str  # "smell_noun", "smell_verb" and so on.
    steps: list[str]  # The `part` of each token between, in reading order.
    marks: list[str]  # The mark before each of those tokens, and before the route's end.

    @property
    def commas(self) -> int:
        """How many commas, brackets and dashes the route crosses."""
        return self.marks.count("comma")

    @property
    def stops(self) -> int:
        """How many full stops, semicolons and the like it crosses."""
        return self.marks.count("stop")

    @property
    def last_link(self) -> str:
        """What brings in the phrase that the route ends in: "of" in "..., of the old horse"."""
        return next((step for step in reversed(self.steps) if step not in AFTER_LINK), "")


def routes(passage: Scan, places: list[int], found: Found) -> tuple[Route | None, Route | None]:
    """The ways to the nearest of `places` before a name and after it."""
    back = on = None
    before, after = bisect_left(places, found.first) - 1, bisect_right(places, found.last)
    if before >= 0 and found.first - places[before] <= REACH:
        back = route_between(passage, places[before], places[before], found.first)
    if after < len(places) and places[after] - found.last <= REACH:
        on = route_between(passage, places[after], found.last, places[after])
    return back, on


def neighbours(passage: Scan, index: int) -> list[Found]:
    """The other names within reach of one."""
    first, names = passage.names[index].first, passage.names
    near = names[max(index - _NEIGHBOURS, 0) : index] + names[index + 1 : index + 1 + _NEIGHBOURS]
    return [other for other in near if abs(other.first - first) <= REACH]


def route_between(passage: Scan, to: int, left: int, right: int) -> Route:
    """The way to the smell word `to`, over the tokens between `left` and `right`."""
    marks = passage.marks[left + 1 : right + 1]
    steps = passage.parts[left + 1 : right]
    return Route(to, passage.words[to].smell_kind, steps, marks)


def owner(passage: Scan, at: int) -> int | None:
    """The first word of what a smell word is said of, where the grammar shows it."""
    word = passage.words[at]
    if any(name.how.endswith("modifier") or name.role == "name" for name in word.names):
        return at  # "Nelkengeruch", "incense".
    linked = word.smell_kind == "smell_adjective" and not _is_predicate(passage, at)
    for after in passage.rest_of_clause(at, 5):
        part = passage.parts[after]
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
