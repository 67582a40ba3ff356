"""Turn what was encoded or parsed, now or in an earlier run, into works that can be stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pomander.collection.database import Connection, value
from pomander.collection.listings import Stored, language_of
from pomander.collection.readers import Readers
from pomander.collection.reading import Outcome
from pomander.collection.storing import ReadDocument, ReadPicture, ReadWork, stored_document
from pomander.collection.tags import POSSIBLE
from pomander.errors import InputError
from pomander.records import Passage
from pomander.vision import Encoding


class Interpreter:
    """Reads sources from encodings and texts. It never encodes a picture."""

    def __init__(self, connection: Connection, readers: Readers) -> None:
        self._connection = connection
        self._readers = readers
        # A picture's copy may be met before the batch with the first one is saved.
        self.unsaved_encodings: dict[str, bytes] = {}

    def identity(self, kind: str) -> str:
        """Changes whenever works of this kind would be read differently."""
        reader = self._readers.image if kind == "image" else self._readers.text
        return f"{reader.identity} {self._readers.vocabulary.identity}"

    def interpret(self, outcome: Outcome, previous: Stored | None) -> ReadWork | None:
        """What the outcome lacks is taken from the collection; None if it is not there."""
        replaces = previous.id if previous else None
        listing, identity = outcome.listing, self.identity(outcome.listing.kind)
        if listing.kind == "image":
            picture = self._picture(outcome)
            return (
                ReadWork(listing, outcome.digest, identity, picture, replaces) if picture else None
            )
        before = stored_document(self._connection, previous.id) if previous else None
        if (document := outcome.document or before) is None:
            return None
        language = language_of(listing, document)
        identity += f" {language}"
        passages = outcome.passages
        if passages is None and previous and before and previous.read_by == identity:  # noqa: SIM102
            if (before.text, before.pages) == (document.text, document.pages):
                kept = ReadDocument(document, None)
                return ReadWork(listing, outcome.digest, identity, kept, replaces)
        if passages is None:
            passages = list(self._readers.text.passages(document.text, language, mentions=True))
        digests = (outcome.digest, previous and previous.digest)
        passages = self._keeping_judged(document.text, language, passages, digests)
        read = ReadDocument(document, passages, language or self._language(document.text, passages))
        return ReadWork(listing, outcome.digest, identity, read, replaces)

    def _picture(self, outcome: Outcome) -> ReadPicture | None:
        if outcome.encoding:
            self.unsaved_encodings[outcome.digest] = outcome.encoding
        stored = self.unsaved_encodings.get(outcome.digest) or value(
            self._connection, "SELECT encoding FROM encodings WHERE digest = ?", outcome.digest
        )
        if stored is None:
            return None
        encoding = Encoding.from_bytes(stored)
        reading = self._readers.image.read(encoding, min_score=POSSIBLE)
        return ReadPicture(reading, encoding.whole.tobytes(), outcome.encoding)

    def _language(self, text: str, passages: Sequence[Passage]) -> str | None:
        try:
            return None if passages else self._readers.text.detect_language(text)
        except InputError:
            return None

    def _keeping_judged(
        self,
        text: str,
        language: str | None,
        passages: Sequence[Passage],
        digests: Sequence[object],
    ) -> Sequence[Passage]:
        """A passage that the user has judged keeps its bounds, however the text is cut today."""
        judged = self._connection.execute(
            "SELECT text, language FROM judged_passages WHERE document IN (?, ?) AND ("
            "key IN (SELECT subject FROM verdicts) OR key IN (SELECT object FROM verdicts))",
            digests,
        )
        for words, spoken in judged.fetchall():
            if (start := text.find(words)) < 0 or any(one.text == words for one in passages):
                continue
            end = start + len(words)
            apart = [one for one in passages if one.end <= start or end <= one.start]
            touched = [one for one in passages if start < one.end and one.start < end]
            first = min([start, *(one.start for one in touched)])
            last = max([end, *(one.end for one in touched)])
            passages = [
                *apart,
                *self._cut(text, first, start, language or spoken),
                Passage(words, start, end, self._readers.text.read(words, language or spoken)),
                *self._cut(text, end, last, language or spoken),
            ]
        return sorted(passages, key=lambda passage: passage.start)

    def _cut(self, text: str, start: int, end: int, language: str) -> Iterator[Passage]:
        if text[start:end].strip():
            for found in self._readers.text.passages(text[start:end], language, mentions=True):
                yield replace(found, start=start + found.start, end=start + found.end)
