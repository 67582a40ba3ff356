import shutil
from dataclasses import replace

import pytest
from collection.looking import PICTURES, passage, picture, rows

from pomander.cli.main import main
from pomander.collection import Collection
from pomander.errors import CollectionError
from pomander.records import Names, Source
from pomander.text import TextReader
from pomander.vocabulary import builtin_vocabulary


@pytest.fixture
def judged(collection):
    river = Source("old_river", names={"en": Names(("river",))})
    collection.index(vocabulary=builtin_vocabulary().extended([river]))
    cup, kitchen = picture(collection, "coffee.jpg"), passage(collection, "kitchen")
    collection.judge_source(cup.id, "coffee", "accepted")
    collection.judge_source(cup.id, "drink", "rejected")
    collection.judge_source(kitchen.id, "old_river", "accepted")
    collection.judge_pair(picture(collection, "cat.jpg").id, kitchen.id, "accepted")
    return collection


def test_verdicts_and_own_sources_follow_to_another_model(judged, inputs, tmp_path):
    before, new = rows(judged), Collection(tmp_path / "new")
    options = ["--collection", new.folder, "--verdicts-from", judged.folder]
    model = "google/siglip2-base-patch16-224"
    assert main(["index", *map(str, inputs + options), "--model", model]) == 0
    assert (new.info().model, new.verdicts().total) == (model, 4)
    assert not new.search(source="coffee", filters=PICTURES).hits
    assert "kitchen" in new.search(source="old_river").hits[0].item.text
    assert new.labelled_pairs() == judged.labelled_pairs()
    assert rows(judged) == before


def test_a_judged_passage_keeps_its_bounds_under_a_later_reader(
    judged, inputs, tmp_path, monkeypatch
):
    passages = TextReader.passages

    def cut_short(self, *arguments, **options):
        for one in passages(self, *arguments, **options):
            yield replace(one, text=one.text[:-1], end=one.end - 1)

    monkeypatch.setattr(TextReader, "passages", cut_short)
    new = Collection(tmp_path / "new")
    new.index(inputs, verdicts_from=judged.folder)
    assert passage(new, "kitchen").verdicts == {"old_river": "accepted"}


def test_the_same_command_again_brings_back_nothing(judged, inputs, tmp_path):
    new = Collection(tmp_path / "new")
    new.index(inputs, verdicts_from=judged.folder)
    new.judge_source(picture(new, "coffee.jpg").id, "drink", None)
    new.index(inputs, verdicts_from=judged.folder)
    assert new.verdicts().total == 3
    shutil.rmtree(judged.folder)
    assert new.index(inputs, verdicts_from=judged.folder).unchanged == 6


def test_a_collection_in_use_is_left_alone(judged, library, inputs):
    with pytest.raises(CollectionError, match="starts a new collection"):
        judged.index(inputs, verdicts_from=library.folder)
    assert (judged.verdicts().total, judged.info().own_sources) == (4, ("old_river",))


def test_a_mistyped_folder_makes_no_collection(inputs, tmp_path):
    with pytest.raises(CollectionError, match=r"no collection in .*typo"):
        Collection(tmp_path / "new").index(inputs, verdicts_from=tmp_path / "typo")
    assert not (tmp_path / "new").exists()
