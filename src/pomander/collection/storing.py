"""Write works, with their items, into a collection, and take them out again."""

import hashlib
import json
import math
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pomander.collection.database import Connection, column, printable, stored_path, value
from pomander.collection.items import pack_mentions, pack_sightings
from pomander.collection.listings import Listing, described, pack_description, unpack_description
from pomander.collection.tags import retag
from pomander.formats.references import parts_of
from pomander.records import Description, Document, Passage, PictureReading
from pomander.text.spelling import search_form
from pomander.vocabulary import Vocabulary

# A file saved again with new metadata or compression is still the picture that was judged.
SAME_PICTURE = 0.98


@dataclass(frozen=True, slots=True)
class ReadPicture:
    """What is kept of a picture."""

    reading: PictureReading
    vector: bytes
    encoding: bytes | None  # None if the collection has it already.


@dataclass(frozen=True, slots=True)
class ReadDocument:
    """What is kept of a document."""

    document: Document
    passages: Sequence[Passage] | None  # None if the stored ones still hold.
    language: str | None = None


@dataclass(frozen=True, slots=True)
class ReadWork:
    """A work that is ready to be stored, new or in the place of the work `replaces`."""

    listing: Listing
    digest: str
    read_by: str
    content: ReadPicture | ReadDocument
    replaces: int | None = None


def store(connection: Connection, vocabulary: Vocabulary, works: Iterable[ReadWork]) -> None:
    """Add or replace works. Items that are still the same keep their ids."""
    touched: list[int] = []
    for work in works:
        touched += _items_of(connection, work.replaces)
        if isinstance(work.content, ReadPicture):
            number = _store_picture(connection, work, work.content)
        else:
            number = _store_document(connection, work, work.content)
        touched += _items_of(connection, number)
    retag(connection, vocabulary, sorted(set(touched)))


def remove(connection: Connection, vocabulary: Vocabulary, works: Iterable[int]) -> None:
    """Delete works. Their verdicts stay, in case they come back."""
    gone: list[int] = []
    for work in works:
        gone += _items_of(connection, work)
        connection.execute("DELETE FROM texts WHERE work = ?", (work,))
        connection.execute("DELETE FROM works WHERE id = ?", (work,))
    _delete_items(connection, gone)
    retag(connection, vocabulary, gone)


def stored_document(connection: Connection, work: int) -> Document | None:
    """A document as it was read from its file."""
    query = "SELECT text, description, pages FROM texts WHERE work = ?"
    for text, description, pages in connection.execute(query, (work,)):
        starts = tuple((start, label) for start, label in json.loads(pages))
        return Document(text, unpack_description(description)[0], starts)
    return None


def passage_key(text: str) -> str:
    """What a verdict on a passage hangs on."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _store_work(connection: Connection, work: ReadWork, own: Description, **more: object) -> int:
    listing = work.listing
    description, canvas = described(listing, own), unpack_description(listing.given)[1]
    title, years = description.title, description.years
    if listing.kind == "document" and not title:
        title = PurePosixPath(parts_of(listing.location)[-1]).stem
    row = listing._asdict() | {
        "id": work.replaces,
        "location": stored_path(listing.location),
        "origin": stored_path(listing.origin),
        "described_by": listing.described_by and stored_path(listing.described_by),
        "digest": work.digest,
        "read_by": work.read_by,
        "title": title and printable(title),
        "creator": description.creator and printable(description.creator),
        "first_year": years and years.first,
        "last_year": years and years.last,
        "year_origin": years and years.origin,
        "extra": json.dumps(description.extra) if description.extra else None,
        "canvas": canvas and json.dumps(canvas),
        **more,
    }
    query = f"REPLACE INTO works ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(query, list(row.values())).lastrowid or 0


def _store_picture(connection: Connection, work: ReadWork, picture: ReadPicture) -> int:
    reading = picture.reading
    number = _store_work(
        connection, work, Description(), width=reading.width, height=reading.height
    )
    if picture.encoding:
        connection.execute("REPLACE INTO encodings VALUES (?, ?)", (work.digest, picture.encoding))
        # Its copies were read from a coarser encoding, if from any.
        query = "UPDATE works SET read_by = '' WHERE digest = ? AND id != ?"
        connection.execute(query, (work.digest, number))
    findings = pack_sightings(reading.sightings)
    query = "SELECT id, key, vector FROM items JOIN vectors ON item = id WHERE work = ?"
    for item, key, vector in connection.execute(query, (number,)).fetchall():
        if key == work.digest:
            connection.execute("UPDATE items SET findings = ? WHERE id = ?", (findings, item))
            return number
        if _cosine(vector, picture.vector) >= SAME_PICTURE:
            connection.execute(
                "INSERT OR IGNORE INTO verdicts SELECT NULL, ?, pair, object, verdict "
                "FROM verdicts WHERE subject = ? ORDER BY id",
                (work.digest, key),
            )
        _delete_items(connection, [item])
    query = "INSERT INTO items (work, key, findings) VALUES (?, ?, ?)"
    item = connection.execute(query, (number, work.digest, findings)).lastrowid
    connection.execute("INSERT INTO vectors VALUES (?, ?)", (item, picture.vector))
    return number


def _store_document(connection: Connection, work: ReadWork, read: ReadDocument) -> int:
    document, own = read.document, read.document.description
    connection.execute(
        "UPDATE judged_passages SET document = ? "
        "WHERE document = (SELECT digest FROM works WHERE id = ?)",
        (work.digest, work.replaces),
    )
    languages = Counter(passage.reading.language for passage in read.passages or ())
    language = max(languages, key=languages.__getitem__, default=read.language)
    if read.passages is None:
        language = value(connection, "SELECT language FROM works WHERE id = ?", work.replaces)
    words = sum(len(line.split()) for line in document.text.splitlines())
    number = _store_work(connection, work, own, language=language, words=words)
    connection.execute(
        "REPLACE INTO texts VALUES (?, ?, ?, ?)",
        (number, pack_description(own), json.dumps(document.pages), document.text),
    )
    if read.passages is not None:
        _store_passages(connection, number, document, read.passages)
    return number


def _store_passages(
    connection: Connection, work: int, document: Document, passages: Sequence[Passage]
) -> None:
    before: dict[str, list[int]] = defaultdict(list)
    query = "SELECT id, key FROM items WHERE work = ? ORDER BY start DESC"
    for item, key in connection.execute(query, (work,)):
        before[key].append(item)
    starts = [start for start, _ in document.pages]
    wording = []
    connection.executemany(
        "DELETE FROM wording WHERE rowid = ?", [(item,) for ids in before.values() for item in ids]
    )
    for passage in passages:
        key, reading = passage_key(passage.text), passage.reading
        page = bisect_right(starts, passage.start)
        row = (
            *(before[key].pop() if before.get(key) else None, work, key),
            *(pack_mentions(reading.mentions), round(reading.smell_score, 4), reading.language),
            *(passage.start, document.pages[page - 1][1] if page else None, passage.text),
        )
        item = connection.execute("REPLACE INTO items VALUES (?,?,?,?,?,?,?,?,?)", row).lastrowid
        wording.append((item, search_form(passage.text)))
    connection.executemany("INSERT INTO wording (rowid, text) VALUES (?, ?)", wording)
    _delete_items(connection, [item for unused in before.values() for item in unused])


def _items_of(connection: Connection, work: int | None) -> list[int]:
    return column(connection, "SELECT id FROM items WHERE work = ?", work) if work else []


def _delete_items(connection: Connection, ids: Sequence[int]) -> None:
    for table in ("wording", "vectors", "items"):
        connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", [(item,) for item in ids])


def _cosine(first: bytes, second: bytes) -> float:
    one, other = array("b", first), array("b", second)
    product = sum(a * b for a, b in zip(one, other, strict=True))
    return product / (math.hypot(*one) * math.hypot(*other) or 1)
