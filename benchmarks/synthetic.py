"""Build a collection of any size from made-up readings, through the code that stores real ones.

    python benchmarks/synthetic.py FOLDER [--pictures 200000] [--passages 1000000]

Sources and words follow Zipf's law, and vectors lie in clusters, as real ones do. No file stands
behind any item, and neither encodings nor whole texts are kept: nothing searches those.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from pomander.collection.database import Database, remember, transaction
from pomander.collection.listings import Listing, pack_description
from pomander.collection.own_sources import store_vocabulary
from pomander.collection.storing import ReadDocument, ReadPicture, ReadWork, store
from pomander.collection.tags import POSSIBLE
from pomander.encoders.pictures import PictureEncoder
from pomander.records import (
    DEFAULT_MODEL,
    LANGUAGES,
    Box,
    Description,
    Document,
    Mention,
    Passage,
    PictureReading,
    Sighting,
    TextReading,
    Years,
)
from pomander.vocabulary import builtin_vocabulary

ORIGIN = str(Path("/synthetic").absolute())
COMMONEST = ["flower", "rose", "horse", "tobacco", "fruit", "dog", "smoke", "wine", "lemon"]
PASSAGES_PER_BOOK = 100
WORDS_PER_BOOK = 60_000
DIMENSIONS = 768
CLUSTERS = 500


class Maker:
    """Seeded, so that every build of one size is the same."""

    def __init__(self):
        self.random = random.Random(0)
        self.normal = np.random.default_rng(0)
        self.vocabulary = builtin_vocabulary()
        rest = [s.id for s in self.vocabulary if s.smell != "none" and s.id not in COMMONEST]
        self.random.shuffle(rest)
        self.sources = COMMONEST + rest
        syllables = [first + second for first in "bdfgklmnprst" for second in "aeiou"]
        self.words = [
            "".join(self.random.choices(syllables, k=self.random.randint(1, 4)))
            for _ in range(30_000)
        ]
        self.zipf = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self.centres = self.normal.standard_normal((CLUSTERS, DIMENSIONS), np.float32)

    def draw(self, among, count):
        return self.random.choices(among, cum_weights=self.zipf[: len(among)], k=count)

    def listing(self, kind, name, title):
        year = self.random.randint(1550, 1920)
        years = Years(year, year + self.random.choice([0, 0, 0, 10]), "catalogue")
        years = years if self.random.random() > 0.1 else None
        given = pack_description(Description(title, f"Maker {year % 97}", years))
        return Listing(kind, str(Path(ORIGIN, name)), ORIGIN, 1, 1, given)

    def picture(self, number):
        seen = {}
        for source in self.draw(self.sources, self.random.randint(0, 5)):
            score = self.random.uniform(POSSIBLE, 1)
            box = Box(self.random.randrange(600), self.random.randrange(400), 400, 400)
            for name in self.vocabulary.lineage(source):
                if name not in seen or seen[name].score < score:
                    seen[name] = Sighting(name, score, box)
        sightings = tuple(sorted(seen.values(), key=lambda sighting: -sighting.score))
        noise = self.normal.standard_normal(DIMENSIONS, np.float32)
        vector = (self.centres[number % CLUSTERS] * 2 + noise) * 12
        packed = vector.clip(-127, 127).astype(np.int8).tobytes()
        picture = ReadPicture(PictureReading(1000, 800, sightings), packed, None)
        listing = self.listing("image", f"pictures/{number:07d}.jpg", f"Picture {number}")
        return ReadWork(listing, f"picture-{number}", "synthetic", picture)

    def book(self, number, count):
        language = self.random.choice(LANGUAGES)
        words = iter(self.draw(self.words, count * 24))
        sources = iter(self.draw(self.sources, count * 3))
        passages = []
        for place in range(count):
            text, mentions = " ".join(islice(words, 24)).capitalize(), []
            for source in islice(sources, self.random.choice([1, 1, 1, 2])):
                name = self.vocabulary[source].label(language)
                text += f" {name}"
                score = self.random.uniform(0.5 if not mentions else 0, 1)
                tone = self.random.choice(["foul", "pleasant", "unstated"])
                mentions.append(
                    Mention(source, score, len(text) - len(name), len(text), name, (), tone)
                )
            reading = TextReading(language, self.random.uniform(0.5, 1), tuple(mentions))
            passages.append(
                Passage(text + ".", place * 3000, place * 3000 + len(text) + 1, reading)
            )
        listing = self.listing("document", f"books/{number:05d}.txt", f"Book {number}")
        return ReadWork(
            listing, f"book-{number}", "synthetic", ReadDocument(Document(""), passages)
        )

    def batches(self, pictures, passages) -> Iterator[list[ReadWork]]:
        for first in range(0, pictures, 5000):
            yield [self.picture(number) for number in range(first, min(first + 5000, pictures))]
        books = (
            self.book(number, min(PASSAGES_PER_BOOK, passages - first))
            for number, first in enumerate(range(0, passages, PASSAGES_PER_BOOK))
        )
        while batch := list(islice(books, 100)):
            yield batch


def build(folder, pictures, passages):
    """Make the collection in `folder`, which must not hold one."""
    database = Database(Path(folder).absolute())
    if database.file.exists():
        sys.exit(f"{folder} already holds a collection.")
    database.folder.mkdir(parents=True, exist_ok=True)
    database.create()
    maker = Maker()
    with database.connect() as connection:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;")
        with transaction(connection):
            remember(connection, model=DEFAULT_MODEL, model_identity=PictureEncoder().identity)
            store_vocabulary(connection, maker.vocabulary)
            for batch in maker.batches(pictures, passages):
                store(connection, maker.vocabulary, batch)
            connection.execute("DELETE FROM texts")
            connection.execute("UPDATE works SET words = ? WHERE words = 0", (WORDS_PER_BOOK,))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pictures", type=int, default=200_000)
    parser.add_argument("--passages", type=int, default=1_000_000)
    args = parser.parse_args()
    build(args.folder, args.pictures, args.passages)
