"""The evidence that a passage speaks of a smell."""

from collections.abc import Iterator

from pomander.text.odorous import is_odorous
from pomander.text.rules import QUALITY_ROLES
from pomander.text.scan import Scan
from pomander.text.surroundings import surroundings
from pomander.text.ties import is_tied

_HINT_KINDS = QUALITY_ROLES | {"perceiving"}


def passage_features(passage: Scan) -> list[str]:
    """Its smell words or, failing those, its hints and what they may be said of."""
    if passage.smell_words:
        return sorted({"smell word", *(passage.words[at].smell_kind for at in passage.smell_words)})
    if passage.hints:
        return sorted({*_hint_features(passage), *_source_features(passage)})
    return []


def _hint_features(passage: Scan) -> Iterator[str]:
    yield "hint"
    if len(passage.hints) > 1:
        yield "hints"
    for at in passage.hints:
        word = passage.words[at]
        yield from (f"hint is {role}" for role in word.roles & _HINT_KINDS)
        yield from (f"hint names {name.source}" for name in word.names)
        near = passage.roles_near(at, 5) - word.roles
        yield from (f"hint near {role}" for role in near & {"spread", "air"})
        if any(passage.roles(at + step) & QUALITY_ROLES for step in (-2, -1, 1)):
            yield "hint with quality"


def _source_features(passage: Scan) -> Iterator[str]:
    for found in passage.names:
        is_hint = "hint" in passage.roles(found.first)
        in_compound = is_hint and found.name.how == "modifier"
        if found.name.role == "doubtful" or (is_hint and not in_compound):
            continue
        if odorous := is_odorous(passage.vocabulary.lineage(found.name.source)):
            yield "hint and something odorous"
        around = surroundings(passage, found)
        is_adjective = found.name.role == "related" and found.last + 1 in passage.hints
        if (
            in_compound
            or is_adjective
            or around.linked
            or (odorous and is_tied(passage, found, around))
        ):
            yield "hint of something"
