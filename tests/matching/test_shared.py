import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomander.matching.highlight import segments
from pomander.matching.shared import shared_sources
from pomander.matching.titles import strengthen
from pomander.records import Box, Mention, Sighting
from pomander.vocabulary import builtin_vocabulary

BOX = Box(0, 0, 1, 1)


def shared(smelled, shown):
    vocabulary = builtin_vocabulary()
    sightings = [Sighting(name, 0.8, BOX) for name in vocabulary.lineage(shown)]
    return shared_sources(vocabulary, [Mention(smelled, 0.5, 0, 1, "x")], sightings)


@pytest.mark.parametrize(
    ("smelled", "shown", "expected"),
    [
        ("rose", "rose", ["rose"]),
        ("flower", "rose", ["flower"]),
        ("rose", "tulip", []),
        ("rose", "flower", []),
        ("cigar", "pipe", ["tobacco"]),
        ("cigar", "cigar", ["cigar"]),
        ("animal", "horse", []),
    ],
)
def test_a_shared_source_is_as_specific_as_both_sides_allow(smelled, shown, expected):
    found = shared(smelled, shown)
    assert [evidence.source for evidence in found] == expected
    assert all(evidence.score == 0.5 * 0.8 for evidence in found)


def test_a_source_named_twice_is_shared_once_by_its_likeliest_mention():
    mentions = [Mention("rose", 0.2, 0, 4, "rose"), Mention("rose", 0.9, 9, 14, "roses")]
    [evidence] = shared_sources(builtin_vocabulary(), mentions, [Sighting("rose", 1.0, BOX)])
    assert evidence.mention.words == "roses"


def test_a_title_strengthens_only_what_is_at_least_faintly_seen():
    before = [Sighting("lemon", 0.4, BOX), Sighting("wine", 0.3, BOX), Sighting("rose", 0.06, BOX)]
    after = strengthen(before, {"wine", "rose", "horse"})
    assert after[0].source == "wine"
    assert after[0].score > 0.5
    assert after[1:] == (before[0], before[2])


@given(st.text(max_size=30), st.lists(st.tuples(st.integers(-2, 35), st.integers(-2, 35))))
def test_segments_give_back_the_text_whatever_the_mentions(text, spans):
    pieces = segments(text, [Mention("rose", 1.0, start, end, "") for start, end in spans])
    assert "".join(words for words, _ in pieces) == text
    assert all(words == text[one.start : one.end] for words, one in pieces if one)
    if any(0 <= start < end <= len(text) for start, end in spans):
        assert any(mention for _, mention in pieces)
