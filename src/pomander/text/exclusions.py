"""Grammar that rules a name out, however near a smell word stands.

These are rules rather than features because annotators mark a source even where its smell is
denied, and because the training passages hold too few plain cases to learn the others from.
"""

from collections.abc import Sequence

from pomander.text.routes import Route, Surroundings, opens_clause, owner
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan

_ODOURLESS, _BYSTANDER = 0.05, 0.3
_OPEN_AN_OBJECT = ("article", "possessive", "name")
_AFTER_NEGATION = frozenset(
    {"article", "possessive", "degree", "copula", "inside", "taste", "and", "particular"}
)


def ceiling(passage: Scan, found: Found, around: Surroundings, lineage: Sequence[str]) -> float:
    """The highest score that the grammar allows a name."""
    if not around.has_cue:
        return _ODOURLESS if "odourless" in passage.roles(found.first) else 1.0
    if _is_odourless(passage, found, around):
        return _ODOURLESS
    if around.speaks:
        return _BYSTANDER if _means_any_smell(passage, found) else 1.0
    nearest = around.nearest
    if nearest and "animal" in lineage and _is_onlooker(passage, found, nearest, around.linked):
        return _BYSTANDER
    routes = [route for route in (around.back, around.on) if route]
    if not around.linked and all(_is_anothers(passage, found, route) for route in routes):
        return _BYSTANDER
    return 1.0


def _is_onlooker(passage: Scan, found: Found, route: Route, linked: bool) -> bool:
    """Whether an animal smells something, or is just there. Unlike a rose, it mostly is."""
    roles = passage.roles(route.to)
    if linked:
        return "perceiving" in roles and route.kind != "smell_verb"  # "L'odorat du chien".
    if "perceiving" in roles:
        return True
    if owner(passage, route.to) == found.first or found.name.role == "related":
        return False
    if route.to < found.first:
        # "The stench that came from the pigs", and "the stench which the pigs give off".
        is_tied = route.last_link in ("of", "like", "spread") or route.steps[:1] == ["relative"]
        return bool(route.stops) or not is_tied
    if "foul" in roles:
        return False
    has_object = route.kind == "smell_verb" and passage.part(route.to + 1) in _OPEN_AN_OBJECT
    return has_object or _is_in_a_later_clause(passage, route)


def _is_in_a_later_clause(passage: Scan, route: Route) -> bool:
    """Whether a smell word has a subject of its own. In "lay there and smelt" it has not."""
    if route.stops:
        return True
    resumes = passage.marks[route.to] or route.steps[-1:] == ["and"]
    return not resumes and not {"and", "clause"}.isdisjoint(route.steps)


def _means_any_smell(passage: Scan, found: Found) -> bool:
    """Whether a word such as "perfume" stands for a smell: "the perfume of roses"."""
    if found.name.role != "doubtful" or found.name.how.endswith("modifier"):
        return False
    return owner(passage, found.first) is not None and not passage.is_plural(found.first)


def _is_anothers(passage: Scan, found: Found, route: Route) -> bool:
    """Whether a smell word has its own source, in another clause than this name's."""
    taken = owner(passage, route.to)
    if taken is None or taken == found.first:
        return False
    if found.name.role == "doubtful" or "homograph" in passage.roles(found.first):
        return "name" not in (passage.part(found.first - 1), passage.part(found.last + 1))
    if route.to < found.first:
        return bool(route.stops) or "clause" in route.steps or opens_clause(passage, found)
    has_subject = passage.part(route.to - 1) in ("word", "name", "air")
    parted = route.stops or "clause" in route.steps or (route.commas and "and" in route.steps[-4:])
    return bool(parted) and has_subject


def _is_odourless(passage: Scan, found: Found, around: Surroundings) -> bool:
    """Whether the smell word that belongs to a name denies the smell."""
    if around.speaks or "odourless" in passage.words[found.first].roles:
        return _is_denied(passage, found.first)
    # "Lest the air be tainted" denies only a hint, and so nothing.
    nearest = around.nearest if passage.smell_words else None
    return nearest is not None and _is_denied(passage, nearest.to)


def _is_denied(passage: Scan, at: int) -> bool:
    """Whether a smell word says that there is no smell: "no scent", but not "no bad scent"."""
    roles = passage.roles(at)
    if "odourless" in roles:
        return True
    for before in range(at - 1, max(at - 5, -1), -1):
        if passage.marks[before + 1]:
            break
        if "negation" in passage.roles(before):
            # "Not so fragrant" and "not foul-smelling" still smell.
            graded = "degree" in passage.roles(at - 1) and roles & QUALITY_ROLES
            is_compound = "foul" in roles and "-" in passage.tokens[at]
            return not (graded or is_compound or _is_qualified(passage, at))
        if passage.roles(before).isdisjoint(_AFTER_NEGATION):  # "Without taste or smell".
            break
    # German, Dutch and French put it after the verb: "riecht gar nicht".
    after = at + 1 + bool(passage.roles(at + 1) & {"degree", "of"})
    return (
        "smell_verb" in roles
        and "negation" in passage.roles(after)
        and not any(passage.marks[at + 1 : after + 1])
        and not _is_qualified(passage, after)
    )


def _is_qualified(passage: Scan, at: int) -> bool:
    for after in range(at + 1, min(at + 5, len(passage.words))):
        roles = passage.roles(after)
        if passage.marks[after]:
            break
        if roles & QUALITY_ROLES or roles & {"degree", "like", "only"}:
            return True
        if roles.isdisjoint({"negation", "inside"}):
            break
    return False
