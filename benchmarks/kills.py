"""Kill `pomander index` at random moments, and check what is left.

    python benchmarks/kills.py [--kills 50]

Half the runs build a collection. The others update one after files were renamed, changed, deleted
and added. Each kill must leave a collection that opens and, once resumed, holds the same rows in
every table as that of an uninterrupted run. A kill that comes too late is not counted.
"""

import argparse
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from PIL import Image

import pomander
from pomander.collection import Collection
from pomander.collection.database import FILE_NAME

PHOTOGRAPHS = sorted((Path(pomander.__file__).with_name("demo") / "pictures").glob("*.jpg"))
THINGS = ["roses", "tobacco", "coffee", "musk", "horses", "lemons", "incense", "dung"]

# Batches of three put many more commits in the way of a kill than the usual one a second.
COMMAND = (
    "import sys, pomander.cli, pomander.collection.indexing as indexing;"
    "indexing.BATCH_WORKS = 3; print(flush=True); sys.exit(pomander.cli.main())"
)


def add_files(folder, numbers, pictures):
    folder.mkdir(exist_ok=True)
    for number in numbers:
        things = random.Random(number).choices(THINGS, k=30)
        text = "\n\n".join(
            f"Room {n} had a strong smell of {thing}." for n, thing in enumerate(things)
        )
        (folder / f"book {number:03d}.txt").write_text(text)
    for number in numbers[:pictures]:
        with Image.open(PHOTOGRAPHS[number % len(PHOTOGRAPHS)]) as photograph:
            photograph.rotate(number).save(folder / f"picture {number:03d}.jpg")


def rearrange(folder, books, pictures):
    files = sorted(folder.iterdir())
    for path in files[0::4]:
        path.rename(path.with_name(f"renamed {path.name}"))
    for path in files[1::4]:
        path.unlink()
    for path in files[2::4]:
        if path.suffix == ".txt":
            path.write_text("The air smelled of smoke.\n\n" + path.read_text())
    add_files(folder, range(books, books + books // 2), pictures // 2 + 1)


def start(inputs, folder):
    """The command, from the moment that it has loaded and is about to work."""
    arguments = [sys.executable, "-c", COMMAND, "index", inputs, "--collection", folder]
    process = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with process.stdout:
        process.stdout.readline()
    return process


def tables(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        # The full-text index's own tables depend on how the rows were batched.
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'wording_*'"
        names = [name for (name,) in connection.execute(query)]
        return {name: Counter(connection.execute(f"SELECT * FROM {name}")) for name in names}


def kill_and_resume(inputs, before, whole, kills, chance):
    """Yield how far each killed run had got. `whole` becomes the uninterrupted collection."""

    def reset(folder):
        shutil.rmtree(folder, ignore_errors=True)
        if before:
            shutil.copytree(before, folder)
        return folder

    process, began = start(inputs, reset(whole)), time.monotonic()
    assert process.wait() == 0
    seconds, expected = time.monotonic() - began, tables(whole)
    collection = Collection(whole.with_name("killed"))
    while kills:
        process = start(inputs, reset(collection.folder))
        time.sleep(chance.uniform(0, seconds))
        process.kill()
        if process.wait() == 0:
            continue
        kills -= 1
        if not (collection.folder / FILE_NAME).exists():
            yield "before the collection was made"
        else:
            size = collection.summary()
            assert len(collection.search(limit=None).hits) == size.images + size.passages
            left = tables(collection.folder)["works"]
            untouched = left == (tables(before)["works"] if before else Counter())
            finished = left == expected["works"]
            yield "before the first batch" if untouched else "at the end" if finished else "midway"
        collection.index(inputs)
        assert tables(collection.folder) == expected


def measure(folder, kills, books=60, pictures=4):
    """Where the kills fell. Raises AssertionError if one did harm."""
    inputs, built, chance = folder / "inputs", folder / "built", random.Random(0)
    add_files(inputs, range(books), pictures)
    moments = Counter(kill_and_resume(inputs, None, built, kills - kills // 2, chance))
    rearrange(inputs, books, pictures)
    moments.update(kill_and_resume(inputs, built, folder / "updated", kills // 2, chance))
    return moments


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=50)
    with tempfile.TemporaryDirectory() as scratch:
        moments = measure(Path(scratch), parser.parse_args().kills)
    print(f"{moments.total()} kills, none did harm:", dict(moments))
