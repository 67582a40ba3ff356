import pytest
from collection.looking import PASSAGES, PICTURES, names, passage, picture

from pomander.collection import Filters, NotFoundError, SourceCount
from pomander.errors import InputError


def test_a_source_finds_both_kinds_with_their_evidence(library):
    seen, read = sorted(library.search(source="Coffee").hits, key=lambda hit: hit.item.kind)
    assert seen.item.location.endswith("coffee.jpg")
    assert all(one.box.x + one.box.width <= seen.item.width for one in seen.sightings)
    [mention] = read.mentions
    assert read.item.text[mention.start : mention.end] == mention.words == "coffee"


def test_a_source_includes_its_kinds_but_not_its_group(library):
    assert names(library.search(source="flower")) == ["garten.txt"]
    assert not library.search(source="tulip").hits


@pytest.mark.parametrize("word", ["Pferd", "chevaux", "horse"])
def test_a_word_in_any_language_means_its_source(library, word):
    results = library.search(word)
    assert (results.sources, names(results)) == (("horse",), ["écurie_1820.txt"])


def test_mere_mentions_are_kept_apart_and_marked(library):
    smelled, mentioned = library.search(source="horse", filters=Filters(mentions=True)).hits
    assert (smelled.likely, mentioned.likely) == (True, False)
    only_named = library.search(source="horse", filters=Filters(language="en"))
    assert (only_named.total, only_named.mentioned) == (0, 1)
    assert mentioned.to_json()["evidence"][0]["smelled"] is False


def test_when_did_tobacco_begin_to_stink(library):
    assert names(library.search("tobacco", sort="year")) == ["tavern_1650.txt", "pamphlet_1780.txt"]
    foul = library.search("tobacco", filters=Filters(tone="foul"), sort="year")
    assert names(foul) == ["pamphlet_1780.txt"]


def test_filters_count_the_undated(library):
    results = library.search(filters=Filters(first_year=1700, last_year=1820), sort="year")
    assert (names(results), results.undated) == (["pamphlet_1780.txt", "écurie_1820.txt"], 2)
    assert names(library.search(filters=Filters(language="de"))) == ["garten.txt"]
    assert sorted(names(library.search(sort="year"))[-2:]) == ["cat.jpg", "garten.txt"]


@pytest.mark.parametrize("query", [None, "tobacco", "of the"])
@pytest.mark.parametrize("sort", ["score", "year"])
def test_pages_add_up_to_the_list(library, query, sort):
    filters = PASSAGES if query == "of the" else Filters()
    whole = library.search(query, filters=filters, sort=sort, limit=None)
    pages = [
        library.search(query, filters=filters, sort=sort, limit=2, offset=start)
        for start in range(0, whole.total + 2, 2)
    ]
    assert whole.total >= 2
    assert [hit for page in pages for hit in page.hits] == list(whole.hits)
    assert list(library.hits(query, filters=filters, sort=sort)) == list(whole.hits)
    assert {page.total for page in pages} == {len(whole.hits)}


def test_free_text_finds_pictures_by_likeness_and_passages_by_words(library):
    assert names(library.search("a tabby with green eyes", filters=PICTURES)) == ["cat.jpg"]
    [hit] = library.search("KITCHEN houſe", filters=PASSAGES).hits
    assert [hit.item.text[start:end] for start, end in hit.words] == ["kitchen", "house"]


@pytest.mark.parametrize("query", ["a steam locomotive", "xqzvk", '"AND* (NEAR', "🚂", "civet"])
def test_what_is_lacking_is_said(library, query):
    results = library.search(query)
    assert (results.hits, results.total) == ((), 0)
    assert results.message


def test_a_passage_finds_its_pictures(library):
    text = "The whole house was filled with the fragrant smell of fresh coffee."
    assert names(library.search(passage=text)) == ["coffee.jpg"]
    assert names(library.search(text, filters=PICTURES)) == ["coffee.jpg"]
    assert "No smell source" in library.search(passage="It was late in the day.").message


def test_a_picture_finds_its_passages_and_its_like(library, master, coffee):
    [hit] = library.search(image=coffee, filters=PASSAGES).hits
    assert hit.mentions[0].source == "coffee"
    assert names(library.search(image=master / "mirrored.jpg", filters=PICTURES)) == ["cat.jpg"]
    cup = picture(library, "coffee.jpg")
    assert [found.item for found in library.search(like=cup.id).hits] == [hit.item]
    assert names(library.search(like=hit.item.id)) == ["coffee.jpg"]


def test_pictures_added_later_are_found_by_likeness(collection, shelf):
    cat = picture(collection, "cat.jpg")
    assert not collection.search(like=cat.id, filters=PICTURES).hits
    collection.index(shelf / "mirrored.jpg")
    assert names(collection.search(like=cat.id, filters=PICTURES)) == ["mirrored.jpg"]
    collection.index(forget=[shelf / "mirrored.jpg"])
    assert not collection.search(like=cat.id, filters=PICTURES).hits


def test_bad_questions_are_named(library):
    with pytest.raises(InputError, match="Did you mean 'tobacco'"):
        library.search(source="tobaco")
    with pytest.raises(InputError, match="one thing"):
        library.search("rose", source="rose")
    with pytest.raises(NotFoundError):
        library.item(2**70)
    with pytest.raises(NotFoundError):
        library.picture_file(passage(library, "Rosen").id)


def test_counts_agree_with_searches(library):
    counts = library.source_counts()
    assert counts["coffee"] == SourceCount(1, 1)
    for source, count in counts.items():
        found = library.search(source=source, filters=Filters(min_score=0.5))
        assert found.total == count.images + count.passages
    related = [source for source, _ in library.related("horse")]
    assert "dung" in related
    assert "animal" not in related


def test_the_timeline_sets_passages_against_words(library):
    timeline = library.timeline("tobacco")
    decades = {decade.year: decade for decade in timeline.decades}
    assert list(decades) == list(range(1650, max(decades) + 1, 10))
    assert (decades[1780].passages, decades[1780].foul, decades[1780].words) == (1, 1, 12)
    assert (timeline.undated.passages, timeline.undated.words) == (0, 11)
    [row] = [
        row for row in library.decades() if (row["source"], row["decade"]) == ("tobacco", 1780)
    ]
    assert row["passages_per_million_words"] == pytest.approx(1e6 / 12)
