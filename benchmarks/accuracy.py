"""Every accuracy figure of the model card, on smellbench's dev split, by its own scorer.

    python benchmarks/accuracy.py ../shared/smellbench [--only sources detail models float paper]

`detail`, `models` and `float` encode dev again, and `paper` needs the extra [paper].
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import text_accuracy
from harness import LARGEST_MODEL, REFERENCE_MODEL, pomander, unlabelled_pairs

from pomander import ImageReader, load_vocabulary


class Accuracy:
    def __init__(self, smellbench, scratch):
        self.bench, self.scratch = smellbench, scratch
        (scratch / "sources.json").write_text(pomander("sources", "--json"), "utf-8")
        with (smellbench / "catalogue.csv").open(encoding="utf-8") as file:
            titles = {row["image"]: row["title"] for row in csv.DictReader(file)}
        unlabelled_pairs(smellbench, scratch / "pairs.json", titles)

    def sources(self):
        self._tagged("passages")
        print(text_accuracy.measure(self.bench))
        self._with_pictures()

    def detail(self):
        self._with_pictures("--detail")

    def models(self):
        for model in (REFERENCE_MODEL, LARGEST_MODEL):
            print(model)
            self._with_pictures("--model", model)

    def float(self):
        records = self._unlabelled("images")
        paths, reader = [Path(r["image"]) for r in records], ImageReader(load_vocabulary())
        exact = list(ImageReader(load_vocabulary(), exact=True).encode_all(paths))
        for record, encoding in zip(records, exact, strict=True):
            sightings = reader.read(encoding, 0).sightings
            record["sources"] = [{"id": one.source, "score": one.score} for one in sightings]
        _write_lines(self.scratch / "float.jsonl", records)
        print("float graph, mAP", self._score("images", self.scratch / "float.jsonl")["mean_ap"])
        pairs = zip(exact, reader.encode_all(paths), strict=True)
        cosines = [one.vector @ other.vector for one, other in pairs]
        print(f"int8 against float: mean cosine {np.mean(cosines):.4f}, least {min(cosines):.4f}")

    def paper(self):
        self._pairs("paper", "--model", REFERENCE_MODEL)

    def _with_pictures(self, *options):
        self._pairs("sources", *options)
        self._tagged("images", *options)
        script = Path(__file__).with_name("collection_accuracy.py")
        subprocess.run([sys.executable, script, self.bench, "--split", "dev", *options], check=True)

    def _tagged(self, kind, *options):
        records, output = self.scratch / "records.jsonl", self.scratch / f"{kind}.jsonl"
        _write_lines(records, self._unlabelled(kind))
        pomander("tag", records, "--min-score", 0, "-o", output, *options)
        print(kind, self._score(kind, output), flush=True)

    def _pairs(self, method, *options):
        output = self.scratch / "answers.json"
        for titles in ("--no-title", "--title"):
            given = [self.scratch / "pairs.json", "--method", method, titles, *options]
            pomander("match", *given, "-o", output)
            print(method, titles, self._score("pairs", output))
            print(pomander("evaluate", self.bench / "pairs-dev.json", output), flush=True)

    def _unlabelled(self, kind):
        with (self.bench / f"{kind}-dev.jsonl").open(encoding="utf-8") as file:
            records = [json.loads(line) for line in file]
        if kind == "images":
            return [{"id": r["id"], "image": str(self.bench / r["image"])} for r in records]
        return [{key: r[key] for key in ("id", "text", "language")} for r in records]

    def _score(self, kind, output):
        gold = self.bench / f"{kind}-dev{output.suffix}"
        command = [self.bench / "score.py", kind, gold, output, self.scratch / "sources.json"]
        return json.loads(subprocess.check_output([sys.executable, *command]))


def _write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")


if __name__ == "__main__":
    parts = ("sources", "detail", "models", "float", "paper")
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("smellbench", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        accuracy = Accuracy(args.smellbench.resolve(), Path(scratch))
        for part in args.only:
            getattr(accuracy, part)()
