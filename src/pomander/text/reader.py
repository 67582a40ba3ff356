"""Read a text into the sources that it names, and say which of them it smells of."""

import hashlib
import threading
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pomander.errors import UnsupportedLanguageError
from pomander.records import LANGUAGES, Passage, TextReading
from pomander.text.glossary import Glossary
from pomander.text.language import SUPPORTED, detect_language
from pomander.text.model import Models, shipped_models
from pomander.text.passages import cut_passages
from pomander.text.queries import NameIndex, named_sources
from pomander.text.scan import Scan
from pomander.text.scoring import weigh
from pomander.vocabulary import Vocabulary

_LONGEST_TITLE = 12  # Words.


class TextReader:
    """Loads a language when it first meets it. Threads may share one reader."""

    def __init__(self, vocabulary: Vocabulary, models: Models | None = None) -> None:
        self.vocabulary = vocabulary
        self._models = models
        self._glossaries: dict[str, Glossary] = {}
        self._indexes: dict[str, NameIndex] = {}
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
        passage = Scan(text, glossary)
        # A title has no context to confirm a word such as "pipe", so it keeps them all.
        return self._weigh(passage, keep_guesses=len(passage.tokens) <= _LONGEST_TITLE)

    def passages(
        self, text: str, language: str | None = None, mentions: bool = False
    ) -> Iterator[Passage]:
        """The sentences of a document that speak of smell; with `mentions`, or name a source."""
        glossary = self.glossary(language or detect_language(text))
        return cut_passages(text, glossary, self._weigh, mentions)

    def look_up(self, words: str, language: str | None = None) -> tuple[str, ...]:
        """The sources that a whole query names, in one language or in any of the six."""
        languages = [_checked(language)] if language else LANGUAGES
        with self._loading:
            for code in set(languages) - self._indexes.keys():
                self._indexes[code] = NameIndex(self.vocabulary, code)
        return named_sources(words, [self._indexes[code] for code in languages])

    def glossary(self, language: str) -> Glossary:
        """The words of one language."""
        with self._loading:
            if language not in self._glossaries:
                self._glossaries[language] = Glossary(self.vocabulary, _checked(language))
            return self._glossaries[language]

    def _weigh(self, passage: Scan, keep_guesses: bool = False) -> TextReading:
        return weigh(passage, self._models or shipped_models(), keep_guesses)


def _checked(language: str) -> str:
    if language not in LANGUAGES:
        raise UnsupportedLanguageError(f"The language '{language}' is not supported. {SUPPORTED}.")
    return language
