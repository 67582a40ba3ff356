"""Read the labels that people gave a pair."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pomander.errors import InputError
from pomander.formats.labels import parse_label
from pomander.formats.pairs import parse_sources
from pomander.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Gold:
    """A pair's right answer. Sources are ids, or names as given if the vocabulary lacks them."""

    label: str
    sources: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()


class SourceNames:
    """Finds a source by its id or by a name in any language, whatever the case and spacing."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        named = {
            _plain(name): source.id
            for language in ("nl", "sl", "it", "fr", "de", "en")  # On a clash, the last one wins.
            for source in vocabulary
            if language in source.names
            for name in source.names[language].names
        }
        self._ids = named | {_plain(source.id): source.id for source in vocabulary}

    def parse(self, cell: object) -> tuple[str, ...]:
        """The sources in a record's list of them."""
        return tuple(dict.fromkeys(self._ids.get(_plain(n), n) for n in parse_sources(cell)))


def read_gold(records: Iterable[Mapping[str, Any]], names: SourceNames) -> list[Gold | None]:
    """Each record's right answer, or None if it has no label."""
    answers: list[Gold | None] = []
    for number, record in enumerate(records, 1):
        try:
            label = parse_label(record.get("subtask1_label"))
            sources = names.parse(record.get("subtask2_labels")) if label == "YES" else ()
            unsure = names.parse(record.get("unsure_labels"))
        except InputError as error:
            raise InputError(f"Labelled record {number}: {error}") from error
        answers.append(Gold(label, sources, unsure) if label else None)
    if not any(answers):
        raise InputError("No pair is labelled: each needs a subtask1_label of YES or NO.")
    return answers


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
