"""How the words of a passage hang together: what leads from a name to a word for smell."""

from bisect import bisect_left, bisect_right
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from pomander.text.rules import SMELL_ROLES
from pomander.text.scan import Found, Scan

REACH = 80  # Tokens. A smell word further off says nothing of a name.
_LONGEST_LIST = 12  # Tokens.
_NEIGHBOURS = 7  # Names, on each side.

# What may stand inside a noun phrase, or a list of them.
LIST_PARTS = frozenset(
    {"of", "like", "and", "article", "possessive", "name", "inside", "quality", "part", "degree"}
    | {"look", "smell_adjective"}
)
OTHER_SENSES = frozenset({"sensation", "taste"})
_AFTER_LINK = LIST_PARTS - {"of", "like"}
_VERB_LIKE = ("word", "copula", "smell_verb", "spread")
_ENDS = ("comma", "stop", "edge")
_CLITICS = ("copula", "pronoun")
_BEFORE_VERB = frozenset({*_CLITICS, "degree", "quality", "inside"})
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
    if back and (link := _link_back(passage, found, back)):
        return Surroundings(link, on, True, speaks)
    if on and _is_linked_on(passage, found, on):
        return Surroundings(None, on, True, speaks)
    return Surroundings(back, on, False, speaks)


def _link_back(passage: Scan, found: Found, route: Route) -> Route | None:
    """The way back to the word that a name's list hangs on, if it hangs on one."""
    if opens_clause(passage, found):
        return None
    if is_linked(route) or _is_linked_past_subject(passage, found, route):
        return route
    # An earlier item may be a smell word itself: "a smell of incense and candles".
    earlier = bisect_left(passage.cues, route.to) - 1
    if earlier < 0 or not passage.words[route.to].names:
        return None
    to = passage.cues[earlier]
    if found.first - to > _LONGEST_LIST:
        return None
    return _link_back(passage, found, _route(passage, to, to, found.first))


def _is_linked_past_subject(passage: Scan, found: Found, route: Route) -> bool:
    """As in "roch die Stadt nach Rauch", and "riecht, wenn man es bricht, nach Rauch"."""
    if not _means_to_give_off(passage, route):
        return False
    opener = _list_opener(passage, found)
    if "toward" not in passage.roles(opener) or not 0 < opener - route.to <= _LONGEST_LIST:
        return False
    commas = [at for at in range(route.to + 1, opener + 1) if passage.marks[at]]
    if len(commas) not in (0, 2) or owner(passage, route.to) is not None:
        return False
    return {"and", "relative"}.isdisjoint(passage.parts[max(commas, default=route.to) : opener])


def _is_linked_on(passage: Scan, found: Found, route: Route) -> bool:
    """As in "die nach Rauch roch", "po dimu diši" and "Rauch- und Biergeruch"."""
    if route.stops or passage.marks[route.to] or len(route.steps) > _LONGEST_LIST:
        return False
    if passage.gaps[found.last + 1].startswith("-") and passage.words[route.to].names:
        return set(route.steps) <= {"name", "and"}
    is_verb = _means_to_give_off(passage, route)
    if not (is_verb or route.kind == "smell_adjective"):
        return False
    past_list = set(takewhile("name".__ne__, reversed(route.steps)))
    if not past_list <= _BEFORE_VERB or not set(route.steps) <= LIST_PARTS | _BEFORE_VERB:
        return False
    opener = _list_opener(passage, found)
    is_toward = "toward" in passage.roles(opener)
    if passage.part(opener + 1) == "article":  # "Nach dem Regen duften die Rosen".
        return is_toward and passage.beside(route.to, route.to)[1] in _ENDS
    return is_toward or (passage.part(opener) == "like" and is_verb)


def _means_to_give_off(passage: Scan, route: Route) -> bool:
    roles = passage.roles(route.to)
    return not route.stops and "smell_verb" in roles and "perceiving" not in roles


def _list_opener(passage: Scan, found: Found) -> int:
    """The token before the list that a name stands in: "nach" in "nach Staub und altem Käse"."""
    at = found.first - 1
    while at > found.first - _LONGEST_LIST and passage.marks[at + 1] != "stop":
        is_adjective = passage.part(at) == "word" and passage.part(at + 1) == "name"
        if not (is_adjective or passage.part(at) in _AFTER_LINK):
            break
        if passage.marks[at + 1] and passage.part(at) != "name":
            break
        at -= 1
    return -1 if passage.marks[at + 1] else at


def opens_clause(passage: Scan, found: Found) -> bool:
    """Whether a name looks like a new subject: "... and a horse stood there"."""
    before = (passage.part(found.first - 2), passage.part(found.first - 1))
    has_verb = passage.part(found.last + 1) in _VERB_LIKE and not passage.marks[found.last + 1]
    if not has_verb or before[1] not in ("article", "possessive"):
        return False
    if passage.rules.modifier_follows and passage.beside(found.last + 1, found.last + 1)[1] in _ENDS:
        return False  # "... et la pipe froide."
    # A comma opens one too, once "and" has closed the list: "of moss and resin, a deer came".
    is_closed = "and" in passage.parts[max(found.first - 5, 0) : found.first - 2]
    return before[0] == "and" or (is_closed and bool(passage.marks[found.first - 1]))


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
