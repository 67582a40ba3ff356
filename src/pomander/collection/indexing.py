"""One run of `index`: bring a collection into line with its inputs, a batch at a time."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pomander.collection import storing
from pomander.collection.database import (
    Connection,
    column,
    printable,
    remember,
    setting,
    stored_path,
    transaction,
    value,
)
from pomander.collection.interpreting import Interpreter
from pomander.collection.listings import Stored, stored_works
from pomander.collection.own_sources import store_vocabulary
from pomander.collection.planning import Plan, from_input
from pomander.collection.readers import Readers
from pomander.collection.reading import FileReader, Outcome
from pomander.collection.reports import IndexReport, Skipped
from pomander.encoders.encoding import PLAIN_LENGTH
from pomander.errors import InputError
from pomander.formats.inputs import gather
from pomander.formats.references import clean, is_url
from pomander.records import Progress

# The most that a kill can lose, and about the longest that a verdict waits for its turn.
BATCH_SECONDS = 1.0
BATCH_WORKS = 256


@dataclass(frozen=True, slots=True)
class Request:
    """What `index` was asked to do."""

    inputs: Sequence[str | Path]
    forget: Sequence[str | Path]
    columns: Mapping[str, str] | None
    encoding: str
    language: str | None
    ray: str | None


class Indexer:
    """Every step leaves a whole collection, and the next run finds what is still to do."""

    def __init__(
        self, connection: Connection, readers: Readers, folder: Path, progress: Progress
    ) -> None:
        self._connection = connection
        self._readers = readers
        self._folder = folder
        self._progress = progress
        self._interpreter = Interpreter(connection, readers)
        self._counts: Counter[str] = Counter()
        self._skipped: list[tuple[str, Skipped]] = []

    def run(self, request: Request) -> IndexReport:
        """Do the work. Deletions come last, so that a renamed file is found before it is missed."""
        connection = self._connection
        if value(connection, "SELECT 1 FROM encodings LIMIT 1"):
            self._readers.check_model(setting(connection, "model_identity"))
        for given in request.forget:
            self._forget(_input_name(given))
        plan = self._plan(request)
        self._save(self._described(plan))
        self._save(self._opened(plan, request.ray))
        self._remove(list(plan.gone))
        self._save(self._reread())
        self._finish([_input_name(given) for given in request.inputs])
        skipped = tuple(skip for _, skip in self._skipped)
        return IndexReport(**self._counts, unchanged=plan.unchanged, skipped=skipped)

    def _plan(self, request: Request) -> Plan:
        connection, readers = self._connection, self._readers
        stored = list(stored_works(connection))
        inventory = gather(
            request.inputs,
            columns=request.columns,
            encoding=request.encoding,
            exclude=[self._folder],
            known=(work.listing.location for work in stored if not is_url(work.listing.location)),
        )
        for skip in inventory.skipped:
            self._skip(skip.origin, skip.location, skip.reason, failed=skip.failed)
        with transaction(connection):
            remember(connection, model=readers.model, model_identity=readers.image.model_identity)
            store_vocabulary(connection, readers.vocabulary)
            reached = {*inventory.reached, *(work.origin for work in inventory.items)}
            rows = [(stored_path(given),) for given in reached]
            connection.executemany("REPLACE INTO inputs VALUES (?)", rows)
        query = "SELECT digest FROM encodings WHERE length(encoding) = ?"
        coarse = set(column(connection, query, PLAIN_LENGTH) if readers.detail else ())
        return Plan(stored, inventory, request.encoding, request.language, coarse)

    def _described(self, plan: Plan) -> Iterator[storing.ReadWork]:
        for done, listing in enumerate(plan.to_describe, 1):
            old = plan.stored[listing.location]
            yield from self._interpreted(Outcome(listing, old.digest), old, "described")
            self._progress("Describing", done, len(plan.to_describe))

    def _opened(self, plan: Plan, ray: str | None) -> Iterator[storing.ReadWork]:
        if not plan.to_open:
            return
        known = {work.digest for work in plan.stored.values() if work.listing.kind == "document"}
        known.update(column(self._connection, "SELECT digest FROM encodings"))
        known -= plan.coarse
        if ray:
            from pomander.collection.cluster import read_on_ray

            outcomes = read_on_ray(ray, self._readers, known, plan.to_open)
        else:
            outcomes = FileReader(self._readers, known).read(plan.to_open)
        with closing(outcomes):
            for done, outcome in enumerate(outcomes, 1):
                if outcome.error:
                    self._skip(outcome.listing.origin, outcome.listing.location, outcome.error)
                elif old := plan.stored.get(outcome.listing.location):
                    same = "reread" if old.digest in plan.coarse else "described"
                    change = same if old.digest == outcome.digest else "changed"
                    yield from self._interpreted(outcome, old, change)
                else:
                    listing, old = plan.claim_moved(outcome.listing, outcome.digest)
                    change = "renamed" if old else "added"
                    yield from self._interpreted(outcome._replace(listing=listing), old, change)
                self._progress("Reading", done, len(plan.to_open))

    def _reread(self) -> Iterator[storing.ReadWork]:
        """Whatever another vocabulary or release read, from what is stored of it."""
        stale: list[Stored] = []
        for kind in ("document", "image"):
            if value(self._connection, "SELECT 1 FROM works WHERE kind = ?", kind):
                identity = self._interpreter.identity(kind)
                where = "kind = ? AND instr(read_by, ?) != 1"
                stale += stored_works(self._connection, where, kind, identity)
        for done, work in enumerate(stale, 1):
            yield from self._interpreted(Outcome(work.listing, work.digest), work, "reread")
            self._progress("Rereading", done, len(stale))

    def _interpreted(
        self, outcome: Outcome, old: Stored | None, change: str
    ) -> Iterator[storing.ReadWork]:
        try:
            work = self._interpreter.interpret(outcome, old)
        except InputError as error:
            self._skip(outcome.listing.origin, outcome.listing.location, str(error))
            return
        if work:
            self._counts[change] += 1
            yield work

    def _skip(self, origin: str, location: str, reason: str, *, failed: bool = True) -> None:
        reason = printable(reason.removeprefix(f"{location}: "))
        self._skipped.append((origin, Skipped(printable(location), reason, failed)))

    def _save(self, works: Iterable[storing.ReadWork]) -> None:
        """The write lock is held only to store a batch, never while files are read."""
        batch: list[storing.ReadWork] = []
        due = time.monotonic() + BATCH_SECONDS
        for work in works:
            batch.append(work)
            if len(batch) >= BATCH_WORKS or time.monotonic() >= due:
                self._store(batch)
                batch, due = [], time.monotonic() + BATCH_SECONDS
        if batch:
            self._store(batch)

    def _store(self, batch: Sequence[storing.ReadWork]) -> None:
        with transaction(self._connection):
            storing.store(self._connection, self._readers.vocabulary, batch)
            mended = [(printable(work.listing.location),) for work in batch]
            self._connection.executemany("DELETE FROM skipped WHERE location = ?", mended)
        self._interpreter.unsaved_encodings.clear()

    def _remove(self, works: Sequence[int]) -> None:
        for start in range(0, len(works), BATCH_WORKS):
            batch = works[start : start + BATCH_WORKS]
            with transaction(self._connection):
                storing.remove(self._connection, self._readers.vocabulary, batch)
            self._counts["removed"] += len(batch)

    def _forget(self, given: str) -> None:
        connection, stored = self._connection, stored_path(given)
        works = [work.id for work in stored_works(connection) if from_input(work.listing, given)]
        if not works and not value(connection, "SELECT 1 FROM inputs WHERE location = ?", stored):
            raise InputError(f"{given}: nothing in the collection came from there.")
        self._remove(works)
        with transaction(connection):
            connection.execute("DELETE FROM inputs WHERE location = ?", (stored,))
            connection.execute("DELETE FROM skipped WHERE origin = ?", (stored,))

    def _finish(self, inputs: Sequence[str]) -> None:
        connection = self._connection
        unused = "SELECT digest FROM encodings EXCEPT SELECT digest FROM works"
        digests = connection.execute(unused).fetchall()
        with transaction(connection):
            connection.executemany("DELETE FROM encodings WHERE digest = ?", digests)
            origins = [(stored_path(given),) for given in inputs]
            connection.executemany("DELETE FROM skipped WHERE origin = ?", origins)
            connection.executemany(
                "INSERT INTO skipped VALUES (?, ?, ?, ?)",
                [(s.location, s.reason, s.failed, stored_path(by)) for by, s in self._skipped],
            )


def _input_name(given: str | Path) -> str:
    return clean(given) if is_url(given) else os.path.abspath(given)  # noqa: PTH100
