"""Tell when the grammar itself gives a smell to a name, rather than nearness alone."""

from pomander.text.routes import Route, owner
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_LONGEST_PREDICATE = 4  # Tokens between a subject and its smell word.
_ENDS_A_SUBJECT = frozenset({"name", "and", "clause"})
_LEADS_ELSEWHERE = frozenset({"word", "making", "place"})


def is_tied(passage: Scan, found: Found, around: Surroundings) -> bool:
    """As in "the scent of roses", "fragrant roses", "roses smell" and "roses have a scent"."""
    routes = filter(None, (around.back, around.on))
    if around.linked or any(owner(passage, route.to) == found.first for route in routes):
        return True
    on = around.on
    if on is None or on.stops or on.commas or len(on.steps) > _LONGEST_PREDICATE:
        return False
    # Not "on the fire it smells", nor "the violet sky smelt".
    if passage.part(passage.governor(found.first)) == "place" or on.steps[:1] == ["word"]:
        return False
    if on.kind == "smell_adjective":  # Not "cows ate fragrant hay".
        is_said_of = owner(passage, on.to) is None or on.steps[:2] == ["copula", "article"]
    else:
        is_said_of = on.kind != "smell_noun" or gives_off(passage, on)
    return is_said_of and _ENDS_A_SUBJECT.isdisjoint(on.steps)


def gives_off(passage: Scan, route: Route) -> bool:
    """Whether a name has the smell that follows it. One who likes or follows a smell has not."""
    steps = route.steps
    if "spread" in steps or _LEADS_ELSEWHERE.isdisjoint(steps):
        return True
    opener = passage.opener(route.to)
    before = passage.marks[opener] or passage.part(opener - 1)
    if before == "word" and "article" in steps[-3:]:  # An unknown adjective: "a hircine smell".
        before = passage.part(passage.governor(opener - 1))
    is_its = passage.part(opener) == "possessive" and before not in _LEADS_ELSEWHERE | {"of"}
    return is_its or before == "copula"
