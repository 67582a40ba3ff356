"""Tell an animal that is smelled from one that smells something, or is just there."""

from pomander.text.routes import Route, owner
from pomander.text.scan import Found, Scan

_OPEN_AN_OBJECT = ("article", "possessive", "name")


def is_onlooker(passage: Scan, found: Found, route: Route, linked: bool) -> bool:
    """Whether an animal is not the source of the nearest smell. Unlike a rose, it mostly is not."""
    roles = passage.roles(route.to)
    if route.kind == "smell_noun" and "keen" in passage.roles_near(route.to, 6):
        return True  # "The keen scent of the hound".
    if linked:  # "L'odorat du chien", "the odour attracts birds".
        return route.kind != "smell_verb" and ("perceiving" in roles or _is_object(passage, route))
    if "perceiving" in roles:
        return True
    taken = owner(passage, route.to)
    if taken == found.first or found.name.role == "related":
        return False
    if route.to < found.first:
        # "The stench that came from the pigs", and "the stench which the pigs give off".
        is_tied = route.last_link in ("of", "like", "spread") or route.steps[:1] == ["relative"]
        return bool(route.stops) or not is_tied
    if "foul" in (passage.roles_near(route.to, 3) if taken is None else roles):
        return False  # "Pigs are kept here, and the smell is offensive".
    has_object = route.kind == "smell_verb" and passage.part(route.to + 1) in _OPEN_AN_OBJECT
    return has_object or _is_in_a_later_clause(passage, route)


def _is_object(passage: Scan, route: Route) -> bool:
    """Whether a name after a noun for smell belongs to a verb instead."""
    steps = set(route.steps)
    if route.kind != "smell_noun" or steps & {"of", "like"}:
        return False
    return "article" in steps or ("word" in steps and not passage.rules.bare_genitive)


def _is_in_a_later_clause(passage: Scan, route: Route) -> bool:
    """Whether a smell word has a subject of its own. In "lay there and smelt" it has not."""
    if route.stops:
        return True
    resumes = passage.marks[route.to] or route.steps[-1:] == ["and"]
    return not resumes and not {"and", "clause"}.isdisjoint(route.steps)
