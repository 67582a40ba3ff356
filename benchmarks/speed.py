"""Time every feature through the API, the command line and the web page, beside its peer.

    python benchmarks/speed.py ../shared/smellbench [--only pictures match ...]

Everything takes about 45 minutes on two cores, and needs the extra [paper] for the peer.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cached_property, partial
from pathlib import Path

import psutil
from harness import (
    LARGEST_MODEL,
    POMANDER,
    REFERENCE_MODEL,
    forget_encodings,
    in_turns,
    median_seconds,
    pomander,
    seconds,
    serving,
    unlabelled_pairs,
    use_scratch_cache,
)

from pomander import Collection, Matcher, Tagger, TextReader, load_vocabulary
from pomander.formats.documents import read_document
from pomander.records import DEFAULT_MODEL, LANGUAGES

PASSAGE = "Die Stube roch ſuͤß nach Roſen, und im Hofe ſtank es nach Pferden."


def show(work, ours, peer=None, ratio=None, note=""):
    beside = f"{peer:9.3f} s {ratio or peer / ours:6.2f}x" if peer else ""
    print(f"{work:58}{ours:9.3f} s {beside:19} {note}", flush=True)


class Benchmark:
    def __init__(self, smellbench, scratch, synthetic):
        self.bench, self.scratch, self.synthetic = smellbench, scratch, synthetic
        self.pairs_file, self.answers = scratch / "pairs.json", scratch / "answers.json"
        self.pairs = unlabelled_pairs(smellbench, self.pairs_file)
        self.picture = sorted((smellbench / "timing").iterdir())[0]
        self.match_dev = ["match", self.pairs_file, "-o", self.answers]

    @cached_property
    def peer(self):
        """On the fastest model, which sees fewer pixels than Pomander's default does."""
        from peer import Peer

        peer = Peer(REFERENCE_MODEL)
        peer.batched(self.pairs[:8])
        return peer

    def pictures(self):
        """From files to sources."""
        from peer import Peer

        tagger, peer, same = Tagger(), self.peer, Peer(DEFAULT_MODEL)
        list(tagger.tag(self.picture))
        timing, large = (sorted((self.bench / name).iterdir()) for name in ("timing", "large"))
        for name, inputs, target in (
            ("timing/", [timing[start::5] for start in range(5)], 2.2),
            ("large/", [large] * 5, 2.5),
        ):
            _show_tagging(f"{name}, beside the same model (target {target}x)", tagger, same, inputs)
            _show_tagging(f"{name}, beside the fastest", tagger, peer, inputs)
        figures = in_turns(lambda paths: pomander("tag", *paths), peer.pictures, [timing])
        show("command: tag timing/", *figures)
        some = [timing[start::10] for start in range(3)]
        for options in ({"model": REFERENCE_MODEL}, {"model": LARGEST_MODEL}, {"detail": True}):
            other = Tagger(**options)
            list(other.tag(self.picture))
            _show_tagging(str(options), other, peer, some)

    def match(self):
        """Dev from an empty cache. The slow peer runs a third of it between each of our runs."""
        ours, peaks, by_pair = [], [], 0
        for third in range(3):
            forget_encodings()
            start = time.perf_counter()
            peaks.append(_peak_megabytes(self.match_dev))
            ours.append(time.perf_counter() - start)
            by_pair += seconds(self.peer.pair_by_pair, self.pairs[third::3])
            if third == 1:
                batched = seconds(self.peer.batched, self.pairs)
        cold = statistics.median(ours)
        show("command: match dev, cold, beside pair by pair", cold, by_pair, note="(target 15x)")
        show("  beside the recipe batched", cold, batched, note="(target 3x)")
        print(f"  peak memory {max(peaks):.0f} MB (target 1500)")

    def warm(self):
        """Commands on dev, once its pictures are encoded."""
        gold, time_it = self.bench / "pairs-dev.json", self._time_command
        time_it("match dev, warm", *self.match_dev, note="(target 3 s)")
        time_it("evaluate", "evaluate", gold, self.answers)
        report = ["--report", self.scratch / "report.html"]
        time_it("evaluate --report", "evaluate", gold, self.answers, *report)
        time_it("train", "train", self.bench / "pairs-train.json", "-o", self.scratch / "profile")

    def one(self):
        """One new pair."""
        whole = partial(pomander, "match", "--text", PASSAGE, "--image", self.picture)
        show("command: one new pair", median_seconds(whole, forget_encodings), note="(target 2 s)")
        self._time_command("--help", "--help", note="(target 0.3 s)")
        self._time_command("sources", "sources")
        matcher, pair = Matcher(), [{"text": PASSAGE, "image": self.picture}]
        with serving() as (client, _):
            form = {"data": {"text": PASSAGE}, "files": {"picture": self.picture.read_bytes()}}
            for name, work in {
                "API": lambda _: matcher.match(PASSAGE, self.picture),
                "web": lambda _: client.post("/api/compare", **form).raise_for_status(),
            }.items():
                work(pair)
                ours, peer, ratio = in_turns(work, self.peer.pair_by_pair, [pair] * 9)
                show(f"{name}: one new pair", ours / 9, peer / 9, ratio)

    def books(self):
        """Books to passages. A reader is slower with each word that it has not met before."""
        paths = sorted(path for path in (self.bench / "documents").rglob("*") if path.is_file())
        texts = [read_document(path).text for path in paths]
        size, vocabulary = sum(len(text.encode()) for text in texts) / 1e6, load_vocabulary()

        def read(reader):
            return [list(reader.passages(text)) for text in texts]

        def stages(reader):
            loading = seconds(list, map(reader.glossary, LANGUAGES))
            return loading, seconds(read, reader), seconds(read, reader)

        rounds = [stages(TextReader(vocabulary)) for _ in range(5)]
        loading, *reading = map(statistics.median, zip(*rounds, strict=True))
        show("API: load six languages", loading)
        for name, taken in zip(("every word new", "no word new"), reading, strict=True):
            show(f"API: books, {name}", taken, note=f"{size / taken:.2f} MB/s (target 1 MB/s)")
        self._time_command("tag documents/", "tag", *paths, note=f"{size:.2f} MB")

    def collection(self):
        """All of smellbench as a collection."""
        folder, out = self.scratch / "collection", self.scratch / "out"
        inputs = [self.bench / name for name in ("images", "documents", "catalogue.csv")]
        within, collection = ["--collection", folder], Collection(folder)
        forget_encodings()
        show("command: index smellbench", seconds(pomander, "index", *inputs, *within))
        self._time_command("index again", "index", *inputs, *within)
        self._time_command("info", "info", *within)
        self._time_command("link", "link", *within)
        for suffix in (".csv", ".xlsx", ".json", ".ttl"):
            self._time_command(f"export {suffix}", "export", "-o", f"{out}{suffix}", *within)
        with serving(folder) as (client, _):
            for name, command, call, query in (
                ("--source", ["--source", "rose"], {"source": "rose"}, {"source": "rose"}),
                ("a name", ["Pferd"], {"query": "Pferd"}, {"q": "Pferd"}),
                ("free text", ["a storm"], {"query": "a storm"}, {"q": "a storm"}),
                ("a passage", [PASSAGE], {"query": PASSAGE}, {"q": PASSAGE}),
            ):
                self._time_command(f"search {name}", "search", *command, *within, cold=True)
                get = partial(client.get, "/api/search", params=query)
                for way, work in (
                    ("API", partial(collection.search, **call)),
                    ("web", lambda get=get: get().raise_for_status()),
                ):
                    show(f"{way}: search {name}", median_seconds(work, forget_encodings))
        self._time_command("search --image", "search", "--image", self.picture, *within, cold=True)

    def scale(self):
        """The synthetic collection of 200,000 pictures."""
        folder, here = self.synthetic or self.scratch / "synthetic", Path(__file__).parent
        subprocess.run([sys.executable, here / "collection_scale.py", folder], check=True)
        subprocess.run(
            [sys.executable, here / "explorer.py", folder / "synthetic-full"], check=False
        )

    def _time_command(self, name, *arguments, note="", cold=False):
        before = forget_encodings if cold else lambda: None
        show(f"command: {name}", median_seconds(partial(pomander, *arguments), before), note=note)


def _show_tagging(name, tagger, peer, inputs):
    figures = in_turns(lambda paths: list(tagger.tag(*paths)), peer.pictures, inputs)
    show(f"API: tag {name}", *figures, f"{sum(map(len, inputs)) / figures[0]:.1f} pictures/s")


def _peak_megabytes(arguments):
    # Polled, since the kernel's own figure for a child starts from its parent's size.
    process, peak = psutil.Popen([*POMANDER, *map(str, arguments)], stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"pomander {arguments[0]} failed.")
    return peak / 1e6


if __name__ == "__main__":
    parts = ("books", "one", "pictures", "match", "warm", "collection", "scale")
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("smellbench", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--synthetic", type=Path, help="where to keep the synthetic collections")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        use_scratch_cache(Path(scratch, "cache"))
        benchmark = Benchmark(args.smellbench.resolve(), Path(scratch), args.synthetic)
        print(f"{'':58}{'Pomander':>11}{'peer':>12}  ratio")
        for part in args.only:
            getattr(benchmark, part)()
