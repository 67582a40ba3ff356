"""Measure the text reader on the questions that smellbench's scorer does not ask.

python benchmarks/text_accuracy.py ../shared/smellbench --split dev
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from pomander.records import LANGUAGES, LIKELY, TextReading
from pomander.text import TextReader
from pomander.text.model import shipped_models
from pomander.vocabulary import builtin_vocabulary

Record = dict[str, Any]

SOURCE_ROLES = {"Smell_Source", "Evoked_Odorant", "Odour_Carrier"}
# A sentence and a passage are of like length if the shorter is at least this share of the longer.
LIKE_LENGTH = 0.8
WEAKEST = 5


def measure(smellbench: Path, split: str = "dev") -> dict[str, Any]:
    """Smell against nonsmell, mentions against the annotators' spans, and the weakest concepts."""
    reader = TextReader(builtin_vocabulary())
    passages, others = (_read(smellbench / f"{n}-{split}.jsonl") for n in ("passages", "nonsmell"))
    readings = {r["id"]: reader.read(r["text"], r["language"]) for r in passages + others}
    return {
        "smell_against_nonsmell": _smell_scores(like_lengths(passages, others), readings),
        "smelled_mentions": _mention_scores(passages, readings),
        "most_errors": _errors_by_concept(smellbench, passages, readings),
    }


def like_lengths(passages: list[Record], others: list[Record]) -> list[tuple[Record, Record]]:
    """Pair each nonsmell sentence with the unused passage of its language nearest in length."""
    pairs = []
    for language in LANGUAGES:
        free = [passage for passage in passages if passage["language"] == language]
        for other in (other for other in others if other["language"] == language):
            nearest = max(free, key=lambda passage: _likeness(passage, other), default=None)
            if nearest and _likeness(nearest, other) >= LIKE_LENGTH:
                free.remove(nearest)
                pairs.append((nearest, other))
    return pairs


def _likeness(one: Record, other: Record) -> float:
    shorter, longer = sorted((len(one["text"]), len(other["text"])))
    return shorter / longer


def _smell_scores(
    pairs: list[tuple[Record, Record]], readings: dict[str, TextReading]
) -> dict[str, Any]:
    scores = {}
    for group in ("all", *LANGUAGES):
        own = [pair for pair in pairs if group in ("all", pair[0]["language"])]
        found = sum(readings[passage["id"]].smell_score >= LIKELY for passage, _ in own)
        refused = sum(readings[other["id"]].smell_score < LIKELY for _, other in own)
        errors = 2 * len(own) - found - refused
        scores[group] = round(sum(n / max(2 * n + errors, 1) for n in (found, refused)), 4)
    return {"macro_f1": scores, "pairs": len(pairs)}


def _mention_scores(passages: list[Record], readings: dict[str, TextReading]) -> dict[str, Any]:
    """Recall is given twice, since many spans are pronouns or things outside the vocabulary."""
    smelled = right = spans = named = found = 0
    for passage in passages:
        mentions = readings[passage["id"]].mentions
        marked = [span for span in passage["spans"] if span["role"] in SOURCE_ROLES]
        overlaps = [
            [span["start"] < mention.end and mention.start < span["end"] for span in marked]
            for mention in mentions
        ]
        called = [row for row, mention in zip(overlaps, mentions, strict=True) if mention.smelled]
        smelled += len(called)
        right += sum(map(any, called))
        spans += len(marked)
        named += sum(map(any, zip(*overlaps, strict=True)))
        found += sum(map(any, zip(*called, strict=True)))
    return {
        "precision": round(right / smelled, 4),
        "recall_of_all_spans": round(found / spans, 4),
        "recall_of_spans_with_a_name": round(found / named, 4),
        "mentions": smelled,
    }


def _errors_by_concept(
    smellbench: Path, passages: list[Record], readings: dict[str, TextReading]
) -> dict[str, dict[str, int]]:
    """The concepts with most errors, counted as in passage F1."""
    with (smellbench / "concepts.csv").open(encoding="utf-8") as file:
        parents = {row["id"]: row["parent"] for row in csv.DictReader(file)}
    lineage, concept = builtin_vocabulary().lineage, shipped_models().concept
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        smelled = (mention for mention in readings[passage["id"]].mentions if mention.smelled)
        found = {concept(lineage(mention.source)) for mention in smelled} - {None}
        labelled = passage["gold"] + passage["unsure"]
        for name in passage["gold"]:
            counts[name]["found" if name in found else "missed"] += 1
        for name in found.difference(labelled, map(parents.get, labelled)):
            counts[name]["invented"] += 1
    worst = sorted(counts, key=lambda name: (counts[name]["found"] - counts[name].total(), name))
    return {name: dict(counts[name]) for name in worst[:WEAKEST]}


def _read(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("smellbench", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    arguments = parser.parse_args()
    print(json.dumps(measure(arguments.smellbench, arguments.split), indent=2))
