"""The evidence that the two linear models weigh. No feature names a word of any language."""

from bisect import bisect_left
from collections.abc import Iterator

from pomander.text.context import (
    REACH,
    Route,
    is_denied,
    part_of_speech,
    punctuation,
    route_back,
    route_on,
    smell_kind,
)
from pomander.text.rules import QUALITY_ROLES, SMELL_ROLES
from pomander.text.scan import Found, Scan
from pomander.vocabulary import Vocabulary

# What may stand inside a noun phrase, or a list of them.
_LIST = frozenset({"of", "like", "and", "article", "possessive", "name", "inside", "quality"})
_LIST |= {"part", "degree", "look", "sense"}
_BANDS = (0, 1, 2, 4, 7, 12, 20)


def passage_features(passage: Scan, language: str, vocabulary: Vocabulary) -> list[str]:
    """What suggests that a passage speaks of a smell."""
    features = {f"language={language}"}
    if passage.smell_words:
        features.add("smell word")
    for at in passage.smell_words:
        features.add(smell_kind(passage, at))
    for at in passage.hints:
        features.update(("hint", f"hint in {language}"))
        features.update(f"hint is {role}" for role in passage.roles(at) & QUALITY_ROLES)
        features.update(f"hint names {name.source}" for name in passage.words[at].names)
        if any(passage.roles(at + step) & QUALITY_ROLES for step in (-2, -1, 1)):
            features.add("hint with quality")
    if len(passage.hints) > 1:
        features.add("hints")
    for found in passage.names:
        if found.name.role == "name":
            features.add(f"names {vocabulary.lineage(found.name.source)[-1]}")
    return sorted(features)


def mention_features(passage: Scan, index: int, language: str, vocabulary: Vocabulary) -> list[str]:
    """What suggests that the passage smells of its name number `index`."""
    found = passage.names[index]
    name, first, last = found
    lineage = vocabulary.lineage(name.source)
    own = passage.roles(first)
    before = "" if punctuation(passage.gaps[first]) else part_of_speech(passage, first - 1)
    after = "" if punctuation(passage.gaps[last + 1]) else part_of_speech(passage, last + 1)
    features = [name.role, name.how, *(f"is {source}" for source in lineage)]
    if passage.capitalised(first):
        features.append("capital")

    back = route_back(passage, passage.smell_words, first)
    on = route_on(passage, passage.smell_words, last)
    speaks = not own.isdisjoint(SMELL_ROLES)
    if not (back or on or speaks):
        near = _nearest(route_back(passage, passage.hints, first), passage, last)
        hinted = "itself" if "hint" in own else near and not near.stops and _band(near)
        return [*features, "no smell word", f"hint {hinted}", f"no smell word in {language}"]

    features += [f"language={language}", f"before {before}", f"after {after}"]
    if speaks and name.how in ("modifier", "opaque"):
        features.append("smell compound")
    elif speaks:  # "Perfume" is a substance, or any smell.
        number = passage.tokens[first][-1].lower() in "si"
        features += ["smell word itself", f"itself {name.role}", f"itself plural={number}"]
        features += [f"itself before {before}", f"itself after {after}"]
        features += [f"itself near {role}" for role in _roles_near(passage, first, 8)]
        if after == "of" and "name" in (part_of_speech(passage, last + step) for step in (2, 3)):
            features.append("itself of name")
    features += _back_features(passage, back, found) if back else ["none before"]
    features += _on_features(passage, on) if on else ["none after"]
    nearest = min(filter(None, (back, on)), key=lambda r: (r.stops, len(r.steps)), default=None)
    if nearest and not speaks:
        features += [f"nearest {_band(nearest)}", f"nearest stops={min(nearest.stops, 2)}"]
        features.append(f"rivals {min(nearest.steps.count('name'), 3)}")
    around = passage.names[max(index - 4, 0) : index + 5]
    others = {o.name.source for o in around if abs(o.first - first) <= REACH} - {name.source}
    features.append(f"others {min(len(others), 4)}")
    features += [f"near {role}" for role in _roles_near(passage, first, 3)]
    return features


def is_odourless(passage: Scan, found: Found) -> bool:
    """Whether the smell word that belongs to a name denies the smell."""
    if "odourless" in passage.roles(found.first) or is_denied(passage, found.first):
        return True
    back = route_back(passage, passage.smell_words, found.first)
    on = route_on(passage, passage.smell_words, found.last)
    if back and _is_linked(back):
        return is_denied(passage, back.to)
    routes = [route for route in (back, on) if route]
    nearest = min(routes, key=lambda r: (r.stops, r.commas, len(r.steps)), default=None)
    return nearest is not None and is_denied(passage, nearest.to)


def _nearest(back: Route | None, passage: Scan, last: int) -> Route | None:
    routes = [route for route in (back, route_on(passage, passage.hints, last)) if route]
    return min(routes, key=lambda route: len(route.steps), default=None)


def _band(route: Route) -> str:
    return f"within {bisect_left(_BANDS, len(route.steps))}"


def _is_linked(route: Route) -> bool:
    """Whether only a noun phrase, or a list of them, leads from a smell word to the name."""
    strangers = [step for step in route.steps if step not in _LIST]
    allowed = 1 + route.steps.count("name") + route.steps.count("and")
    if route.stops or len(strangers) > allowed or set(strangers) - {"word"}:
        return False
    return not route.commas or "name" in route.steps or "like" in route.steps


def _back_features(passage: Scan, route: Route, found: Found) -> Iterator[str]:
    if route.stops:
        yield "before a stop"
        return
    yield f"after {route.kind} {_band(route)}"
    yield f"after smell word {_band(route)}"
    yield f"commas since {min(route.commas, 3)}"
    if _is_linked(route):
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
        yield "after a stop"
        return
    yield f"before {route.kind} {_band(route)}"
    yield f"before smell word {_band(route)}"
    yield f"commas until {min(route.commas, 3)}"
    yield from (f"until {step}" for step in dict.fromkeys(route.steps))
    # The smell word may have a source of its own: "the horse smelt the hay".
    following = [part_of_speech(passage, route.to + step) for step in (1, 2, 3)]
    if route.kind == "smell_adjective" and following[0] in ("name", "word"):
        yield "adjective is taken"
    elif following[0] in ("of", "like") or "name" in following[:2]:
        yield f"{route.kind} is taken"


def _roles_near(passage: Scan, at: int, reach: int) -> list[str]:
    roles = {role for near in range(at - reach, at + reach + 1) for role in passage.roles(near)}
    return sorted(roles & {"look", "taste", "making", "spread", "air", "foul", "pleasant", "hint"})
