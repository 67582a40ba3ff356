from concurrent.futures import ThreadPoolExecutor

import pytest

import pomander
from pomander import InputError, Matcher, Pair
from pomander.errors import UnsupportedLanguageError

COFFEE = "The whole room smelt of fresh coffee."


@pytest.fixture(scope="module")
def make(image_reader, text_reader):
    return lambda **options: Matcher(image_reader=image_reader, text_reader=text_reader, **options)


def test_a_yes_names_the_source_the_words_and_the_box(make, coffee):
    match = make().match(COFFEE, coffee)
    assert (match.label, match.sources) == ("YES", ("coffee",))
    [evidence] = match.to_json()["evidence"]
    assert COFFEE[evidence["start"] : evidence["end"]] == evidence["words"] == "coffee"
    x, y, width, height = evidence["box"]
    assert 0 <= x < x + width <= match.picture.width
    assert 0 <= y < y + height <= match.picture.height


def test_a_no_names_no_source(make, cat):
    match = make().match(COFFEE, cat)
    assert (match.label, match.sources) == ("NO", ())
    assert match.score < 0.2


@pytest.mark.parametrize("text", ["We bought coffee on Monday.", "The coffee had no smell at all."])
def test_what_is_only_mentioned_or_odourless_is_no_match(make, coffee, text):
    assert make().match(text, coffee).label == "NO"


def test_the_threshold_applies_to_the_score_as_shown(make, coffee):
    score = make().match(COFFEE, coffee).score
    assert make(threshold=score).match(COFFEE, coffee).label == "YES"
    assert make(threshold=min(score + 0.0001, 1)).match(COFFEE, coffee).label == "NO"


@pytest.mark.parametrize("threshold", [470, -0.1, float("nan")])
def test_a_threshold_off_the_scale_is_refused(make, threshold):
    with pytest.raises(InputError, match="off the scale"):
        make(threshold=threshold)


@pytest.mark.parametrize("title", ["Rosa Bonheur's studio", "Roses", "薔薇", "Натюрморт", "\0"])
def test_a_title_never_gives_a_yes_alone_nor_fails(make, cat, title):
    assert make().match("The garden smelt sweetly of roses.", cat, title=title).label == "NO"


def test_a_title_in_another_language_strengthens_what_is_seen(make, coffee):
    def seen(matcher, title):
        sightings = matcher.match(COFFEE, coffee, title=title).picture.sightings
        return next(one.score for one in sightings if one.source == "coffee")

    assert seen(make(), "Stillleben mit Kaffee") > seen(make(), None)
    assert seen(make(title=False), "Stillleben mit Kaffee") == seen(make(), None)


def test_an_unsupported_language_is_an_error_and_not_a_no(make, coffee):
    with pytest.raises(UnsupportedLanguageError):
        make().match("La casa olía a café.", coffee, language="es")


def test_failures_keep_their_places_among_the_answers(make, coffee, cat, tmp_path):
    (tmp_path / "empty.jpg").touch()
    images = [tmp_path / "gone.jpg", coffee, tmp_path / "empty.jpg", cat, coffee, ""]
    answers = make().match_all([*(Pair(COFFEE, image) for image in images), Pair(" ", coffee)])
    labels = [None if isinstance(one, InputError) else one.label for one in answers]
    assert labels == [None, "YES", None, "NO", "YES", None, None]
    assert "gone.jpg" in str(answers[0])
    assert "empty.jpg" in str(answers[2])


def test_threads_can_share_a_matcher(make, coffee, cat):
    matcher = make()
    with ThreadPoolExecutor(4) as pool:
        labels = pool.map(lambda image: matcher.match(COFFEE, image).label, [coffee, cat] * 4)
    assert list(labels) == ["YES", "NO"] * 4


@pytest.mark.parametrize("package", [pomander, pomander.matching])
def test_every_public_name_can_be_imported(package):
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
