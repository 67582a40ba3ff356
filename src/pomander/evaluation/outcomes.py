"""Set each labelled pair beside the answer that it was given."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pomander.errors import InputError
from pomander.evaluation.gold import Gold, SourceNames, read_gold
from pomander.formats.cells import cell_text
from pomander.formats.labels import parse_label
from pomander.formats.languages import parse_language
from pomander.vocabulary import Vocabulary

Record = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A labelled pair and its answer. `label` is None if the answer failed or is missing."""

    pair: Record
    language: str
    gold: Gold
    answer: Record
    label: str | None
    sources: tuple[str, ...]
    score: float | None


def join(
    gold: Sequence[Record], predicted: Sequence[Record], vocabulary: Vocabulary
) -> list[Outcome]:
    """An outcome for each gold record that has a label."""
    names = SourceNames(vocabulary)
    outcomes = []
    for pair, right, answer in zip(
        gold, read_gold(gold, names), _align(gold, predicted), strict=True
    ):
        if right is not None:
            label = None
            with suppress(InputError):
                label = None if answer.get("error") else parse_label(answer.get("subtask1_label"))
            sources = names.parse(answer.get("subtask2_labels")) if label == "YES" else ()
            score = _score(answer) if label else None
            outcomes.append(Outcome(pair, _language(pair), right, answer, label, sources, score))
    return outcomes


def _align(gold: Sequence[Record], predicted: Sequence[Record]) -> list[Record]:
    """Each gold record's answer: by id, failing that by content, failing that by position."""
    for fields in (("id",), ("image", "text")):
        keys = [_key(record, fields) for record in gold]
        answers: defaultdict[tuple[str, ...], deque[Record]] = defaultdict(deque)
        for record in predicted:
            answers[_key(record, fields)].append(record)
        if fields == ("id",) and not (all(map(any, keys)) and len(set(keys)) == len(keys)):
            continue
        if any(map(any, keys)) and any(map(any, answers)):
            if answers.keys().isdisjoint(keys):
                raise InputError(
                    f"The two files have no {' and '.join(fields)} in common: "
                    "they are not about the same pairs."
                )
            return [answers[key].popleft() if answers[key] else {} for key in keys]
    if len(gold) != len(predicted):
        raise InputError(
            f"There are {len(gold)} gold records and {len(predicted)} answers, and no way to tell "
            "which belong together. Give the records of both files an id."
        )
    return list(predicted)


def _key(record: Record, fields: Sequence[str]) -> tuple[str, ...]:
    # A spreadsheet may have changed an id's type, or a text's line ends.
    return tuple(" ".join(cell_text(record.get(field)).split()) for field in fields)


def _language(pair: Record) -> str:
    try:
        return parse_language(pair.get("language")) or "unstated"
    except InputError:
        return str(pair["language"]).strip()


def _score(answer: Record) -> float | None:
    try:
        score = float(str(answer.get("score")))
    except ValueError:
        return None
    return score if math.isfinite(score) else None
