import json
import shutil
from dataclasses import replace

import pytest
from collection.looking import PICTURES, names, passage, picture, rows
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pomander.collection import Filters, SourceCount
from pomander.errors import InputError
from pomander.formats.pairs import read_pairs
from pomander.records import Names, Source
from pomander.text import TextReader
from pomander.vocabulary import builtin_vocabulary


def exported(collection, item):
    path = collection.folder.parent / "all.jsonl"
    collection.export(path)
    lines = map(json.loads, path.read_text("utf-8").splitlines())
    return next(line for line in lines if line["id"] == item.id)


def test_a_rejected_source_is_gone_everywhere(collection):
    cup = picture(collection, "coffee.jpg")
    collection.judge_source(cup.id, "coffee", "rejected")
    assert not collection.search(source="coffee", filters=PICTURES).hits
    assert collection.source_counts()["coffee"] == SourceCount(0, 1)
    assert not list(collection.link())
    line = exported(collection, cup)
    assert line["verdicts"] == {"coffee": "rejected"}
    assert not [found for found in line["evidence"] if "coffee" in found["source"]]


def test_an_added_source_is_found_and_marked_as_the_users(collection):
    cat = picture(collection, "cat.jpg")
    collection.judge_source(cat.id, "rose", "accepted")
    first = collection.search(source="flower").hits[0]
    assert (first.item.id, first.score) == (cat.id, 1)
    assert collection.partners(cat.id)[0].sources == ("rose",)
    by = {found["source"]: found["by"] for found in exported(collection, cat)["evidence"]}
    assert (by["rose"], by["cat"]) == ("user", "model")


def test_of_two_verdicts_that_clash_the_later_holds(collection):
    roses = passage(collection, "Rosen")
    collection.judge_source(roses.id, "rose", "accepted")
    collection.judge_source(roses.id, "flower", "rejected")
    assert not collection.search(source="flower").hits
    collection.judge_source(roses.id, "rose", "accepted")
    assert collection.search(source="flower").hits[0].mentions[0].words == "Rosen"


def test_a_mention_can_be_raised_to_a_smell(collection):
    gate = passage(collection, "by the gate")
    collection.judge_source(gate.id, "horse", "accepted")
    assert collection.search(source="horse").hits[0].item.id == gate.id


def test_pairs_override_the_model_and_feed_training(collection, tmp_path):
    cup, cat = picture(collection, "coffee.jpg"), picture(collection, "cat.jpg")
    kitchen, roses = passage(collection, "kitchen"), passage(collection, "Rosen")
    with pytest.raises(InputError, match="No pair"):
        collection.export(tmp_path / "pairs.json", format="pairs")
    with pytest.raises(InputError, match="one picture and one passage"):
        collection.judge_pair(cup.id, cat.id, "accepted")
    collection.judge_pair(cup.id, kitchen.id, "rejected")
    collection.judge_pair(cat.id, roses.id, "accepted")
    for reverse in (False, True):
        [link] = collection.link(reverse=reverse)
        assert (link.picture.id, link.passage.id, link.verdict) == (cat.id, roses.id, "accepted")
    assert not collection.search(like=cup.id).hits
    assert names(collection.search(like=roses.id)) == ["cat.jpg"]
    assert [link.verdict for link in collection.partners(cup.id, rejected=True)] == ["rejected"]
    assert [entry.item.id for entry in collection.verdicts().entries] == [cat.id, cup.id]
    collection.export(tmp_path / "pairs.json", format="pairs")
    records = read_pairs(tmp_path / "pairs.json").records
    assert [(one["image"], one["text"], one["subtask1_label"]) for one in records] == [
        (cup.location, kitchen.text, "NO"),
        (cat.location, roses.text, "YES"),
    ]


def test_verdicts_outlive_renames_edits_deletion_and_vocabularies(collection, shelf, inputs):
    cup, kitchen = picture(collection, "coffee.jpg"), passage(collection, "kitchen")
    collection.judge_source(cup.id, "coffee", "rejected")
    collection.judge_source(kitchen.id, "bread", "accepted")
    collection.judge_pair(cup.id, kitchen.id, "accepted")
    away = shutil.move(shelf / "pictures/coffee.jpg", shelf / "away.jpg")
    collection.index(inputs[:2])
    assert collection.verdicts().total == 1
    renamed = shutil.move(away, shelf / "pictures/cup.jpg")
    book = shelf / "books/tavern_1650.txt"
    book.write_bytes(b"This preface was added by the editor.\n\n" + book.read_bytes())
    river = Source("old_river", names={"en": Names(("river",))})
    collection.index(inputs[:2], vocabulary=builtin_vocabulary().extended([river]))
    Image.open(renamed).save(renamed, quality=90)
    collection.index(inputs[:2])
    assert collection.verdicts().total == 3
    assert not collection.search(source="coffee", filters=PICTURES).hits
    assert [hit.item.id for hit in collection.search(source="bread").hits] == [kitchen.id]


def test_a_judged_passage_keeps_its_bounds(collection, inputs, monkeypatch):
    kitchen = passage(collection, "kitchen")
    collection.judge_source(kitchen.id, "coffee", "rejected")
    passages = TextReader.passages

    def whole_books(self, text, language=None, mentions=False):
        for first in list(passages(self, text, language, mentions))[:1]:
            yield replace(
                first, text=text, start=0, end=len(text), reading=self.read(text, language)
            )

    monkeypatch.setattr(TextReader, "passages", whole_books)
    collection.index(inputs, language="en")
    assert collection.item(kitchen.id).verdicts == {"coffee": "rejected"}
    assert not collection.search(source="coffee", filters=Filters(kind="passage")).hits
    assert "tavern_1650.txt" in names(collection.search(source="tobacco"))


SOURCES = st.sampled_from(["coffee", "coffee_cup", "drink", "rose", "flower", "cat", "tobacco"])


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 7), SOURCES, st.sampled_from(["accepted", "rejected"]))))
def test_any_verdicts_keep_counts_true_and_can_be_undone(collection, verdicts):
    before = rows(collection)
    for item, source, verdict in verdicts:
        collection.judge_source(item, source, verdict)
        found = [hit.item.id for hit in collection.hits(source=source)]
        assert (item in found) == (verdict == "accepted")
    for source, count in collection.source_counts().items():
        found = collection.search(source=source, filters=Filters(min_score=0.5001), limit=None)
        assert len(found.hits) == count.images + count.passages
    for item, source, _ in verdicts:
        collection.judge_source(item, source, None)
    assert rows(collection) == before
