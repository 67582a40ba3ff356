"""Cut a document into the sentences that speak of smell or name a source."""

from collections.abc import Callable, Iterator

from pomander.records import LIKELY, Passage, TextReading
from pomander.text.glossary import Glossary
from pomander.text.scan import Scan
from pomander.text.sentences import LONGEST_SENTENCE, sentence_spans
from pomander.text.spelling import WORD

_SENTENCES_PER_BATCH = 2000

Weigh = Callable[[Scan], TextReading]


def cut_passages(text: str, glossary: Glossary, weigh: Weigh, mentions: bool) -> Iterator[Passage]:
    """The document's passages, in order and never overlapping."""
    # Each is held back for one sentence, which may claim it: "He took a rose. It smelt sweet."
    held: Passage | None = None
    for passage in _notable_sentences(text, glossary, weigh):
        if held and _may_join(text, held, passage):
            both = text[held.start : passage.end]
            reading = weigh(Scan(both, glossary))
            if any(mention.smelled for mention in reading.mentions):
                held = Passage(both, held.start, passage.end, reading)
                continue
        if held and (mentions or _smells(held.reading)):
            yield held
        held = passage
    if held and (mentions or _smells(held.reading)):
        yield held


def _notable_sentences(text: str, glossary: Glossary, weigh: Weigh) -> Iterator[Passage]:
    spans = sentence_spans(text)
    for at in range(0, len(spans), _SENTENCES_PER_BATCH):
        batch = spans[at : at + _SENTENCES_PER_BATCH]
        cuts = [WORD.split(text[start:end]) for start, end in batch]
        # New words are much quicker to work out many at a time.
        distinct = list({token for cut in cuts for token in cut[1::2]})
        meanings = zip(distinct, glossary.words(distinct), strict=True)
        notable = {token for token, word in meanings if word.notable}
        for (start, end), cut in zip(batch, cuts, strict=True):
            if notable.isdisjoint(cut):
                continue
            sentence = Scan(text[start:end], glossary, cut)
            if sentence.names or sentence.cues:
                reading = weigh(sentence)
                if reading.mentions or _smells(reading):
                    yield Passage(sentence.text, start, end, reading)


def _may_join(text: str, first: Passage, second: Passage) -> bool:
    if _smells(first.reading) or not _smells(second.reading) or second.reading.mentions:
        return False
    is_short = second.end - first.start <= LONGEST_SENTENCE
    return is_short and text[first.end : second.start].isspace()


def _smells(reading: TextReading) -> bool:
    return reading.smell_score >= LIKELY
