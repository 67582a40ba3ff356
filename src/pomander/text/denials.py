"""Tell when a smell is denied: "the tulip has no scent".

This is a rule rather than a feature because annotators mark a source even then.
"""

from pomander.text.routes import Route
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_AFTER_NEGATION = frozenset(
    {"article", "possessive", "degree", "copula", "inside", "taste", "and", "particular"}
)
_LONGEST_QUESTION = 20  # Tokens.


def is_odourless(passage: Scan, found: Found, around: Surroundings) -> bool:
    """Whether the smell word that belongs to a name denies the smell."""
    if around.speaks or "odourless" in passage.roles(found.first):
        return _is_denied(passage, found.first)
    # "Lest the air be tainted" denies only a hint, and so nothing.
    nearest = around.nearest if passage.smell_words else None
    if nearest is None or _corrects(nearest, found):
        return False
    return _is_denied(passage, nearest.to)


def _corrects(route: Route, found: Found) -> bool:
    """Whether a name takes the place of what was denied: "not of tobacco, but of lavender"."""
    return route.to < found.first and route.steps[-2:] in (["clause", "of"], ["clause", "like"])


def _is_denied(passage: Scan, at: int) -> bool:
    """Whether a smell word says that there is no smell: "no scent", but not "no bad scent"."""
    roles = passage.roles(at)
    if "odourless" in roles:
        return True
    for before in passage.rest_of_clause(at, 4, step=-1):
        if "negation" in passage.roles(before):
            # "Not so fragrant" and "not foul-smelling" still smell.
            graded = "degree" in passage.roles(at - 1) and roles & QUALITY_ROLES
            is_phrase = passage.part(at + 1) == "inside" and "smell_noun" in roles
            is_compound = "foul" in roles and ("-" in passage.tokens[at] or is_phrase)
            return not (graded or is_compound or _is_qualified(passage, at) or _asks(passage, at))
        if passage.roles(before).isdisjoint(_AFTER_NEGATION):  # "Without taste or smell".
            break
    # German, Dutch and French put it after the verb: "riecht gar nicht".
    after = at + 1 + bool(passage.roles(at + 1) & {"degree", "of"})
    return (
        "smell_verb" in roles
        and "negation" in passage.roles(after)
        and "and" not in passage.roles(after)  # The Dutch "noch" is "still" as well as "nor".
        and not any(passage.marks[at + 1 : after + 1])
        and not _is_qualified(passage, after)
        and not _asks(passage, at)
    )


def _asks(passage: Scan, at: int) -> bool:
    """Whether a verb stands in a question, which denies nothing: "Do you not smell smoke?"."""
    has_object = passage.part(at + 1) in ("name", "article") and not passage.marks[at + 1]
    if passage.words[at].smell_kind != "smell_verb" and not has_object:
        return False
    rest = range(at + 1, min(at + _LONGEST_QUESTION, len(passage.gaps)))
    return next(("?" in passage.gaps[gap] for gap in rest if passage.marks[gap] == "stop"), False)


def _is_qualified(passage: Scan, at: int) -> bool:
    for after in passage.rest_of_clause(at, 4):
        roles = passage.roles(after)
        if roles & QUALITY_ROLES or roles & {"degree", "like", "only"}:
            return True
        if roles.isdisjoint({"negation", "inside"}):
            break
    return False
