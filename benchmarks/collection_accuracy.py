"""Measure `search --source` and `link` against smellbench's labels.

    python benchmarks/collection_accuracy.py ../shared/smellbench --split dev

The split's pictures are indexed without their catalogue, and each of its passages as a document
that states no language. Whatever hinges on an `unsure` label is skipped.
"""

import argparse
import csv
import json
import tempfile
from pathlib import Path

from pomander.collection import Collection, Filters

SOURCES = ("flower", "fruit", "horse", "cattle")


class Labels:
    def __init__(self, folder, split):
        def records(name):
            lines = (folder / f"{name}-{split}.jsonl").read_text("utf-8").split("\n")
            return {record["id"]: record for record in map(json.loads, filter(None, lines))}

        self.pictures, self.passages = records("images"), records("passages")
        with (folder / "concepts.csv").open(encoding="utf-8") as file:
            self.parents = {row["id"]: row["parent"] for row in csv.DictReader(file)}

    def shown(self, picture, *certainties):
        concepts = {name for key in certainties for name in self.pictures[picture][key]}
        return concepts | {self.parents[name] for name in concepts} - {""}

    def shows(self, picture, source):
        """True, False, or None if the labels do not tell."""
        if source in self.shown(picture, "gold"):
            return True
        return None if source in self.shown(picture, "unsure") else False

    def concept(self, lineage):
        return next((source for source in lineage if source in self.parents), None)

    def match(self, picture, passage):
        """The same for a pair."""
        gold, unsure = (self.passages[passage][key] for key in ("gold", "unsure"))
        if self.shown(picture, "gold").intersection(gold):
            return True
        return None if self.shown(picture, "gold", "unsure").intersection(gold + unsure) else False


def name(item):
    return Path(item.location).stem


def index(smellbench, labels, scratch, **options):
    (scratch / "passages").mkdir(exist_ok=True)
    for key, record in labels.passages.items():
        (scratch / f"passages/{key}.txt").write_bytes(record["text"].encode())
    pictures = [smellbench / record["image"] for record in labels.pictures.values()]
    collection = Collection(scratch / "collection")
    report = collection.index([*pictures, scratch / "passages"], **options)
    print(
        f"{len(pictures)} pictures, {len(labels.passages)} passages, {len(report.skipped)} skipped"
    )
    return collection


def r_precision(collection, labels, source):
    relevant = sum(labels.shows(picture, source) is True for picture in labels.pictures)
    hits = collection.hits(source=source, filters=Filters("image"))
    judged = [labels.shows(name(hit.item), source) for hit in hits]
    return sum([right for right in judged if right is not None][:relevant]) / relevant, relevant


def link_lines(collection, labels):
    first = {name(link.picture): link for link in collection.link(limit=1)}
    judged = [(labels.match(picture, name(link.passage)), link) for picture, link in first.items()]
    judged = [(right, link) for right, link in judged if right is not None]
    precision = sum(right for right, _ in judged) / len(judged)
    yield f"first passage is a true match: {precision:.3f} of {len(judged)} (target 0.85)"
    lineage = collection.vocabulary.lineage
    unlabelled = sum(
        not right and labels.parents.keys().isdisjoint(lineage(link.sources[0]))
        for right, link in judged
    )
    yield f"counted as wrong, since smellbench does not label their source: {unlabelled}"
    # One misread passage is offered to every picture that has its source.
    misread = [
        name(link.passage)
        for right, link in judged
        if not right and labels.shows(name(link.picture), labels.concept(lineage(link.sources[0])))
    ]
    yield f"wrong through the text alone: {len(misread)}, from {len(set(misread))} passages"
    with_gold = [key for key, record in labels.pictures.items() if record["gold"]]
    share = sum(picture in first for picture in with_gold) / len(with_gold)
    yield f"pictures with a gold source that get one: {share:.3f} of {len(with_gold)} (target 0.60)"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("smellbench", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="train")
    parser.add_argument("--detail", action="store_true", help="as in `index --detail`")
    parser.add_argument("--model", help="as in `index --model`")
    args = parser.parse_args()
    labels = Labels(args.smellbench, args.split)
    with tempfile.TemporaryDirectory() as scratch:
        collection = index(
            args.smellbench, labels, Path(scratch), detail=args.detail, model=args.model
        )
        for source in SOURCES:
            figures = r_precision(collection, labels, source)
            print("R-precision, {}: {:.3f} of {} (target 0.85)".format(source, *figures))
        for line in link_lines(collection, labels):
            print("link,", line)
