"""Tell when a name stands in the list of what something smells "of" or "like"."""

from bisect import bisect_left
from itertools import dropwhile, takewhile

from pomander.text.routes import AFTER_LINK, LIST_PARTS, Route, owner, route_between
from pomander.text.scan import Found, Scan

OTHER_SENSES = frozenset({"sensation", "taste"})
_LONGEST_LIST = 12  # Tokens.
_VERB_LIKE = ("word", "copula", "smell_verb", "spread")
_CLITICS = ("copula", "pronoun")
_BEFORE_VERB = frozenset({*_CLITICS, "degree", "quality", "inside"})
_OPEN_CLASS = frozenset({"word", "hint", "air"})
_VERB_AND_OBJECT = frozenset({("word", "article"), ("word", "possessive")})


def link_back(passage: Scan, found: Found, route: Route) -> Route | None:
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
    return link_back(passage, found, route_between(passage, to, to, found.first))


def is_linked(route: Route) -> bool:
    """Whether a name stands in the list of what a word before it smells "of" or "like"."""
    # Slovene puts its little words between a verb and the rest: "dišalo mu je po".
    steps = list(dropwhile(_CLITICS.__contains__, route.steps))
    if "of" not in steps[:1]:
        steps = route.steps
    if steps[:1] == ["and"] and route.kind != "smell_root":  # "The smell and taste of wine".
        steps = [step for at, step in enumerate(steps) if at > 2 or step not in OTHER_SENSES]
    if _has_verb_and_object(route):
        return False
    strangers = [step for step in steps if step not in LIST_PARTS]
    allowed = 1 + route.steps.count("name") + route.steps.count("and")
    if route.stops or len(strangers) > allowed or set(strangers) - _OPEN_CLASS:
        return False
    # "The smell and virtue of wine" is one phrase, but "a red nose and drank wine" is not.
    goes_on = route.kind == "smell_adjective" or "of" in steps or "like" in steps
    if steps[:1] == ["and"] and (route.commas or not goes_on):
        return False
    return not route.commas or "name" in route.steps or "like" in route.steps


def _has_verb_and_object(route: Route) -> bool:
    """As in "... of hay, and took the horse". In "le foin coupé, le cheval" a comma parts them."""
    steps = route.steps
    first_item = next((at for at, step in enumerate(steps) if step in ("name", "and")), len(steps))
    return any(
        (steps[at - 1], steps[at]) in _VERB_AND_OBJECT and not route.marks[at]
        for at in range(first_item + 1, len(steps))
    )


def is_linked_on(passage: Scan, found: Found, route: Route) -> bool:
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
        return is_toward and passage.ends_clause(route.to)
    return is_toward or (passage.part(opener) == "like" and is_verb)


def opens_clause(passage: Scan, found: Found) -> bool:
    """Whether a name looks like a new subject: "... and a horse stood there"."""
    before = (passage.part(found.first - 2), passage.part(found.first - 1))
    has_verb = passage.part(found.last + 1) in _VERB_LIKE and not passage.marks[found.last + 1]
    if not has_verb or before[1] not in ("article", "possessive"):
        return False
    if passage.rules.modifier_follows and passage.ends_clause(found.last + 1):
        return False  # "... et la pipe froide."
    # A comma opens one too, once "and" has closed the list: "of moss and resin, a deer came".
    is_closed = "and" in passage.parts[max(found.first - 5, 0) : found.first - 2]
    return before[0] == "and" or (is_closed and bool(passage.marks[found.first - 1]))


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


def _means_to_give_off(passage: Scan, route: Route) -> bool:
    roles = passage.roles(route.to)
    return not route.stops and "smell_verb" in roles and "perceiving" not in roles


def _list_opener(passage: Scan, found: Found) -> int:
    """The token before the list that a name stands in: "nach" in "nach Staub und altem Käse"."""
    at = found.first - 1
    while at > found.first - _LONGEST_LIST and passage.marks[at + 1] != "stop":
        is_adjective = passage.part(at) == "word" and passage.part(at + 1) == "name"
        if not (is_adjective or passage.part(at) in AFTER_LINK):
            break
        if passage.marks[at + 1] and passage.part(at) != "name":
            break
        at -= 1
    return -1 if passage.marks[at + 1] else at
