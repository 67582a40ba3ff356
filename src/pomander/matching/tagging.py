"""List the smell sources of pictures, documents and records, as the lines that `tag` writes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from pomander.errors import InputError
from pomander.formats.documents import read_document
from pomander.formats.downloads import Downloader
from pomander.formats.inputs import gather
from pomander.formats.kinds import is_table
from pomander.formats.languages import parse_language
from pomander.formats.locations import Locator, is_url
from pomander.formats.pairs import read_pairs
from pomander.matching.pairs import mention_json
from pomander.matching.pictures import encode_pictures
from pomander.matching.records import stated_language
from pomander.records import DEFAULT_MODEL, LIKELY, Device, Progress, TextReading, no_progress
from pomander.text import TextReader
from pomander.vision import Encoding, ImageReader
from pomander.vocabulary import Vocabulary, builtin_vocabulary

Line = dict[str, Any]

OWN_KEYS = ("id", "sources", "smell_score", "error")


class Tagger:
    """Reads one side alone. `language` is for texts that state none; `encoding` is for files."""

    def __init__(
        self,
        vocabulary: Vocabulary | None = None,
        *,
        min_score: float = LIKELY,
        language: str | None = None,
        encoding: str = "utf-8",
        model: str = DEFAULT_MODEL,
        device: Device = "cpu",
        detail: bool = False,
    ) -> None:
        vocabulary = vocabulary or builtin_vocabulary()
        self._texts = TextReader(vocabulary)
        self._images = ImageReader(vocabulary, model, device, detail=detail)
        self._min_score, self._language, self._encoding = min_score, language, encoding

    def tag(
        self, *inputs: str | Path, images: Path | None = None, progress: Progress = no_progress
    ) -> Iterator[Line]:
        """A line for each picture, smell passage or record, with its `sources` or its `error`."""
        for are_tables, group in groupby(inputs, _is_table):
            if are_tables:
                for table in group:
                    yield from self._table(Path(table), images, progress)
            else:
                yield from self._files(list(group), progress)

    def _table(self, path: Path, images: Path | None, progress: Progress) -> Iterator[Line]:
        try:
            table = read_pairs(path, encoding=self._encoding, required=())
            if not any("text" in record or "image" in record for record in table.records):
                raise InputError(f"{path} has no records with a 'text' or an 'image'.")
        except InputError as error:
            yield _failure(str(path), error)
            return
        lines = []
        for row, record in enumerate(table.records):
            name = f"{path}#{row + 1}" if record.get("id") in (None, "") else record["id"]
            line = {"id": name} | {key: record[key] for key in record if key not in OWN_KEYS}
            lines.append(
                line | _failure(name, table.problems[row]) if row in table.problems else line
            )
        yield from self._records(lines, Locator(table.folder, images), progress)

    def _files(self, inputs: list[str | Path], progress: Progress) -> Iterator[Line]:
        found = gather(inputs, columns=None, encoding=self._encoding)
        yield from (_failure(skip.location, skip.reason) for skip in found.skipped if skip.failed)
        pictures = [work.location for work in found.items if work.kind == "image"]
        yield from self._records(
            [{"id": at, "image": at} for at in pictures], Locator(Path()), progress
        )
        documents = [work for work in found.items if work.kind == "document"]
        for done, work in enumerate(documents):
            progress("Reading documents", done, len(documents))
            try:
                yield from self._document(work.location)
            except InputError as error:
                yield _failure(work.location, error)

    def _records(
        self, lines: Sequence[Line], locator: Locator, progress: Progress
    ) -> Iterator[Line]:
        references = [line["image"] for line in lines if "error" not in line and line.get("image")]
        arriving = encode_pictures(references, locator, self._images.encode_all, no_progress)
        pictures: dict[str, list[Line] | InputError] = {}
        for done, line in enumerate(lines, 1):
            if "error" not in line:
                if line.get("image") and line["image"] not in pictures:
                    reference, found = next(arriving)
                    pictures[reference] = (
                        found if isinstance(found, InputError) else self._seen(found)
                    )
                try:
                    line = line | self._record(line, pictures.get(line.get("image") or "", []))
                except InputError as error:
                    line = line | _failure(line["id"], error)
            progress("Tagging", done, len(lines))
            yield line

    def _record(self, record: Line, seen: list[Line] | InputError) -> Line:
        if isinstance(seen, InputError):
            raise seen
        if not (record.get("text") or "").strip():
            if not record.get("image"):
                raise InputError("The record has neither a text nor an image.")
            return {"sources": seen}
        language = parse_language(stated_language(record) or self._language)
        line = self._passage(self._texts.read(record["text"], language), 0)
        return line | {"sources": line["sources"] + seen}

    def _seen(self, encoding: Encoding) -> list[Line]:
        return [
            {"id": sighting.source, "score": sighting.score, "box": list(sighting.box)}
            for sighting in self._images.read(encoding, self._min_score).sightings
        ]

    def _document(self, location: str) -> Iterator[Line]:
        path = Downloader().fetch(location, "document") if is_url(location) else location
        document = read_document(path, encoding=self._encoding, name=location)
        language = parse_language(document.description.language or self._language)
        page_starts = [start for start, _ in document.pages]
        for passage in self._texts.passages(document.text, language, self._min_score < LIKELY):
            page = bisect_right(page_starts, passage.start)
            yield {
                "id": f"{location}#{passage.start}-{passage.end}",
                "document": location,
                "page": document.pages[page - 1][1] if page else None,
                "start": passage.start,
                "end": passage.end,
                "passage": passage.text,
                **self._passage(passage.reading, passage.start),
            }

    def _passage(self, reading: TextReading, offset: int) -> Line:
        mentions = (
            replace(mention, start=mention.start + offset, end=mention.end + offset)
            for mention in reading.mentions
            if mention.score >= self._min_score
        )
        return {
            "language": reading.language,
            "smell_score": round(reading.smell_score, 4),
            "sources": [
                {"id": one.source, "score": round(one.score, 6), **mention_json(one)}
                for one in mentions
            ],
        }


def _is_table(given: str | Path) -> bool:
    return not is_url(str(given)) and is_table(given) and Path(given).is_file()


def _failure(name: object, cause: object) -> Line:
    return {"id": name, "sources": None, "error": str(cause)}
