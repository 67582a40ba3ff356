"""Stored rows as `Item`s, with the user's verdicts laid over what the model found."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pomander.collection.database import Connection, printable, real_path
from pomander.collection.results import Item, NotFoundError, Verdict
from pomander.records import Box, Mention, Sighting, Years
from pomander.vocabulary import Vocabulary

Found = TypeVar("Found", Mention, Sighting)

# Only a user is ever certain, so what they accept ranks first.
_SUREST = 0.9999
_LOADED_AT_ONCE = 500


def pack_sightings(sightings: Iterable[Sighting]) -> str:
    """For `items.findings`."""
    return _compact([(one.source, _rounded(one.score), *one.box) for one in sightings])


def pack_mentions(mentions: Iterable[Mention]) -> str:
    """For `items.findings`."""
    return _compact(
        [(m.source, _rounded(m.score), m.start, m.end, m.tone, *m.qualities) for m in mentions]
    )


def load_item(connection: Connection, vocabulary: Vocabulary, item: int) -> Item:
    """One item."""
    if found := load_items(connection, vocabulary, [item]):
        return found[0]
    raise NotFoundError(f"The collection has no item {item}.")


def each_item(connection: Connection, vocabulary: Vocabulary, ids: Sequence[int]) -> Iterator[Item]:
    """The items, loaded a few at a time."""
    for start in range(0, len(ids), _LOADED_AT_ONCE):
        yield from load_items(connection, vocabulary, ids[start : start + _LOADED_AT_ONCE])


def load_items(connection: Connection, vocabulary: Vocabulary, ids: Sequence[int]) -> list[Item]:
    """Those of the items that exist, in the order given."""
    wanted = "json_each(?) AS wanted CROSS JOIN items ON items.id = wanted.value"
    parameters = (json.dumps(list(ids)),)
    verdicts: dict[int, dict[str, Verdict]] = defaultdict(dict)
    for item, source, verdict in connection.execute(
        f"SELECT items.id, object, verdict FROM {wanted} "
        "CROSS JOIN verdicts ON subject = items.key AND pair = 0 ORDER BY verdicts.id",
        parameters,
    ):
        verdicts[item][source] = verdict
    rows = connection.execute(
        "SELECT items.id, location, title, creator, first_year, last_year, year_origin, extra, "
        "findings, width, height, canvas, text, items.language, start, page "
        f"FROM {wanted} CROSS JOIN works ON works.id = work",
        parameters,
    )
    return [_item(row, verdicts.get(row[0], {}), vocabulary) for row in rows]


def _item(row: Sequence[Any], verdicts: Mapping[str, Verdict], vocabulary: Vocabulary) -> Item:
    number, location, title, creator, first_year, last_year, year_origin, extra = row[:8]
    findings, width, height, canvas, text, language, start, page = row[8:]
    years = Years(first_year, last_year, year_origin) if year_origin else None
    work = (printable(real_path(location)), title, creator, years, json.loads(extra or "{}"))
    found = [entry for entry in json.loads(findings) if entry[0] in vocabulary]
    if text is None:
        sightings = [Sighting(source, score, Box(*box)) for source, score, *box in found]
        if verdicts:
            sightings = _judged_sightings(sightings, verdicts, vocabulary, Box(0, 0, width, height))
        return Item(
            *(number, "image", *work, verdicts),
            width=width,
            height=height,
            canvas=canvas and json.loads(canvas),
            sightings=tuple(sightings),
        )
    mentions = [
        Mention(source, score, first, last, text[first:last], tuple(qualities), tone)
        for source, score, first, last, tone, *qualities in found
    ]
    if verdicts:
        mentions = _judged_mentions(mentions, verdicts, vocabulary)
    return Item(
        *(number, "passage", *work, verdicts),
        text=text,
        language=language,
        start=start,
        end=start + len(text),
        page=page,
        mentions=tuple(mentions),
    )


def _judged_mentions(
    mentions: list[Mention], verdicts: Mapping[str, Verdict], vocabulary: Vocabulary
) -> list[Mention]:
    judged = _not_rejected(mentions, verdicts, vocabulary)
    for source in _accepted(verdicts, vocabulary):
        named = [mention for mention in mentions if mention.source == source]
        kinds = [mention for mention in judged if source in vocabulary.lineage(mention.source)]
        judged = [mention for mention in judged if mention.source != source]
        for words in named or kinds[:1] or [Mention(source, 1.0, 0, 0, "")]:
            judged.append(replace(words, source=source, score=1.0))
    return sorted(judged, key=lambda mention: mention.start)


def _judged_sightings(
    sightings: list[Sighting], verdicts: Mapping[str, Verdict], vocabulary: Vocabulary, whole: Box
) -> list[Sighting]:
    seen = {sighting.source: sighting for sighting in sightings}
    judged = {one.source: one for one in _not_rejected(sightings, verdicts, vocabulary)}
    # Tobacco that was seen only as a pipe goes with the pipe. A flower that is no rose stays.
    for rejected in (sighting for sighting in sightings if sighting.source not in judged):
        alike = vocabulary.evoked(rejected.source)
        for above in vocabulary.lineage(rejected.source)[1:]:
            stands_in = above in alike or vocabulary[above].smell == "none"
            if stands_in and above in judged and judged[above].score == rejected.score:
                del judged[above]
    for source in _accepted(verdicts, vocabulary):
        judged[source] = Sighting(source, 1.0, seen[source].box if source in seen else whole)
    for sighting in list(judged.values()):
        for above in vocabulary.lineage(sighting.source)[1:]:
            if above not in judged or judged[above].score < sighting.score:
                judged[above] = replace(sighting, source=above)
    return sorted(judged.values(), key=lambda sighting: (-sighting.score, sighting.source))


def _not_rejected(
    found: list[Found], verdicts: Mapping[str, Verdict], vocabulary: Vocabulary
) -> list[Found]:
    """No flowers means no roses."""
    return [
        one
        for one in found
        if all(verdicts.get(source) != "rejected" for source in vocabulary.lineage(one.source))
    ]


def _accepted(verdicts: Mapping[str, Verdict], vocabulary: Vocabulary) -> list[str]:
    """The verdicts come oldest first, and where two clash the later one holds."""
    accepted: list[str] = []
    for source, verdict in verdicts.items():
        if verdict == "rejected":
            accepted = [name for name in accepted if source not in vocabulary.lineage(name)]
        elif source in vocabulary:
            accepted.append(source)
    return accepted


def _rounded(score: float) -> float:
    # Down, so that nothing just short of likely becomes likely.
    return min(int(score * 10_000 + 1e-6) / 10_000, _SUREST)


def _compact(findings: object) -> str:
    return json.dumps(findings, separators=(",", ":"))
