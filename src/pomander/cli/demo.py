"""`pomander demo`: real answers on the pictures and passages that ship with Pomander."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli.progress import Progress
from pomander.cli.shell import program, shell_word
from pomander.errors import InputError
from pomander.records import LIKELY

if TYPE_CHECKING:
    from pomander.matching import Match, Pair
    from pomander.vocabulary import Vocabulary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo has no options."""


def run(args: argparse.Namespace) -> int:
    from pomander import demo
    from pomander.cache import cache_folder
    from pomander.formats.pairs import read_pairs
    from pomander.matching import Matcher, Pair

    records = read_pairs(demo.PAIRS).records
    pairs = [Pair(record["text"], demo.FOLDER / record["image"]) for record in records]
    print("Do the passage and the picture evoke the same smell?", flush=True)
    matcher = Matcher()
    with Progress() as progress:
        answers = matcher.match_all(pairs, progress=progress)
    for pair, answer in zip(pairs, answers, strict=True):
        if isinstance(answer, InputError):
            raise answer
        _show(pair, answer, matcher.vocabulary)
    print(f"\nThe passages were written for this demo. Credits: {demo.FOLDER / 'CREDITS.md'}")

    folder = cache_folder("demo") / "collection"
    with Progress() as progress:
        held = demo.build_collection(folder, progress).summary()
    print(f"\nThe demo's {held.images} pictures and {held.passages} passages are now a collection.")
    print(f"To explore it:\n\n  {program()} serve --collection {shell_word(folder)}")
    return 0


def _show(pair: "Pair", match: "Match", vocabulary: "Vocabulary") -> None:
    assert match.passage is not None and match.picture is not None
    print(f"\n{match.label:<3} {match.score:.2f}  {Path(pair.image).name}")
    lines = [f"[{match.passage.language}] {pair.text}"]
    if match.label == "YES":
        for evidence in match.evidence:
            mention, box = evidence.mention, evidence.sighting.box
            tone = "" if mention.tone == "unstated" else f" ({mention.tone})"
            lines.append(
                f'Shared: {evidence.source}. Smelled in "{mention.words}"{tone}; '
                f"seen at x={box.x}, y={box.y}, {box.width} x {box.height} pixels."
            )
    else:
        smelled = [mention.source for mention in match.passage.mentions if mention.smelled]
        seen = [one.source for one in match.picture.sightings if one.score >= LIKELY]
        broader = {above for source in seen for above in vocabulary.lineage(source)[1:]}
        finest = [one for one in seen if one not in broader and vocabulary[one].smell != "none"]
        lines.append(f"Smelled: {_listed(smelled)}. Seen: {_listed(finest)}.")
    for line in lines:
        print(f"{'':<10}{line}")


def _listed(sources: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(sources)) or "no source"
