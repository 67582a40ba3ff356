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
            self._parents = {row["id"]: row["parent"] for row in csv.DictReader(file)}

    def shown(self, picture, *certainties):
        concepts = {name for key in certainties for name in self.pictures[picture][key]}
        return concepts | {self._parents[name] for name in concepts} - {""}

    def shows(self, picture, source):
        """True, False, or None if the labels do not tell."""
        if source in self.shown(picture, "gold"):
            return True
        return None if source in self.shown(picture, "unsure") else False

    def match(self, picture, passage):
        """The same for a pair."""
        gold, unsure = (self.passages[passage][key] for key in ("gold", "unsure"))
        if self.shown(picture, "gold").intersection(gold):
            return True
        return None if self.shown(picture, "gold", "unsure").intersection(gold + unsure) else False


def name(item):
    return Path(item.location).stem


def index(smellbench, labels, scratch):
    (scratch / "passages").mkdir(exist_ok=True)
    for key, record in labels.passages.items():
        (scratch / f"passages/{key}.txt").write_bytes(record["text"].encode())
    pictures = [smellbench / record["image"] for record in labels.pictures.values()]
    collection = Collection(scratch / "collection")
    report = collection.index([*pictures, scratch / "passages"])
    print(
        f"{len(pictures)} pictures, {len(labels.passages)} passages, {len(report.skipped)} skipped"
    )
    return collection


def r_precision(collection, labels, source):
    relevant = sum(labels.shows(picture, source) is True for picture in labels.pictures)
    hits = collection.hits(source=source, filters=Filters("image"))
    judged = [labels.shows(name(hit.item), source) for hit in hits]
    return sum([right for right in judged if right is not None][:relevant]) / relevant, relevant


def link_figures(collection, labels, **options):
    """Precision of the first passage, and how many pictures with a gold source get one."""
    first = {name(one.picture): name(one.passage) for one in collection.link(limit=1, **options)}
    judged = [right for pair in first.items() if (right := labels.match(*pair)) is not None]
    with_gold = [key for key, record in labels.pictures.items() if record["gold"]]
    served = sum(picture in first for picture in with_gold)
    return sum(judged) / len(judged), len(judged), served / len(with_gold), len(with_gold)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("smellbench", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="train")
    args = parser.parse_args()
    labels = Labels(args.smellbench, args.split)
    with tempfile.TemporaryDirectory() as scratch:
        collection = index(args.smellbench, labels, Path(scratch))
        for source in SOURCES:
            figures = r_precision(collection, labels, source)
            print("R-precision, {}: {:.3f} of {} (target 0.85)".format(source, *figures))
        print(
            "link, first passage is a true match: {:.3f} of {} (target 0.85)\n"
            "link, pictures with a gold source that get one: {:.3f} of {} (target 0.60)".format(
                *link_figures(collection, labels)
            )
        )
