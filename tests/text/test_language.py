import pytest

from pomander.errors import UnsupportedLanguageError


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "stinking fish"),
        ("en", "And the ayre thereof was verie vnsauerie, so that none could abide it."),
        ("en", "The Rosa gallica and the Lilium candidum are both in flower."),
        ("de", "Rosen duften"),
        ("de", "Die Wurtzel iſt ſcharff/ vnd reucht gar ſtarck."),
        ("fr", "Nature morte aux huîtres"),
        ("fr", "Ceste herbe auoit vne odeur fort mauuaise."),
        ("it", "Natura morta con fiori"),
        ("it", "Et haueua ne la mano vno vaso pieno di odori pretiosi."),
        ("sl", "Tihožitje s cvetjem"),
        ("sl", "Roshe lepo diſhijo, kadar ſonze ſije."),
        ("nl", "Stilleven met bloemen"),
        ("nl", "Ende het huys wert vervult van den reuck der salve."),
    ],
)
def test_detects_short_and_old_texts(text_reader, language, text):
    assert text_reader.detect_language(text) == language


@pytest.mark.parametrize(
    ("named", "text"),
    [
        ("Spanish", "El jardín olía a rosas y jazmines."),
        ("Spanish", "La casa huele a tabaco."),
        ("Portuguese", "O quarto cheirava a rosas e não havia ninguém."),
        ("Latin", "Odor rosarum in horto erat."),
        ("Swedish", "Rummet luktade av rosor och tobak."),
        ("Polish", "W pokoju pachniało różami."),
        ("Croatian", "Soba je mirisala na ruže i duhan."),
        ("Latin alphabet", "Комната пахла розами."),
        ("Latin alphabet", "Το δωμάτιο μύριζε τριαντάφυλλα."),
        ("Latin alphabet", "房间里有玫瑰的香味"),
    ],
)
def test_an_unsupported_language_is_named(text_reader, named, text):
    with pytest.raises(UnsupportedLanguageError, match=named):
        text_reader.read(text)


def test_a_document_is_refused_before_it_is_iterated(text_reader):
    with pytest.raises(UnsupportedLanguageError):
        text_reader.passages("La casa huele a tabaco y a flores. " * 1000)


def test_an_unknown_code_is_refused(text_reader):
    with pytest.raises(UnsupportedLanguageError, match="'es'"):
        text_reader.read("roses", "es")


def test_a_given_language_overrules_detection(text_reader):
    assert text_reader.read("La casa huele a tabaco.", "it").language == "it"


def test_a_book_is_judged_by_all_of_it_and_not_by_its_front_matter(text_reader):
    front = "This text was scanned by the library and is in the public domain. " * 100
    book = "Der Alte ging langsam über den Hof und sah nach den Pferden. " * 2000
    assert text_reader.detect_language(front + book) == "de"
