"""Record, undo and list what the user says is right or wrong."""

from pathlib import Path
from typing import Any

from pomander.collection.database import Connection, column, value
from pomander.collection.items import load_item
from pomander.collection.links import pair
from pomander.collection.results import Item, Judgement, Link, Verdict, Verdicts
from pomander.collection.tags import retag
from pomander.errors import InputError
from pomander.vocabulary import Vocabulary

# Each verdict whose items are still in the collection, with one item for each side.
_STANDING = """
    SELECT * FROM (
        SELECT id, pair, object, verdict,
            (SELECT min(id) FROM items WHERE key = subject) AS item,
            (SELECT min(id) FROM items WHERE key = object AND pair) AS passage
        FROM verdicts
    ) WHERE item AND (passage OR NOT pair)
"""


def judge_source(
    connection: Connection, vocabulary: Vocabulary, item: int, source: str, verdict: Verdict | None
) -> Item:
    """Say that an item has a source or has not. Copies of the item follow."""
    judged = load_item(connection, vocabulary, item)
    if source not in vocabulary and source not in judged.verdicts:
        raise InputError(f"There is no source '{source}'.")
    key = _key(connection, judged)
    _record(connection, key, False, source, verdict)
    retag(connection, vocabulary, column(connection, "SELECT id FROM items WHERE key = ?", key))
    return load_item(connection, vocabulary, item)


def judge_pair(
    connection: Connection,
    vocabulary: Vocabulary,
    picture: int,
    passage: int,
    verdict: Verdict | None,
) -> Link:
    """Say that a picture and a passage smell alike or do not."""
    seen, read = (load_item(connection, vocabulary, item) for item in (picture, passage))
    if (seen.kind, read.kind) != ("image", "passage"):
        raise InputError("A pair is one picture and one passage.")
    _record(connection, _key(connection, seen), True, _key(connection, read), verdict)
    return pair(vocabulary, seen, read, verdict)


def list_verdicts(
    connection: Connection, vocabulary: Vocabulary, limit: int | None, offset: int
) -> Verdicts:
    """Newest first."""
    page = (-1 if limit is None else limit, offset)
    rows = connection.execute(f"{_STANDING} ORDER BY id DESC LIMIT ? OFFSET ?", page)
    entries = tuple(
        Judgement(
            load_item(connection, vocabulary, item),
            None if is_pair else source,
            load_item(connection, vocabulary, passage) if is_pair else None,
            verdict,
        )
        for _, is_pair, source, verdict, item, passage in rows
    )
    return Verdicts(value(connection, f"SELECT count(*) FROM ({_STANDING})"), entries)


def count_verdicts(connection: Connection, *, pairs: bool) -> int:
    """How many there are on pairs, or on sources."""
    return int(value(connection, f"SELECT count(*) FROM ({_STANDING}) WHERE pair = ?", pairs))


def labelled_pairs(connection: Connection, vocabulary: Vocabulary) -> list[dict[str, Any]]:
    """The verdicts on pairs in MUSTI's layout, oldest first."""
    records = []
    rows = connection.execute(f"{_STANDING} AND pair ORDER BY id")
    for number, _, _, verdict, *sides in rows:
        picture, passage = (load_item(connection, vocabulary, item) for item in sides)
        accepted = verdict == "accepted"
        records.append(
            {
                "id": f"verdict-{number}",
                "image": picture.location,
                "text": passage.text,
                "language": passage.language,
                "title": picture.title,
                "subtask1_label": "YES" if accepted else "NO",
                "subtask2_labels": [*pair(vocabulary, picture, passage).sources]
                if accepted
                else [],
                "labelled_by": "user",
                "document": Path(passage.location).name,
            }
        )
    return records


def _key(connection: Connection, item: Item) -> str:
    """What a verdict hangs on. A judged passage is noted, to be cut the same way ever after."""
    connection.execute(
        "INSERT OR REPLACE INTO judged_passages SELECT key, text, items.language, digest "
        "FROM items JOIN works ON works.id = work WHERE items.id = ? AND text IS NOT NULL",
        (item.id,),
    )
    return str(value(connection, "SELECT key FROM items WHERE id = ?", item.id))


def _record(
    connection: Connection, subject: str, is_pair: bool, other: str, verdict: Verdict | None
) -> None:
    if verdict not in ("accepted", "rejected", None):
        raise InputError(f"A verdict is 'accepted' or 'rejected', not '{verdict}'.")
    about = (subject, is_pair, other)
    connection.execute("DELETE FROM verdicts WHERE (subject, pair, object) = (?, ?, ?)", about)
    if verdict:
        connection.execute("INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?)", (*about, verdict))
