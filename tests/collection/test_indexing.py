import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from collection.looking import PICTURES, names, passage, picture, rows
from PIL import Image

from pomander.collection import Collection, Filters, IndexReport
from pomander.errors import CollectionError, InputError
from pomander.records import DEFAULT_MODEL, Names, Source, Years
from pomander.vocabulary import builtin_vocabulary

SAUCER = Source(
    "saucer", "vessel", names={"en": Names(("saucer", "kitchen"))}, prompts=("a cup on a saucer",)
)


def test_files_and_their_catalogue_rows_are_one_item(library):
    info = library.info()
    assert (info.images, info.documents, info.undated_images, info.skipped) == (2, 4, 1, ())
    cup = picture(library, "coffee.jpg")
    assert (cup.title, cup.creator) == ("=A cup", "Unknown painter")
    assert cup.extra["Inventory"] == "SK-1"
    assert cup.years.first <= 1900 <= cup.years.last


def test_a_passage_keeps_its_place_in_its_book(library, master):
    found = passage(library, "smell of coffee")
    book = (master / "books/tavern_1650.txt").read_bytes().decode()
    assert book[found.start : found.end] == found.text
    assert (found.title, found.creator, found.page) == ("Tavern Tales", "A Traveller", "2")
    assert found.years == Years(1651, 1651, "catalogue")
    assert passage(library, "stench").years == Years(1780, 1780, "file name")


def test_nothing_changed_means_nothing_done(collection, inputs, encoded):
    before = rows(collection)
    assert Collection(collection.folder).index(inputs) == IndexReport(unchanged=6)
    assert (encoded, rows(collection)) == ([], before)


def test_renamed_touched_and_copied_files_are_not_encoded(collection, shelf, inputs, encoded):
    cat, stench = picture(collection, "cat.jpg"), passage(collection, "stench")
    (shelf / "pictures/cat.jpg").rename(shelf / "pictures/tabby.jpg")
    (shelf / "books/pamphlet_1780.txt").rename(shelf / "books/pamphlet_1790.txt")
    shutil.copy(shelf / "pictures/coffee.jpg", shelf / "pictures/copy.jpg")
    os.utime(shelf / "pictures/coffee.jpg", (1, 1))
    report = Collection(collection.folder).index(inputs[:2])
    assert (report.renamed, report.added, report.removed, encoded) == (2, 1, 0, [])
    assert picture(collection, "tabby.jpg").id == cat.id
    assert collection.item(stench.id).years.first == 1790
    assert len(rows(collection)["encodings"]) == 2


def test_a_moved_folder_is_followed(collection, shelf, encoded):
    moved = (shelf / "pictures").rename(shelf / "paintings")
    assert Collection(collection.folder).index(moved) == IndexReport(renamed=2)
    assert (collection.summary().images, encoded) == (2, [])


def test_changed_files_are_read_again_and_deleted_ones_leave(collection, shelf, inputs, encoded):
    shutil.copy(shelf / "mirrored.jpg", shelf / "pictures/coffee.jpg")
    (shelf / "books/garten.txt").write_text("Im ganzen Zimmer roch es nach Knoblauch.", "utf-8")
    (shelf / "books/pamphlet_1780.txt").unlink()
    report = Collection(collection.folder).index(inputs)
    assert (report.changed, report.removed, encoded) == (2, 1, ["coffee.jpg"])
    assert not collection.search(source="coffee", filters=PICTURES).hits
    assert not collection.search(source="rose").hits
    assert not collection.search("stench", filters=Filters(kind="passage")).hits
    fresh = Collection(shelf.parent / "fresh")
    fresh.index(inputs)
    derived = ("encodings", "tallies", "companions")
    assert rows(collection, *derived) == rows(fresh, *derived)


def test_a_catalogue_may_come_later_and_need_not_come_again(shelf, inputs, tmp_path):
    collection = Collection(tmp_path / "c")
    collection.index(inputs[:2])
    assert collection.index(inputs[2]).described == 3
    collection.index(inputs[:2])
    assert (collection.summary().images, picture(collection, "cat.jpg").title) == (2, "A cat")
    inputs[2].write_text("file,title,year\ncoffee.jpg,Espresso,1950\nlost.jpg,Lost,1600\n")
    report = collection.index(inputs[2])
    assert [skip.failed for skip in report.skipped] == [True]
    assert picture(collection, "cat.jpg").title is None
    assert names(collection.search(filters=Filters(first_year=1950))) == ["coffee.jpg"]


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_an_unreachable_folder_deletes_nothing(collection, shelf, inputs, mount_point_stays):
    (shelf / "pictures").rename(shelf.parent / "away")
    if mount_point_stays:
        (shelf / "pictures").mkdir()
    report = collection.index(inputs)
    assert (report.removed, collection.summary().images) == (0, 2)
    assert any(skip.location.endswith("pictures") for skip in collection.info().skipped)
    assert picture(collection, "cat.jpg").title == "A cat"
    assert collection.index(forget=[shelf / "pictures"]).removed == 2


def test_other_inputs_are_left_alone(collection, inputs):
    assert collection.index(inputs[1]) == IndexReport(unchanged=4)
    assert collection.summary().images == 2


def test_bad_files_are_reported_until_they_are_mended(collection, shelf, inputs):
    for name in ("broken.jpg", "broken too.jpg", "cat.jpg"):
        (shelf / "pictures" / name).write_bytes((shelf / "mirrored.jpg").read_bytes()[:3000])
    (shelf / "books/old.txt").write_bytes("Il y avait là une odeur de café.".encode("cp1252"))
    collection.index(inputs)
    reasons = {os.path.split(s.location)[1]: s.reason for s in collection.info().skipped}
    assert sorted(reasons) == ["broken too.jpg", "broken.jpg", "cat.jpg", "old.txt"]
    assert "--encoding" in reasons["old.txt"]
    assert picture(collection, "cat.jpg").sightings
    collection.index(inputs[1], encoding="cp1252")
    collection.index(inputs[1])
    assert len(collection.info().skipped) == 3
    assert "là" in passage(collection, "odeur de café").text
    assert "erfüllt" in passage(collection, "Rosen").text


def test_a_new_source_needs_no_encoding_and_is_remembered(collection, shelf, inputs, encoded):
    cup = picture(collection, "coffee.jpg")
    shutil.rmtree(shelf)
    report = Collection(collection.folder).index(vocabulary=builtin_vocabulary().extended([SAUCER]))
    assert (report.reread, encoded) == (6, [])
    later = Collection(collection.folder)
    assert later.vocabulary["saucer"] == SAUCER
    assert later.index().reread == 0
    found = later.search(source="saucer", filters=Filters(mentions=True, min_score=0))
    assert {hit.item.kind for hit in found.hits} == {"image", "passage"}
    assert cup.id in [hit.item.id for hit in found.hits]
    assert later.index(forget_vocabulary=True).reread == 6
    assert "saucer" not in later.vocabulary


def test_the_collection_may_lie_in_the_folder_it_indexes(shelf):
    collection = Collection(shelf / "pictures/collection")
    collection.index(shelf / "pictures")
    Image.new("RGB", (9, 9)).save(collection.folder / "note.png")
    assert collection.index(shelf / "pictures") == IndexReport(unchanged=2)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_file_names(shelf, tmp_path):
    odd = ['it\'s "100%" #1?.jpg', "line\nbreak.JPG", os.fsdecode(b"caf\xe9.jpg"), "-猫.jpg"]
    for name in odd:
        shutil.copy(shelf / "pictures/cat.jpg", shelf / "pictures" / name)
    shutil.copy(shelf / "books/garten.txt", shelf / "pictures" / os.fsdecode(b"g\xe4rten.txt"))
    collection = Collection(tmp_path / os.fsdecode(b"\xff"))
    assert collection.index(shelf / "pictures") == IndexReport(added=7)
    assert collection.index(shelf / "pictures") == IndexReport(unchanged=7)
    hits = collection.search(source="cat").hits
    assert {collection.picture_file(hit.item.id).name for hit in hits} == {*odd, "cat.jpg"}
    for ending in ("csv", "xlsx", "jsonl", "json", "ttl"):
        assert collection.export(tmp_path / f"out.{ending}") == 7


def test_a_missing_input_makes_no_collection(tmp_path):
    with pytest.raises(InputError, match="no such"):
        Collection(tmp_path / "c").index(tmp_path / "missing")
    with pytest.raises(CollectionError, match="no collection"):
        Collection(tmp_path / "c").info()
    assert not (tmp_path / "c").exists()


def change(collection, statement):
    with (
        closing(sqlite3.connect(collection.folder / "collection.sqlite")) as connection,
        connection,
    ):
        connection.execute(statement)


def test_a_newer_format_is_refused(collection, inputs):
    change(collection, "PRAGMA user_version = 2")
    for use in (collection.info, collection.search, lambda: collection.index(inputs)):
        with pytest.raises(CollectionError, match="Upgrade"):
            use()


def test_vectors_of_two_models_never_mix(collection, inputs, cat):
    change(collection, """UPDATE settings SET value = '"other"' WHERE name = 'model_identity'""")
    for use in (lambda: collection.index(inputs), lambda: collection.search(image=cat)):
        with pytest.raises(CollectionError, match="cannot be mixed"):
            use()
    assert names(collection.search(source="cat")) == ["cat.jpg"]


def test_a_collection_keeps_the_model_that_it_began_with(tmp_path, cat, coffee):
    collection = Collection(tmp_path)
    collection.index(cat, model="google/siglip2-base-patch16-384")
    Collection(tmp_path).index(coffee)
    assert "384" in collection.info().model_identity
    for path in (cat, coffee):
        [hit] = Collection(tmp_path).search(image=path).hits
        assert (hit.item.location, hit.score) == (str(path), pytest.approx(1, abs=1e-3))
    with pytest.raises(CollectionError, match="cannot be mixed"):
        collection.index(coffee, model=DEFAULT_MODEL)


def test_encodings_that_a_killed_run_left_are_not_read_by_another_model(collection, inputs):
    change(collection, "DELETE FROM vectors")
    with pytest.raises(CollectionError, match="cannot be mixed"):
        collection.index(inputs, model="google/siglip2-base-patch16-384")


def test_a_damaged_file_is_named(collection):
    (collection.folder / "collection.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(CollectionError, match="damaged"):
        collection.search()


def test_detail_encodes_a_picture_once_more_and_is_never_undone(collection, shelf, inputs, encoded):
    copy = shutil.copy(shelf / "pictures/cat.jpg", shelf / "copy.jpg")
    collection.index(copy)
    before = picture(collection, "cat.jpg")
    collection.judge_source(before.id, "dog", "accepted")
    judged = picture(collection, "cat.jpg")

    with pytest.raises(InputError, match="name the inputs"):
        collection.index(detail=True)
    assert collection.index(inputs, detail=True) == IndexReport(unchanged=4, reread=3)
    assert sorted(encoded) == ["cat.jpg", "coffee.jpg"]
    after = picture(collection, "cat.jpg")
    assert after.id == before.id
    assert "dog" in {seen.source for seen in after.sightings}
    assert judged.sightings != after.sightings == picture(collection, "copy.jpg").sightings

    for detail in (True, False):
        assert collection.index(inputs, detail=detail) == IndexReport(unchanged=6)
    assert len(encoded) == 2
    assert picture(collection, "cat.jpg") == after
