"""Time a collection at a tenth of its target size and at full size, and a run that finds no change.

    python benchmarks/collection_scale.py FOLDER

The synthetic collections are built in FOLDER if they are not there: minutes, and about 2 GB.
Each size is measured in a process of its own. Times are medians, in a warm process.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import harness

import pomander
from pomander.collection import Collection, Filters

SIZES = {"tenth": (20_000, 100_000), "full": (200_000, 1_000_000)}
FILES = 10_000


def milliseconds(work, repeats=7):
    return harness.median_seconds(work, rounds=repeats) * 1000


def command(*arguments):
    return partial(harness.pomander, *arguments)


def measure(folder):
    """`flower` is the commonest source, and so the worst case."""
    collection = Collection(folder)
    search, flower = collection.search, partial(collection.search, source="flower")
    picture, passage = (flower(filters=Filters(kind)).hits[0].item for kind in ("image", "passage"))
    narrow = Filters(language="de", first_year=1600, last_year=1650, tone="foul")
    by_words = partial(search, filters=Filters("passage"))
    words = sorted(passage.text.split()[:8], key=lambda word: by_words(word, limit=0).total)
    works = {
        "search by source (target 50)": flower,
        "  with language, years and tone": partial(flower, filters=narrow),
        "  by year": partial(flower, sort="year"),
        "  the last page": partial(flower, offset=flower().total - 20),
        "pictures by vector (target 300)": partial(
            search, like=picture.id, filters=Filters("image")
        ),
        "pictures for a passage": partial(search, like=passage.id),
        "passages for a picture": partial(search, like=picture.id, filters=Filters("passage")),
        "passages by a rare word": partial(by_words, words[0]),
        "  by a word as common as `the`": partial(by_words, words[-1]),
        "list everything": search,
        "best partners": partial(collection.partners, picture.id),
        "counts of all sources": collection.source_counts,
        "timeline": partial(collection.timeline, "flower"),
        "related sources": partial(collection.related, "flower"),
        "info": collection.info,
        "link 100 pictures": lambda: list(collection.link(range(1, 101))),
        "search --source, whole process (target 700)": command(
            "search", "--source", "flower", "--collection", folder
        ),
    }
    figures = {f"{name}, ms": milliseconds(work) for name, work in works.items()}
    with ThreadPoolExecutor(20) as pool:
        together = milliseconds(lambda: list(pool.map(lambda _: flower(), range(20))))
    figures["20 searches by source at once, ms"] = together
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures["peak memory (target 2000), MB"] = peak / (1e6 if sys.platform == "darwin" else 1e3)
    figures["on disk, MB"] = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    return figures


def unchanged_run(scratch):
    """Copies of one picture are encoded once, but cost as much to check as distinct ones."""
    first = shutil.copy(Path(pomander.__file__).with_name("demo") / "pictures/cat.jpg", scratch)
    for number in range(FILES):
        path = scratch / f"scans/{number // 500}/{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.hardlink_to(first)
    return milliseconds(command("index", scratch / "scans", "--collection", scratch / "c"), 3)


def main(folder):
    columns = []
    for name, (pictures, passages) in SIZES.items():
        built = folder / f"synthetic-{name}"
        if not built.exists():
            sizes = ["--pictures", str(pictures), "--passages", str(passages)]
            script = Path(__file__).with_name("synthetic.py")
            subprocess.run([sys.executable, script, built, *sizes], check=True)
        printed = subprocess.check_output([sys.executable, __file__, built, "--one"])
        columns.append(json.loads(printed))
    print(f"{'':50}{'a tenth':>10}{'full':>10}{'growth':>10}")
    for name in columns[0]:
        tenth, full = (column[name] for column in columns)
        print(f"{name:50}{tenth:10.1f}{full:10.1f}{full / tenth:9.1f}x")
    with tempfile.TemporaryDirectory() as scratch:
        again = unchanged_run(Path(scratch))
    print(f"index of {FILES:,} unchanged files, whole process (target 2000): {again:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--one", action="store_true", help="FOLDER is a collection: measure only it"
    )
    args = parser.parse_args()
    if args.one:
        print(json.dumps(measure(args.folder), indent=1))
    else:
        main(args.folder)
