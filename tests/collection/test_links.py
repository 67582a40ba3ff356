import pytest
from collection.looking import passage, picture

from pomander.collection import Filters, NotFoundError


def test_a_wall_label_quotes_and_credits(library, master):
    [link] = library.link()
    label = link.to_row()
    assert label["image"].endswith("coffee.jpg")
    assert label["text"] in (master / "books/tavern_1650.txt").read_bytes().decode()
    credit = [label[key] for key in ("sources", "author", "title", "year", "page")]
    assert credit == ["coffee", "A Traveller", "Tavern Tales", "1651", "2"]
    assert list(library.link(reverse=True)) == [link]


def test_pictures_and_passages_can_be_chosen(library, master):
    cup = picture(library, "coffee.jpg")
    for chosen in ("coffee.jpg", cup.location, cup.id, master / "pictures"):
        assert [link.picture for link in library.link([chosen])] == [cup]
    assert not list(library.link(["cat.jpg"]))
    assert not list(library.link(filters=Filters(language="de")))
    assert not list(library.link(filters=Filters(last_year=1600)))
    with pytest.raises(NotFoundError):
        list(library.link(["offee.jpg"]))


def test_a_length_is_met_by_whole_sentences_or_not_at_all(collection, shelf):
    short = "The coffee smelled sweet."
    text = (
        f"The scent of the roses and violets in the garden was sweet. {short} It smelled so good."
    )
    (shelf / "short.txt").write_text(text)
    collection.index(shelf / "short.txt")
    [link] = collection.link(max_length=len(short))
    quoted, [mention] = link.passage, link.mentions
    assert quoted.text == short == text[quoted.start : quoted.end]
    assert quoted.text[mention.start : mention.end] == "coffee"
    assert not list(collection.link(max_length=len(short) - 1))


def test_a_specific_source_beats_a_general_one(collection):
    cat = picture(collection, "cat.jpg")
    lemon, fruit = passage(collection, "Rosen"), passage(collection, "stench")
    for item, source in ((cat, "lemon"), (fruit, "fruit"), (lemon, "lemon")):
        collection.judge_source(item.id, source, "accepted")
    links = list(collection.link([cat.id]))
    assert [(link.passage.id, *link.sources) for link in links] == [
        (lemon.id, "lemon"),
        (fruit.id, "fruit"),
    ]


def test_a_rose_is_not_offered_for_a_tulip(collection):
    cat = picture(collection, "cat.jpg")
    collection.judge_source(cat.id, "tulip", "accepted")
    assert not collection.partners(cat.id)
    assert not collection.search(like=cat.id).hits
