"""The reader with the built-in names, and with a user's own."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from text.smelling import smelled

from pomander.records import LANGUAGES, Names, Source
from pomander.text import TextReader
from pomander.vocabulary import builtin_vocabulary

SMELLS_OF = {
    "en": "It smelled of {}.",
    "de": "Es roch nach {}.",
    "fr": "Une odeur de {}.",
    "it": "Un odore di {}.",
    "sl": "Dišalo je po {}.",
    "nl": "Het stonk naar {}.",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_is_read_as_its_source(text_reader, language):
    missed = []
    for source in builtin_vocabulary():
        reading = text_reader.read(SMELLS_OF[language].format(source.label(language)), language)
        if source.id not in {mention.source for mention in reading.mentions}:
            missed.append(source.label(language))
    assert not missed


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Pferd", ("horse",)),
        ("chevaux", ("horse",)),
        ("KONJI", ("horse",)),
        ("Roſen", ("rose",)),
        ("roses", ("rose",)),
        ("lilies of the valley", ("lily_of_the_valley",)),
        ("fleurs d'oranger", ("orange_blossom",)),
        ("a man on a horse", ()),
        ("", ()),
    ],
)
def test_looks_up_a_whole_query_in_any_language(text_reader, query, expected):
    assert text_reader.look_up(query) == expected


def test_looks_up_in_one_language(text_reader):
    assert text_reader.look_up("Pferd", "fr") == ()


def test_a_users_source_is_inflected_respelled_and_compounded(text_reader):
    names = {"en": Names(("quillberry",)), "de": Names(("Zwirbelnuss",))}
    reader = TextReader(builtin_vocabulary().extended([Source("quill", names=names)]))
    for text in ("It smelled of quillberries.", "Ein ſtarcker Zwirbelnuß-Geruch war da."):
        assert [(m.source, m.smelled) for m in reader.read(text).mentions] == [("quill", True)]
    assert reader.look_up("quillberries") == ("quill",)
    assert reader.identity != text_reader.identity


def test_a_word_keeps_its_meaning_outside_a_users_phrase():
    names = {"en": Names(("rose-scented quill",)), "de": Names(("Zwirbel mit Nelkengeruch",))}
    reader = TextReader(builtin_vocabulary().extended([Source("quill", names=names)]))
    assert smelled(reader, "A rose-scented quill.", "en") == {"quill"}
    assert "rose" in smelled(reader, "A rose-scented letter.", "en")
    assert "carnation" in smelled(reader, "Ein starker Nelkengeruch.", "de")


def test_identity_is_the_same_for_the_same_names(text_reader):
    assert TextReader(builtin_vocabulary()).identity == text_reader.identity


def test_threads_may_share_a_reader(text_reader):
    texts = [SMELLS_OF["de"].format(source.label("de")) for source in builtin_vocabulary()]
    fresh = TextReader(builtin_vocabulary())
    with ThreadPoolExecutor(4) as pool:
        readings = list(pool.map(lambda text: fresh.read(text, "de"), texts))
    assert readings == [text_reader.read(text, "de") for text in texts]
