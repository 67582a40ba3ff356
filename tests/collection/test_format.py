import sqlite3
from contextlib import closing
from pathlib import Path

from collection.looking import PASSAGES, names

from pomander.collection import Collection, Filters


def test_a_collection_in_format_1_opens_and_is_brought_up_to_date(tmp_path):
    with closing(sqlite3.connect(tmp_path / "collection.sqlite")) as connection:
        connection.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
        connection.executescript("UPDATE works SET read_by = 'an earlier release'")
    collection = Collection(tmp_path)
    for reread in (2, 0):
        [link] = collection.link()
        assert (link.picture.title, link.picture.extra) == ("A cup", {"Inventory": "SK-1"})
        assert (link.sources, link.passage.years.first) == (("coffee",), 1651)
        assert collection.search(source="milk").hits[0].item.verdicts == {"milk": "accepted"}
        assert collection.search(source="clothing", filters=Filters(mentions=True)).total == 1
        assert names(collection.search("from the kitchen", filters=PASSAGES)) == ["inn_1651.txt"]
        assert [pair["subtask1_label"] for pair in collection.labelled_pairs()] == ["NO"]
        assert collection.index().reread == reread
