"""The evidence in a name itself: what it is, how sure, and what company it keeps."""

from bisect import bisect_left
from collections.abc import Iterator

from pomander.text.lists import is_linked
from pomander.text.odorous import is_odorous
from pomander.text.routes import REACH, owner, routes
from pomander.text.rules import TELLING_ROLES
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_PLANT_PARTS = ("flower", "fruit")


def name_features(
    passage: Scan, found: Found, others: list[Found], around: Surroundings
) -> list[str]:
    """What a name is, how sure it is, and whether a smell word is to be had for it."""
    (source, role, how), first, _ = found
    lineage = passage.vocabulary.lineage(source)
    features = [role, how, f"{role}, {how}", *[f"is {name}" for name in lineage]]
    if passage.capitalised(first):
        features += ["capital", f"capital, {role}"]
    if not around.has_cue:
        return [*features, "no smell word"]

    if any(other.first == first for other in others):
        features.append("shares its word")
    kin = (other.name for other in others if other.first != first and other.name.role == "name")
    if len(lineage) > 1 and lineage[1] in passage.ancestry(kin):
        features.append(f"among its kind, {role}")
    sure = [other.name.source for other in others if other.name.role == "name"]
    cues = passage.cues
    spoken = bisect_left(cues, first + REACH // 2) - bisect_left(cues, first - REACH // 2)
    features += [
        f"rival sources {min(len(set(sure) - {source}), 5)}",
        f"named again {min(sure.count(source), 2)}",
        f"smell words {min(spoken, 3)}",
    ]
    odorous = is_odorous(lineage)
    features += [f"odorous={odorous} linked={around.linked}", *_hints(passage, found, around)]
    if nearest := around.nearest:
        features.append(f"odorous={odorous} far={len(nearest.steps) > 6}")
        features.append(f"{role}, close={around.linked or len(nearest.steps) < 3}")
        # A herbal names the flowers of every plant, whichever part it is that smells.
        group = source if source in _PLANT_PARTS else lineage[-1]
        features += [f"{group} linked={around.linked}", f"{group} far={len(nearest.steps) > 6}"]
    if not around.linked:
        features += _appearance(passage, found)
    if around.speaks and how.endswith("modifier"):
        features.append("smell compound")
    elif around.speaks:  # "Perfume" is a substance, or any smell.
        features += [f"itself {role}", f"itself plural={passage.is_plural(first)}"]
        before, after = passage.beside(found.first, found.last)
        features += [f"itself before {before}", f"itself after {after}"]
        features += [f"itself near {near}" for near in passage.roles_near(first, 8) & TELLING_ROLES]
    elif nearest and not around.linked:
        taken = owner(passage, nearest.to)
        if taken != first:
            apart = bool(nearest.stops) or "clause" in nearest.steps
            features.append(f"smell word taken={taken is not None}, apart={apart}")
    return features


def _hints(passage: Scan, found: Found, around: Surroundings) -> Iterator[str]:
    if not passage.smell_words:
        yield from ("only hints", f"only hints, linked={around.linked}")
    elif passage.hints:
        back, on = routes(passage, passage.hints, found)
        if back and is_linked(back):
            yield "linked to a hint"
        if on and len(on.steps) < 3 and not on.stops:
            yield "just before a hint"
    if "hint" in passage.roles(found.first):
        yield "itself a hint"


def _appearance(passage: Scan, found: Found) -> Iterator[str]:
    """Signs that a name says how something looks: "hanging like grapes", "red as a cherry"."""
    before = range(found.first - 3, found.first)
    if "like" in map(passage.part, (*before, found.last + 1)):
        yield "likeness"
    if "look" in passage.roles_near(found.first, 3):
        yield "looks"
