"""Match the records of a pairs file, keeping every key that is not Pomander's to set."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pomander.errors import InputError
from pomander.formats.cells import cell_text, is_placeholder
from pomander.formats.locations import Locator
from pomander.formats.pairs import PairsFile
from pomander.matching.matcher import Matcher
from pomander.matching.pairs import Comparison, Pair
from pomander.records import Progress, no_progress


def match_pairs(
    matcher: Matcher,
    pairs: PairsFile,
    *,
    images: Path | None = None,
    language: str | None = None,
    progress: Progress = no_progress,
) -> list[dict[str, Any]]:
    """The records in order, each with its answer or its `error`.

    Pictures are first looked for in `images`. `language` is for the records that state none.
    """
    found = compare_rows(matcher, pairs, range(len(pairs.records)), images, language, progress)
    answered = []
    for record, comparison in zip(pairs.records, found, strict=True):
        kept = {key: value for key, value in record.items() if key != "error"}
        if isinstance(comparison, InputError):
            kept |= {"subtask1_label": None, "subtask2_labels": [], "score": None, "evidence": []}
            answered.append(kept | {"error": str(comparison)})
        else:
            answered.append(kept | matcher.profile.decide(comparison).to_json())
    return answered


def compare_rows(
    matcher: Matcher,
    pairs: PairsFile,
    rows: Iterable[int],
    images: Path | None,
    language: str | None,
    progress: Progress,
) -> list[Comparison | InputError]:
    """What the matcher finds in these records. Only text, image, language and title reach it."""
    rows = list(rows)
    sound = [
        Pair(
            record.get("text") or "",
            record.get("image") or "",
            stated_language(record) or language,
            str(record.get("title") or ""),
        )
        for record in (pairs.records[row] for row in rows if row not in pairs.problems)
    ]
    locator = Locator(pairs.folder, images)
    found = iter(matcher.compare_all(sound, locator=locator, progress=progress))
    return [
        InputError(pairs.problems[row]) if row in pairs.problems else next(found) for row in rows
    ]


def stated_language(record: dict[str, Any]) -> str | None:
    """The record's language as it is written there, or None if it is blank or a placeholder."""
    value = record.get("language")
    return None if is_placeholder(value) else cell_text(value)
