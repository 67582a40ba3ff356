"""Tell an animal that is smelled from one that smells something, or is just there."""

from collections.abc import Sequence

from pomander.text.routes import Route, owner
from pomander.text.scan import Found, Scan
from pomander.text.ties import gives_off

_OPEN_AN_OBJECT = ("article", "possessive", "name")
# A "sharp smell" is a dog's nose, but a goat's stench.
_KNOWN_FOR_THEIR_NOSE = frozenset({"dog", "bird", "deer", "wolf"})


def is_a_sense(passage: Scan, found: Found, route: Route, lineage: Sequence[str]) -> bool:
    """Whether a noun for smell is a creature's sense of it: "the keen scent of the hound"."""
    is_creature = "animal" in lineage or "fish" in lineage
    if not is_creature or route.kind != "smell_noun" or route.last_link == "like":
        return False
    if "perceiving" in passage.roles(route.to):
        return True
    near = passage.roles_near(route.to, 8)
    has_nose = not _KNOWN_FOR_THEIR_NOSE.isdisjoint(lineage)
    if route.to < found.first and "article" not in passage.roles_near(found.first - 1, 1):
        return has_nose and "keen" in near  # Not "a keen smell of horses".
    if has_nose and "sharp" in near:
        return "foul" not in passage.roles(route.to)
    return "keen" in near and "foul" not in passage.roles_near(route.to, 1)


def is_onlooker(passage: Scan, found: Found, route: Route, linked: bool) -> bool:
    """Whether an animal is not the source of the nearest smell. Unlike a rose, it mostly is not."""
    roles = passage.roles(route.to)
    if linked:  # "The odour attracts birds".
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
    in_later_clause = _is_in_a_later_clause(passage, route)
    if route.kind == "smell_noun" and not in_later_clause:
        return not gives_off(passage, route)  # "Horses cannot endure the stench".
    if "foul" in (passage.roles_near(route.to, 3) if taken is None else roles):
        return False  # "Pigs are kept here, and the smell is offensive".
    has_object = route.kind == "smell_verb" and passage.part(route.to + 1) in _OPEN_AN_OBJECT
    return has_object or in_later_clause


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
