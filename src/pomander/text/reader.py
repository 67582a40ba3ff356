"""Read a text into the sources that it names, and say which of them it smells of."""

import hashlib
import threading
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pomander.errors import UnsupportedLanguageError
from pomander.records import LANGUAGES, LIKELY, Mention, Passage, TextReading
from pomander.text.features import is_odourless, mention_features, passage_features
from pomander.text.language import SUPPORTED, detect_language
from pomander.text.model import Models, shipped_models
from pomander.text.qualities import describe
from pomander.text.queries import named_sources
from pomander.text.scan import Found, Scan, scan
from pomander.text.sentences import LONGEST_SENTENCE, sentence_spans
from pomander.text.spelling import WORD
from pomander.text.words import Glossary
from pomander.vocabulary import Vocabulary

_ODOURLESS_SCORE = 0.05
_LONGEST_TITLE = 12
_SENTENCES_PER_BATCH = 2000


class TextReader:
    """Loads a language when it first meets it. Threads may share one reader."""

    def __init__(self, vocabulary: Vocabulary, models: Models | None = None) -> None:
        self.vocabulary = vocabulary
        self._models = models
        self._glossaries: dict[str, Glossary] = {}
        self._loading = threading.Lock()

    @cached_property
    def identity(self) -> str:
        """Changes when a text would be read differently: with names, rules, weights or code."""
        names = [(source.id, source.parent, source.names) for source in self.vocabulary]
        digest = hashlib.sha256(repr((names, self._models)).encode())
        for path in sorted(Path(__file__).parent.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".toml", ".json"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
        return digest.hexdigest()[:16]

    def detect_language(self, text: str) -> str:
        """The code of the text's language. Raises `UnsupportedLanguageError`."""
        return detect_language(text)

    def read(self, text: str, language: str | None = None) -> TextReading:
        """Every mention of a source, smelled or not. The language is detected if not given."""
        glossary = self.glossary(language or detect_language(text))
        passage = scan(text, glossary)
        title = len(passage.tokens) <= _LONGEST_TITLE
        return self._reading(passage, glossary.language, keep_doubtful=title)

    def passages(
        self, text: str, language: str | None = None, mentions: bool = False
    ) -> Iterator[Passage]:
        """The sentences of a document that speak of smell; with `mentions`, or name a source."""
        glossary = self.glossary(language or detect_language(text))
        return self._passages(text, glossary, mentions)

    def look_up(self, words: str, language: str | None = None) -> tuple[str, ...]:
        """The sources that a whole query names, in one language or in any of the six."""
        return named_sources(
            words, self.vocabulary, [_checked(language)] if language else LANGUAGES
        )

    def glossary(self, language: str) -> Glossary:
        """The words of one language."""
        with self._loading:
            if language not in self._glossaries:
                self._glossaries[language] = Glossary(self.vocabulary, _checked(language))
            return self._glossaries[language]

    def _passages(self, text: str, glossary: Glossary, mentions: bool) -> Iterator[Passage]:
        # A passage is held back for one sentence, which may claim it: "It smelt sweet."
        held: Passage | None = None
        for passage in self._notable_sentences(text, glossary):
            if held and (joined := self._joined(text, held, passage, glossary)):
                held, passage = None, joined
            if held and (mentions or _smells(held)):
                yield held
            held = passage
        if held and (mentions or _smells(held)):
            yield held

    def _notable_sentences(self, text: str, glossary: Glossary) -> Iterator[Passage]:
        spans = sentence_spans(text)
        for at in range(0, len(spans), _SENTENCES_PER_BATCH):
            batch = spans[at : at + _SENTENCES_PER_BATCH]
            notable = glossary.notable(WORD.findall(text, batch[0][0], batch[-1][1]))
            for start, end in batch:
                sentence = text[start:end]
                if notable.isdisjoint(WORD.findall(sentence)):
                    continue
                reading = self._reading(scan(sentence, glossary), glossary.language)
                if reading.mentions or reading.smell_score >= LIKELY:
                    yield Passage(sentence, start, end, reading)

    def _joined(
        self, text: str, first: Passage, second: Passage, glossary: Glossary
    ) -> Passage | None:
        """Two neighbours as one passage, if the second's smell is of a thing in the first."""
        if _smells(first) or not _smells(second) or second.reading.mentions:
            return None
        if second.end - first.start > LONGEST_SENTENCE or text[first.end : second.start].strip():
            return None
        both = text[first.start : second.end]
        reading = self._reading(scan(both, glossary), glossary.language)
        smelled = any(mention.smelled for mention in reading.mentions)
        return Passage(both, first.start, second.end, reading) if smelled else None

    def _reading(self, passage: Scan, language: str, keep_doubtful: bool = False) -> TextReading:
        models = self._models or shipped_models()
        mentions = []
        for index, found in enumerate(passage.names):
            features = mention_features(passage, index, language, self.vocabulary)
            score = models.mention.probability(features)
            if passage.smell_words and is_odourless(passage, found):
                score = min(score, _ODOURLESS_SCORE)
            if score >= LIKELY or keep_doubtful or _is_certain(found):
                start, end = passage.span(found.first, found.last)
                words = passage.text[start:end]
                description = describe(passage, found)
                mentions.append(Mention(found.name.source, score, start, end, words, *description))
        smell = models.passage.probability(passage_features(passage, language, self.vocabulary))
        smell = max([smell, *(mention.score for mention in mentions)])
        return TextReading(language, smell, tuple(mentions))


def _is_certain(found: Found) -> bool:
    """Whether the words mean their source even where nothing is smelled."""
    return found.name.role != "doubtful" and found.name.how != "opaque"


def _smells(passage: Passage) -> bool:
    return passage.reading.smell_score >= LIKELY


def _checked(language: str) -> str:
    if language not in LANGUAGES:
        raise UnsupportedLanguageError(f"The language '{language}' is not supported. {SUPPORTED}.")
    return language
