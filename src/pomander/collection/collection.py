"""A collection's public face."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pomander.collection import choosing, counts, exporting, verdicts
from pomander.collection.database import Connection, Database, real_path, setting, value
from pomander.collection.inheriting import inherit
from pomander.collection.items import load_item
from pomander.collection.links import SURE, Linker
from pomander.collection.own_sources import own_sources, stored_vocabulary
from pomander.collection.ranking import Page
from pomander.collection.readers import Readers
from pomander.collection.reports import IndexReport, Info, SourceCount, Summary, Timeline
from pomander.collection.results import (
    Filters,
    Hit,
    Item,
    Link,
    NotFoundError,
    Results,
    Sort,
    Verdict,
    Verdicts,
)
from pomander.collection.search import Question, Search, known_source
from pomander.collection.tags import ANY_SOURCE
from pomander.errors import InputError
from pomander.formats.references import is_url
from pomander.records import DEFAULT_MODEL, Device, Progress, no_progress
from pomander.vocabulary import Vocabulary, builtin_vocabulary

if TYPE_CHECKING:
    from pomander.collection.vectors import Vectors
    from pomander.text import TextReader
    from pomander.vision import ImageReader

UNFILTERED = Filters()


class Collection:
    """Pictures and books, read into smell sources and kept in one folder.

    It opens nothing until it is used, needs no closing, and may be shared by threads.
    """

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(os.path.abspath(Path(folder).expanduser()))  # noqa: PTH100
        self._database = Database(self.folder)
        self._lock = threading.Lock()
        self._readers: Readers | None = None

    def check(self) -> None:
        """Raise CollectionError now if the folder holds no collection that can be read."""
        self.summary()

    @property
    def vocabulary(self) -> Vocabulary:
        """The built-in sources, with the users' own that the collection remembers."""
        with self._reading() as (_, vocabulary):
            return vocabulary

    @property
    def image_reader(self) -> "ImageReader":
        """The picture reader for this vocabulary."""
        with self._reading() as view:
            return self._readers_for(*view).image

    @property
    def text_reader(self) -> "TextReader":
        """The text reader for this vocabulary."""
        with self._reading() as view:
            return self._readers_for(*view).text

    def index(
        self,
        inputs: str | Path | Iterable[str | Path] = (),
        *,
        vocabulary: Vocabulary | None = None,
        forget_vocabulary: bool = False,
        forget: Iterable[str | Path] = (),
        columns: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
        language: str | None = None,
        model: str | None = None,
        verdicts_from: str | Path | None = None,
        device: Device = "cpu",
        detail: bool = False,
        ray: str | None = None,
        progress: Progress = no_progress,
    ) -> IndexReport:
        """Add folders, files, catalogues and IIIF manifests, or bring them up to date.

        The users' sources in `vocabulary` join those that the collection remembers.
        `detail` looks closely at these inputs' pictures, those indexed before included.
        A new collection starts with the verdicts and own sources of the one in `verdicts_from`.
        """
        from pomander.collection.locking import only_indexer

        model = os.path.abspath(model) if model and Path(model).is_dir() else model  # noqa: PTH100
        given = [inputs] if isinstance(inputs, str | Path) else list(inputs)
        if detail and not given:
            raise InputError("--detail opens pictures again, so name the inputs that hold them.")
        if not any(is_url(str(one)) or os.path.lexists(one) for one in given):
            if given and not self._database.file.exists():
                raise InputError(f"{given[0]}: there is no such file or folder.")
            self.check()
        earlier = Collection(verdicts_from) if verdicts_from else None
        if earlier and not self._database.file.exists():
            earlier.check()  # Before an empty collection is made.
        with only_indexer(self.folder, progress):
            self._database.create()
            from pomander.collection.indexing import Indexer, Request

            with self._database.connect() as connection:
                if earlier:
                    inherit(connection, earlier._database)
                known = builtin_vocabulary() if forget_vocabulary else stored_vocabulary(connection)
                known = known.extended(own_sources(vocabulary)) if vocabulary else known
                readers = self._readers_for(connection, known, model, device)
                if detail:
                    # Not shared with searches, whose pictures need no close look.
                    readers = Readers(known, readers.model, device, detail=True)
                request = Request(given, list(forget), columns, encoding, language, ray)
                return Indexer(connection, readers, self.folder, progress).run(request)

    def search(
        self,
        query: str | None = None,
        *,
        source: str | None = None,
        passage: str | None = None,
        image: str | Path | None = None,
        like: int | None = None,
        filters: Filters = UNFILTERED,
        sort: Sort = "score",
        limit: int | None = 20,
        offset: int = 0,
    ) -> Results:
        """Find items by words, a source, a passage, a picture or an item; or list them all."""
        question = Question(query, source, passage, image, like)
        with self._searching(question, filters, Page(sort, limit, offset)) as search:
            return search.results()

    def hits(
        self,
        query: str | None = None,
        *,
        filters: Filters = UNFILTERED,
        sort: Sort = "score",
        **way: Any,
    ) -> Iterator[Hit]:
        """Every hit of the same search, loaded a few at a time."""
        with self._searching(Question(query, **way), filters, Page(sort)) as search:
            yield from search.hits()

    def link(
        self,
        pictures: Sequence[str | Path | int] = (),
        *,
        reverse: bool = False,
        filters: Filters = UNFILTERED,
        max_length: int | None = None,
        limit: int = 3,
        progress: Progress = no_progress,
    ) -> Iterator[Link]:
        """The best passages for every picture or the chosen ones; with `reverse`, the other way.

        The filters and `max_length` choose among the passages.
        """
        if reverse and pictures:
            raise InputError("Links in reverse start from passages, so no picture can be chosen.")
        floor = SURE if filters.min_score is None else filters.min_score
        with self._reading() as (connection, vocabulary):
            if pictures:
                ids = choosing.chosen_pictures(connection, pictures)
            elif reverse:
                ids, filters = choosing.all_of_kind(connection, "passage", filters), UNFILTERED
            else:
                ids = choosing.all_of_kind(connection, "image", UNFILTERED)
            linker = Linker(connection, vocabulary, filters, limit, floor, max_length)
            yield from linker.links(ids, progress)

    def partners(
        self, id: int, *, filters: Filters = UNFILTERED, limit: int = 10, rejected: bool = False
    ) -> list[Link]:
        """One item's best partners in the other medium, down to those that are merely likely."""
        with self._reading() as view:
            linker = Linker(*view, filters, limit, filters.min_score or 0)
            return linker.partners(load_item(*view, id), rejected=rejected)

    def export(
        self,
        path: str | Path,
        *,
        format: exporting.Format | None = None,
        source: str | None = None,
        filters: Filters = UNFILTERED,
        base: str | None = None,
    ) -> int:
        """Write the items in the format that the file's name asks for. Returns how many."""
        hits = self.hits(source=source, filters=filters, sort="year")
        with self._reading() as view:
            return exporting.export(*view, hits, Path(path), format, base)

    def check_output(self, path: str | Path) -> None:
        """Raise OutputError if a file cannot be written, or is one of the collection's inputs."""
        with self._database.reading() as connection:
            exporting.check_output(connection, Path(path))

    def summary(self) -> Summary:
        """How many pictures, documents and smell passages there are."""
        with self._database.reading() as connection:
            return counts.summary(connection)

    def info(self, *, skipped: bool = True) -> Info:
        """All the counts, and what was skipped."""
        with self._reading() as view:
            return counts.info(*view, skipped=skipped)

    def source_counts(self) -> dict[str, SourceCount]:
        """How many items have each source that occurs, or a kind of it."""
        with self._reading() as view:
            return counts.source_counts(*view)

    def related(self, source: str, limit: int = 12) -> list[tuple[str, SourceCount]]:
        """The sources most often found with this one."""
        with self._reading() as view:
            return counts.related(*view, known_source(view[1], source), limit)

    def timeline(self, source: str | None = None, filters: Filters = UNFILTERED) -> Timeline:
        """A source's items per decade; without one, all items."""
        with self._reading() as (connection, vocabulary):
            name = known_source(vocabulary, source) if source else ANY_SOURCE
            return counts.timelines(connection, [name], filters)[name]

    def decades(self, filters: Filters = UNFILTERED) -> list[dict[str, Any]]:
        """A table of each source's items per decade, against the words and pictures indexed."""
        with self._reading() as view:
            lines = counts.timelines(view[0], counts.source_counts(*view), filters)
            return list(exporting.decade_rows(lines))

    def item(self, id: int) -> Item:
        """A picture or passage by its id."""
        with self._reading() as view:
            return load_item(*view, id)

    def picture_file(self, id: int) -> Path:
        """A picture's file. One that came from a URL is fetched again if the cache has lost it."""
        with self._reading() as view:
            if load_item(*view, id).kind != "image":
                raise NotFoundError(f"Item {id} is not a picture.")
            query = "SELECT location FROM items JOIN works ON works.id = work WHERE items.id = ?"
            location = real_path(value(view[0], query, id))
        from pomander.formats.downloads import Downloader

        try:
            if is_url(location):
                return Downloader().fetch(location, "image")
        except InputError as error:
            raise NotFoundError(str(error)) from error
        if not os.path.isfile(location):  # noqa: PTH113 (Path.is_file raises without permission.)
            raise NotFoundError(f"The file of picture {id} has moved, or its drive is away.")
        return Path(location)

    def judge_source(self, id: int, source: str, verdict: Verdict | None) -> Item:
        """Accept or reject a source of an item. Accepting a missed one adds it; None undoes."""
        with self._database.writing() as connection:
            vocabulary = stored_vocabulary(connection)
            return verdicts.judge_source(connection, vocabulary, id, source, verdict)

    def judge_pair(self, picture_id: int, passage_id: int, verdict: Verdict | None) -> Link:
        """Accept or reject a picture and a passage as smelling alike. None undoes."""
        with self._database.writing() as connection:
            vocabulary = stored_vocabulary(connection)
            return verdicts.judge_pair(connection, vocabulary, picture_id, passage_id, verdict)

    def verdicts(self, limit: int | None = 50, offset: int = 0) -> Verdicts:
        """The user's verdicts, newest first."""
        with self._reading() as view:
            return verdicts.list_verdicts(*view, limit, offset)

    def labelled_pairs(self) -> list[dict[str, Any]]:
        """The verdicts on pairs, as records for `train`."""
        with self._reading() as view:
            return verdicts.labelled_pairs(*view)

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, Vocabulary]]:
        with self._database.reading() as connection:
            yield connection, stored_vocabulary(connection)

    @contextmanager
    def _searching(self, question: Question, filters: Filters, page: Page) -> Iterator[Search]:
        with self._reading() as view:
            yield Search(view[0], self._readers_for(*view), self._vectors, question, filters, page)

    def _vectors(self) -> "Vectors":
        with self._lock:
            return self._loaded_vectors

    @cached_property
    def _loaded_vectors(self) -> "Vectors":
        from pomander.collection.vectors import Vectors

        return Vectors()

    def _readers_for(
        self,
        connection: Connection,
        vocabulary: Vocabulary,
        model: str | None = None,
        device: Device | None = None,
    ) -> Readers:
        """The same readers, with their loaded models, for as long as they fit."""
        model = model or setting(connection, "model") or DEFAULT_MODEL
        with self._lock:
            old = self._readers
            if old and old.model == model and device in (None, old.device):  # noqa: SIM102
                if old.vocabulary is vocabulary or old.vocabulary.identity == vocabulary.identity:
                    return old
            self._readers = Readers(vocabulary, model, device or "cpu")
            return self._readers
