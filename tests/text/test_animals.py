"""Which animals are smelled. Every sentence here was written for these tests."""

import pytest


def verdicts(reader, text, language, source):
    return [m.smelled for m in reader.read(text, language).mentions if m.source == source]


@pytest.mark.parametrize(
    ("language", "text", "animal"),
    [
        ("en", "The smell of the dog is far more acute than that of man.", "dog"),
        ("en", "Fishes have a very acute sense of smell.", "fish"),
        ("en", "Horses cannot endure the stench.", "horse"),
        ("en", "Cattle refuse it on account of its smell.", "cattle"),
        ("en", "The dog smelt at his hand.", "dog"),
        ("en", "The ravens smell carrion from afar.", "bird"),
        ("de", "Der Hund hat einen sehr scharfen Geruch.", "dog"),
        ("de", "Gesicht, Gehör und Geruch des Hirsches sind vortrefflich.", "deer"),
        ("de", "Wenn es die Hunde riechen, so laufen sie davon.", "dog"),
        ("nl", "De reuk van den hond is zeer scherp.", "dog"),
        ("nl", "Hij snuffelde als een hond.", "dog"),
        ("fr", "Le cheval reconnaît son maître à l'odeur.", "horse"),
        ("it", "I gatti amano molto questo odore.", "cat"),
        ("sl", "Konji ne morejo prenašati tega smradu.", "horse"),
    ],
)
def test_an_animal_that_does_the_smelling_is_only_mentioned(text_reader, language, text, animal):
    assert verdicts(text_reader, text, language, animal) == [False]


@pytest.mark.parametrize(
    ("language", "text", "animal"),
    [
        ("en", "The dog has a very disagreeable smell.", "dog"),
        ("en", "The dog smelt horribly.", "dog"),
        ("en", "I could smell the horses.", "horse"),
        ("en", "There was a keen smell of horses.", "horse"),
        ("en", "Several pigs were kept here, causing an offensive smell.", "pig"),
        ("de", "Der Bock hat einen scharfen Geruch.", "goat"),
        ("nl", "Een scherpe stank van natte honden.", "dog"),
        ("sl", "Konji so dišali po znoju.", "horse"),
    ],
)
def test_an_animal_that_gives_off_a_smell_is_smelled(text_reader, language, text, animal):
    assert verdicts(text_reader, text, language, animal) == [True]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "It smells of hog's fennel.", {"fennel"}),
        ("en", "It smells of dog-grass and milk thistle.", {"grass", "plant"}),
        ("de", "Es riecht nach Roßminze.", {"mint"}),
        ("nl", "Het ruikt naar varkensvenkel.", {"fennel"}),
        ("fr", "Une odeur de menthe de cheval.", {"mint"}),
        ("it", "Un odore di menta cavallina.", {"mint"}),
        ("sl", "Diši kakor konjska meta.", {"mint"}),
        ("de", "Frisch riecht die Minze nach Käse.", {"mint", "cheese"}),
        ("en", "It smells of sheep, thyme and milk.", {"sheep", "thyme", "milk"}),
    ],
)
def test_a_plant_called_after_an_animal_is_not_that_animal(text_reader, language, text, expected):
    assert {m.source for m in text_reader.read(text, language).mentions} == expected
