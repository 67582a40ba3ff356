from hypothesis import given
from hypothesis import strategies as st

from pomander.records import LANGUAGES
from pomander.text.sentences import LONGEST_SENTENCE, sentence_spans
from pomander.text.spelling import search_form

BOOK = (
    "Mr. Hale came home at six. His horse was tired.\r\n\r\n"
    "The hall smelled of to-\r\nbacco. Nobody spoke. He picked a rose. It smelt sweet."
)

PIECES = [
    *("smell of", "roch nach", "odeur de", "puzza", "diši po", "stinkt", "no", "nicht", "sent"),
    *("roses", "Ro- ſen", "tabaksrook", "cafe\u0301", "İ", "ﬁsh", "fleur d'oranger", "ſuͤß", "rook"),
    *(" ", " ", " ", ". ", ", ", "\r\n", "\n\n", "-", "\xad", "\0", "😀", "ß", "\u0364", "½", "Er"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map(" ".join)


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_a_book_is_cut_into_its_smell_sentences(text_reader):
    found = [passage.text for passage in text_reader.passages(BOOK)]
    assert found == ["The hall smelled of to-\r\nbacco.", "He picked a rose. It smelt sweet."]


def test_mere_mentions_come_only_when_asked_for(text_reader):
    first, *others = text_reader.passages(BOOK, mentions=True)
    assert first.text == "His horse was tired."
    assert [(m.source, m.smelled) for m in first.reading.mentions] == [("horse", False)]
    assert others == list(text_reader.passages(BOOK))


def test_sentences_end_at_stops_and_blank_lines_but_not_abbreviations():
    text = 'Dr. J. Snow came. "Who is it?" she asked. It was\nlate\n\nChapter two'
    assert sentences(text) == [
        "Dr. J. Snow came.",
        '"Who is it?" she asked.',
        "It was\nlate",
        "Chapter two",
    ]


def test_an_endless_sentence_is_cut_at_its_pauses():
    pieces = sentences("and so they went on a little further; " * 200)
    assert all(len(piece) <= LONGEST_SENTENCE and piece.endswith(";") for piece in pieces)


def test_a_long_run_of_punctuation_still_ends_a_sentence():
    assert sentences("Wait" + ".)" * 30 + " Then go.")[-1] == "Then go."
    assert "".join(sentences(".)" * 50_000)) == ".)" * 50_000


@given(texts)
def test_sentences_lose_nothing_but_space(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@given(text=texts, language=st.sampled_from(LANGUAGES))
def test_offsets_point_into_the_text_as_given(text_reader, text, language):
    reading = text_reader.read(text, language)
    assert 0 <= reading.smell_score <= 1
    for mention in reading.mentions:
        assert mention.words and text[mention.start : mention.end] == mention.words
        assert 0 <= mention.score <= reading.smell_score
        assert all(quality in text for quality in mention.qualities)


@given(text=texts, language=st.sampled_from(LANGUAGES))
def test_passages_are_verbatim_ordered_and_apart(text_reader, text, language):
    reached = 0
    for passage in text_reader.passages(text, language, mentions=True):
        assert reached <= passage.start and text[passage.start : passage.end] == passage.text
        assert all(passage.text[m.start : m.end] == m.words for m in passage.reading.mentions)
        reached = passage.end


def test_old_and_new_spellings_share_a_search_form():
    assert search_form("Ro- ſen ſuͤß Oyl vrine wijn café") == search_form(
        "rosen süss oil urine wyn cafe\u0301"
    )
