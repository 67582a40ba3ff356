"""Tell an animal that is smelled from one that smells something, or is just there."""

from collections.abc import Sequence

from pomander.text.routes import Route, owner
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan
from pomander.text.ties import gives_off

_OPEN_AN_OBJECT = ("article", "possessive", "name")
# A "sharp smell" is a dog's nose, but a goat's stench.
_KNOWN_FOR_THEIR_NOSE = frozenset({"dog", "bird", "deer", "wolf"})


def is_a_sense(passage: Scan, found: Found, route: Route, lineage: Sequence[str]) -> bool:
    """Whether a smell word is a creature's sense of it: "the keen scent of the hound"."""
    roles = passage.roles(route.to)
    if "foul" in roles or {"animal", "fish"}.isdisjoint(lineage):
        return False
    if "perceiving" in roles:  # "Sniffed like a dog", but not "sniffed at the horse".
        return route.kind == "smell_noun" or route.last_link == "like"
    if route.kind not in ("smell_noun", "smell_verb") or route.last_link == "like":
        return False
    if found.name.role == "related" and route.to == found.last + 1:  # "A fishy smell".
        return False
    near = passage.roles_near(route.to, 8 if route.kind == "smell_noun" else 2)
    has_nose = not _KNOWN_FOR_THEIR_NOSE.isdisjoint(lineage)
    if route.to < found.first and "article" not in passage.roles_near(found.first - 1, 1):
        return has_nose and "keen" in near  # Not "a keen smell of horses".
    if has_nose and "sharp" in near:
        return True
    return "keen" in near and "foul" not in passage.roles_near(route.to, 1)


def is_onlooker(passage: Scan, found: Found, route: Route, linked: bool) -> bool:
    """Whether an animal is not the source of the nearest smell. Unlike a rose, it mostly is not."""
    roles = passage.roles(route.to)
    if linked:
        return route.kind != "smell_verb" and ("perceiving" in roles or _is_object(passage, route))
    is_adjective = found.name.role == "related"
    if "perceiving" in roles and not (is_adjective and not route.steps):  # "Konjskega duha".
        return True
    taken = owner(passage, route.to)
    if taken == found.first or is_adjective:
        return False
    if route.to < found.first:
        # "The stench that came from the pigs", and "the stench which the pigs give off".
        after = passage.roles_near(found.last + 2, 1)
        gives = route.steps[:1] == ["relative"] and "spread" in after
        return bool(route.stops) or not (gives or route.last_link in ("of", "like", "spread"))
    if taken is None and "name" not in route.steps and _is_its_own(passage, route):
        return False
    in_later_clause = _is_in_a_later_clause(passage, route)
    # The English "smell" counts as a noun, except straight after its subject.
    is_verb = "smell_verb" in roles and (route.kind == "smell_verb" or not route.steps)
    if is_verb and "foul" not in roles:
        return in_later_clause or not _says_how_it_smells(passage, route)
    is_apart = in_later_clause or route.commas
    if is_apart and "foul" in (passage.roles_near(route.to, 3) if taken is None else roles):
        return False  # "Pigs are kept here, and the smell is offensive".
    # "Horses cannot endure the stench".
    return in_later_clause or (route.kind == "smell_noun" and not gives_off(passage, route))


def _is_its_own(passage: Scan, route: Route) -> bool:
    """Whether a later clause goes on about the animal: "... and its smell filled the room"."""
    if route.kind != "smell_noun":
        return False
    if passage.parts[route.to + 1 : route.to + 3] == ["of", "pronoun"]:
        return True
    opener = passage.opener(route.to)
    opens_clause = passage.marks[opener] or passage.part(opener - 1) in ("and", "clause")
    return bool(opens_clause) and passage.is_possessed(route.to)


def _says_how_it_smells(passage: Scan, route: Route) -> bool:
    """Whether a verb means to give off a smell: "smelt rank", but not "smelt at his hand"."""
    after = route.to + 1
    if passage.marks[after] == "stop" and not route.steps:
        return True
    if passage.part(after) in _OPEN_AN_OBJECT:
        return False
    is_described = not QUALITY_ROLES.isdisjoint(passage.roles_near(route.to, 2))
    return is_described or not {"of", "like"}.isdisjoint(passage.parts[after : after + 2])


def _is_object(passage: Scan, route: Route) -> bool:
    """Whether a name after a noun for smell belongs to a verb: "the odour attracts birds"."""
    steps = set(route.steps)
    if route.kind != "smell_noun" or steps & {"of", "like"}:
        return False
    if "word" in steps:
        return "article" in steps or not passage.rules.bare_genitive
    # "Wiens reuk de hond ontdekt", but not "I could smell the horses".
    return "article" in steps and "smell_verb" not in passage.roles(route.to)


def _is_in_a_later_clause(passage: Scan, route: Route) -> bool:
    """Whether a smell word has a subject of its own. In "lay there and smelt" it has not."""
    if route.stops:
        return True
    resumes = passage.marks[route.to] or route.steps[-1:] == ["and"]
    return not resumes and not {"and", "clause"}.isdisjoint(route.steps)
