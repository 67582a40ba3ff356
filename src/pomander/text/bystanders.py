"""Tell when a name only stands near a smell word: "cows fed on the fragrant hay".

These are rules rather than features because the training passages hold too few plain cases.
"""

from collections.abc import Sequence

from pomander.text.asides import (
    is_consequence,
    is_lookalike,
    is_only_met,
    is_setting,
    is_yardstick,
)
from pomander.text.generic import means_any_smell, means_any_vapour
from pomander.text.lists import OTHER_SENSES, opens_clause
from pomander.text.odorous import is_odorous
from pomander.text.onlookers import is_a_sense, is_onlooker
from pomander.text.routes import LIST_PARTS, Route, owner
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings
from pomander.text.ties import is_tied


def is_bystander(passage: Scan, found: Found, around: Surroundings, lineage: Sequence[str]) -> bool:
    """Whether the grammar gives each smell word within reach to something else."""
    if around.speaks:
        return means_any_smell(passage, found, around)
    if means_any_vapour(passage, found) or _is_transitive(passage, found, lineage):
        return True
    nearest = around.nearest
    if nearest and is_a_sense(passage, found, nearest, lineage):
        return True
    if around.on and _is_named_again(passage, around.on, lineage):
        return False
    if nearest and "animal" in lineage and is_onlooker(passage, found, nearest, around.linked):
        return True
    if around.linked:
        return is_yardstick(passage, found, any_likeness=False)
    if around.on and _is_said_of(passage, found, around.on):
        return False
    # A plant shares in the smell of its parts and extracts: "a fragrant oil is drawn from roses".
    is_plain = not is_odorous(lineage) and "plant" not in lineage
    if is_yardstick(passage, found, any_likeness=is_plain and around.back is None):
        return True
    if is_lookalike(passage, found, around):
        return True
    if is_setting(passage, found, lineage) and not is_tied(passage, found, around):
        return True
    routes = filter(None, (around.back, around.on))
    return all(_is_anothers(passage, found, route, is_plain) for route in routes)


def _is_said_of(passage: Scan, found: Found, route: Route) -> bool:
    """Whether a later smell word says what the thing is: "coffee is an aromatic beverage"."""
    return route.steps[:1] == ["copula"] and passage.opener(route.to) == found.last + 2


def _is_named_again(passage: Scan, route: Route, lineage: Sequence[str]) -> bool:
    """Whether a later smell is of this thing by a wider name: "the smell of those animals"."""
    taken = owner(passage, route.to)
    if route.kind != "smell_noun" or taken is None or passage.part(taken - 1) != "article":
        return False
    return any(name.source in lineage[1:] for name in passage.words[taken].names)


def _is_transitive(passage: Scan, found: Found, lineage: Sequence[str]) -> bool:
    """Whether "smoke" is a verb: "to smoke his pipe", but not "Rauch seiner Pfeife"."""
    if "smoke" not in lineage or passage.rules.bare_genitive:
        return False
    before, after = passage.beside(found.first, found.last)
    return after == "possessive" and before != "of" and passage.opener(found.first) == found.first


def _is_anothers(passage: Scan, found: Found, route: Route, is_plain: bool) -> bool:
    """Whether a smell word has a source of its own, which this name has no share in."""
    is_later = route.to < found.first
    if is_plain and (is_consequence(route) if is_later else is_only_met(passage, route)):
        return True
    taken = owner(passage, route.to)
    if taken is None or taken == found.first:
        return False
    if _is_parted(passage, found, route, taken):
        return True
    return is_plain and bool(passage.words[taken].names) and _is_apart(passage, found, route)


def _is_parted(passage: Scan, found: Found, route: Route, taken: int) -> bool:
    """Whether a smell word and its source stand in another clause than this name's."""
    if _may_mean_otherwise(passage, found):
        return "name" not in (passage.part(found.first - 1), passage.part(found.last + 1))
    if route.to < found.first:
        # "The scent of flowers and the song of birds".
        is_sensed_otherwise = not OTHER_SENSES.isdisjoint(passage.parts[taken : found.first])
        parted = route.stops or "clause" in route.steps or is_sensed_otherwise
        return bool(parted) or opens_clause(passage, found)
    resumes = route.kind == "smell_verb" and passage.marks[route.to]  # "..., stank out the room".
    has_subject = not resumes and passage.part(route.to - 1) in ("word", "name", "air")
    parted = route.stops or "clause" in route.steps or (route.commas and "and" in route.steps[-4:])
    return bool(parted) and has_subject


def _may_mean_otherwise(passage: Scan, found: Found) -> bool:
    """Whether a name could be another word. "The violet sky" could, but "the violet is" not."""
    if "homograph" not in passage.roles(found.first):
        return found.name.role == "doubtful"
    before, after = passage.beside(found.first, found.last)
    return before not in ("article", "of") or after in ("word", "quality", "look", "sensation")


def _is_apart(passage: Scan, found: Found, route: Route) -> bool:
    """Whether a smell word stands in a phrase that says nothing of this name."""
    is_listed = set(route.steps) - LIST_PARTS <= ({"word"} if route.commas else set())
    if route.to < found.first:
        return not is_listed and route.last_link not in ("of", "like")
    if route.kind == "smell_adjective":
        return not is_listed and passage.part(route.to + 1) not in ("of", "like")
    # The smell is the name's own in "the wine has a scent of roses", or "wine with a scent".
    before = passage.governor(route.to, past=("of",))  # The German "der" is an article too.
    is_place = passage.part(before) == "place" and "with" not in passage.roles(before)
    return route.kind == "smell_noun" and (is_place or passage.part(before) == "and")
