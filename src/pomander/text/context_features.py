"""The evidence in how a name stands to the words for smell. No feature names a word."""

from bisect import bisect_left
from collections.abc import Iterator

from pomander.text.routes import LIST_PARTS, Route, owner
from pomander.text.rules import TELLING_ROLES
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_BANDS = (0, 1, 2, 4, 7, 12, 20)
_QUALIFIERS = frozenset({"quality", "degree", "smell_adjective", "and"})


def context_features(
    passage: Scan, index: int, others: list[Found], around: Surroundings
) -> list[str]:
    """How a name stands to the words for smell."""
    found = passage.names[index]
    name, first, _ = found
    if not around.has_cue:
        return []

    before, after = passage.beside(found.first, found.last)
    opener = passage.opener(first)
    features = [
        f"language={passage.language}",
        f"before {before}",
        f"after {after}",
        f"{name.role} before {before}",
        f"phrase opened by {passage.marks[opener] or passage.part(opener - 1)}",
        *(f"near {role}" for role in passage.roles_near(first, 3) & TELLING_ROLES),
        *(_back_features(around.back, around.linked, found) if around.back else ["none before"]),
        *(_on_features(passage, around.on) if around.on else ["none after"]),
    ]
    if around.linked and not around.back:
        features += ["linked", "linked by of", f"linked, {name.role}"]
    if around.back and not (around.linked or around.back.stops):
        features += _loose_link(passage, around.back)
    if index == 0:
        features.append("first name")
    if any(other.name.source == name.source and other.first < first for other in others):
        features.append("repeated")
    if nearest := None if around.speaks else around.nearest:
        features += [f"nearest {_band(nearest)}", f"nearest stops={min(nearest.stops, 2)}"]
        features.append(f"rivals {min(nearest.steps.count('name'), 3)}")
        features += _cue_features(passage, found, nearest)
        if not around.linked:
            taken = owner(passage, nearest.to)
            features.append(f"{nearest.kind} is {'its' if taken == first else taken and 'taken'}")
    return features


def _cue_features(passage: Scan, found: Found, route: Route) -> Iterator[str]:
    """How the nearest smell word stands in its own clause, which tells where its source is."""
    at = opener = route.to
    while opener > at - 4 and passage.part(opener - 1) in _QUALIFIERS and not passage.marks[opener]:
        opener -= 1
    side = "earlier" if at < found.first else "later"
    before, after = passage.beside(at, at)
    yield f"{side} {route.kind} after {before}"
    yield f"{side} {route.kind} before {after}"
    yield f"{side} {route.kind} opened by {passage.beside(opener, at)[0]}"
    yield from (f"{side} cue is {role}" for role in passage.roles(at) & {"foul", "pleasant"})
    if not (route.steps or route.commas or route.stops):
        yield f"{found.name.role} touches {side} {route.kind}"
        yield f"touches {side} {route.kind} in {passage.language}"


def _loose_link(passage: Scan, route: Route) -> Iterator[str]:
    """A link that other words interrupt: "it smelled, even at that hour, of gin"."""
    link = route.last_link
    if link in ("of", "like"):
        yield f"loosely {link} {route.kind}, near={len(route.steps) < 8}"
        yield f"loosely {link}, taken={owner(passage, route.to) is not None}"
    if "spread" in route.steps:
        yield f"spreads {link}"


def _band(route: Route) -> str:
    return f"within {bisect_left(_BANDS, len(route.steps))}"


def _beyond_list(steps: list[str]) -> int:
    """The band of a distance, from the far end of the list that a name stands in."""
    end = 0
    for at, step in enumerate(steps):
        if step == "name":
            end = at + 1
        elif step not in LIST_PARTS and (step != "word" or at > end + 1):
            break
    return bisect_left(_BANDS, len(steps) - end)


def _back_features(route: Route, linked: bool, found: Found) -> Iterator[str]:
    if route.stops:
        yield "after a stop"
        return
    yield f"after {route.kind} {_band(route)}"
    yield f"after smell word {_band(route)}"
    yield f"list after smell word within {_beyond_list(route.steps[::-1])}"
    yield f"commas since {min(route.commas, 3)}"
    if linked:
        link = next((step for step in route.steps if step in ("of", "like")), "nothing")
        yield from ("linked", f"linked by {link}", f"linked to {route.kind} by {link}")
        yield f"linked, {found.name.role}"
        yield f"linked past {min(route.steps.count('word'), 2)}"
        if "name" in route.steps:
            yield f"listed after {route.steps[-1]}"
    else:
        yield from (f"since {step}" for step in dict.fromkeys(route.steps))


def _on_features(passage: Scan, route: Route) -> Iterator[str]:
    if route.stops:
        yield "before a stop"
        return
    yield f"before {route.kind} {_band(route)}"
    yield f"before smell word {_band(route)}"
    yield f"list before smell word within {_beyond_list(route.steps)}"
    yield f"commas until {min(route.commas, 3)}"
    yield from (f"until {step}" for step in dict.fromkeys(route.steps))
    if owner(passage, route.to) is not None:
        yield f"next {route.kind} is taken"
