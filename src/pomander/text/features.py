"""The evidence that the linear models weigh. No feature names a word of any language."""

from bisect import bisect_left
from collections.abc import Iterator

from pomander.text.routes import LIST_PARTS, REACH, Route, Surroundings, owner, routes
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Found, Scan
from pomander.vocabulary import Vocabulary

_NEIGHBOURS = 7  # Names, on each side.
_BANDS = (0, 1, 2, 4, 7, 12, 20)
_MODIFIERS = frozenset({"article", "possessive", "quality", "degree", "look", "smell_adjective"})
_PLANT_PARTS = ("flower", "fruit")
_TELLING = frozenset({"look", "taste", "making", "spread", "air", "foul", "pleasant", "hint"})


def passage_features(passage: Scan, vocabulary: Vocabulary) -> list[str]:
    """What suggests that a passage speaks of a smell."""
    features: set[str] = set()
    for at in passage.smell_words:
        features.update(("smell word", passage.words[at].smell_kind))
    for at in passage.hints:
        word = passage.words[at]
        features.update(("hint", f"hint in {passage.language}"))
        features.update(f"hint is {role}" for role in word.roles & QUALITY_ROLES)
        features.update(f"hint names {name.source}" for name in word.names)
        if any(passage.roles(at + step) & QUALITY_ROLES for step in (-2, -1, 1)):
            features.add("hint with quality")
    if len(passage.hints) > 1:
        features.add("hints")
    for found in passage.names if passage.hints else ():
        if found.name.role == "name":
            features.add(f"hint and {vocabulary.lineage(found.name.source)[-1]}")
    return sorted(features)


def name_features(
    passage: Scan, index: int, around: Surroundings, vocabulary: Vocabulary
) -> list[str]:
    """What a name is, how sure it is, and whether a smell word is to be had for it."""
    found = passage.names[index]
    (source, role, how), first, _ = found
    lineage = vocabulary.lineage(source)
    features = [role, how, f"{role}, {how}", *[f"is {name}" for name in lineage]]
    if passage.capitalised(first):
        features += ["capital", f"capital, {role}"]
    if not (around.back or around.on or around.speaks):
        return [*features, "no smell word"]

    others = _neighbours(passage, index)
    if any(other.first == first for other in others):
        features.append("shares its word")
    kin = (other.name for other in others if other.first != first and other.name.role == "name")
    if len(lineage) > 1 and any(lineage[1] in vocabulary.lineage(name.source) for name in kin):
        features.append(f"among its kind, {role}")
    sure = [other.name.source for other in others if other.name.role == "name"]
    smell_words = passage.smell_words
    spoken = bisect_left(smell_words, first + REACH // 2) - bisect_left(
        smell_words, first - REACH // 2
    )
    features += [
        f"rival sources {min(len(set(sure) - {source}), 5)}",
        f"named again {min(sure.count(source), 2)}",
        f"smell words {min(spoken, 3)}",
    ]
    if nearest := around.nearest:
        # A herbal names the flowers of every plant, whichever part it is that smells.
        group = source if source in _PLANT_PARTS else lineage[-1]
        features += [f"{group} linked={around.linked}", f"{group} far={len(nearest.steps) > 6}"]
    if not around.linked:
        features += _appearance(passage, found)
    if around.speaks and how.endswith("modifier"):
        features.append("smell compound")
    elif around.speaks:  # "Perfume" is a substance, or any smell.
        features += [f"itself {role}", f"itself plural={passage.is_plural(first)}"]
        before, after = _beside(passage, found)
        features += [f"itself before {before}", f"itself after {after}"]
        features += [f"itself near {near}" for near in _roles_near(passage, first, 8)]
    elif nearest and not around.linked:
        taken = owner(passage, nearest.to)
        if taken != first:
            apart = bool(nearest.stops) or "clause" in nearest.steps
            features.append(f"smell word taken={taken is not None}, apart={apart}")
    return features


def context_features(passage: Scan, index: int, around: Surroundings) -> list[str]:
    """How a name stands to the words for smell."""
    found = passage.names[index]
    name, first, _ = found
    if not (around.back or around.on or around.speaks):
        return [f"hint {_nearest_hint(passage, found)}", f"no smell word in {passage.language}"]

    before, after = _beside(passage, found)
    opener = first
    while opener > first - 4 and passage.part(opener - 1) in _MODIFIERS:
        opener -= 1
    others = _neighbours(passage, index)
    features = [
        f"language={passage.language}",
        f"before {before}",
        f"after {after}",
        f"{name.role} before {before}",
        f"phrase opened by {passage.marks[opener] or passage.part(opener - 1)}",
        *(f"near {role}" for role in _roles_near(passage, first, 3)),
        *(_back_features(around.back, around.linked, found) if around.back else ["none before"]),
        *(_on_features(passage, around.on) if around.on else ["none after"]),
    ]
    if index == 0:
        features.append("first name")
    if any(other.name.source == name.source and other.first < first for other in others):
        features.append("repeated")
    if nearest := None if around.speaks else around.nearest:
        features += [f"nearest {_band(nearest)}", f"nearest stops={min(nearest.stops, 2)}"]
        features.append(f"rivals {min(nearest.steps.count('name'), 3)}")
        if not around.linked:
            taken = owner(passage, nearest.to)
            features.append(f"{nearest.kind} is {'its' if taken == first else taken and 'taken'}")
    return features


def _beside(passage: Scan, found: Found) -> tuple[str, str]:
    before = passage.marks[found.first] or passage.part(found.first - 1)
    return before, passage.marks[found.last + 1] or passage.part(found.last + 1)


def _appearance(passage: Scan, found: Found) -> Iterator[str]:
    """Signs that a name says how something looks: "hanging like grapes", "red as a cherry"."""
    before = range(found.first - 3, found.first)
    if "like" in map(passage.part, (*before, found.last + 1)):
        yield "likeness"
    if "look" in _roles_near(passage, found.first, 3):
        yield "looks"


def _neighbours(passage: Scan, index: int) -> list[Found]:
    first, names = passage.names[index].first, passage.names
    near = names[max(index - _NEIGHBOURS, 0) : index] + names[index + 1 : index + 1 + _NEIGHBOURS]
    return [other for other in near if abs(other.first - first) <= REACH]


def _nearest_hint(passage: Scan, found: Found) -> str:
    if not passage.hints:
        return "absent"
    if "hint" in passage.roles(found.first):
        return "itself"
    near = [route for route in routes(passage, passage.hints, found) if route and not route.stops]
    return min(map(_band, near), default="absent")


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


def _roles_near(passage: Scan, at: int, reach: int) -> list[str]:
    near = passage.words[max(at - reach, 0) : at + reach + 1]
    return sorted(_TELLING.intersection(frozenset().union(*[word.roles for word in near])))
