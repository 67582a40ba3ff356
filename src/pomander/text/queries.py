"""Find the sources that a query of a word or two names."""

from collections.abc import Iterable

from pomander.text.lexicon import Lexicon, name_listings
from pomander.text.meanings import Name
from pomander.text.rules import language_rules
from pomander.text.spelling import WORD, plain_words
from pomander.vocabulary import Vocabulary

_ROLES = ("name", "doubtful", "related")

Rank = tuple[bool, bool, int]


class NameIndex:
    """One language's names. A search inflects only those that start as its query does."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._rules = language_rules(language)
        self._listings = list(name_listings(vocabulary, language))
        self._spelled = plain_words(each.words.replace(" ", "") for each in self._listings)
        self._starts = [key[:2] for key in self._rules.respelling.keys(self._spelled)]

    def ranked(self, tokens: list[str]) -> list[tuple[Rank, str]]:
        """The sources that these plain words name. The more literally, the lower the rank."""
        word = "".join(tokens)
        (key,) = self._rules.respelling.keys([word])
        alike = [at for at, start in enumerate(self._starts) if start == key[:2]]
        lexicon = Lexicon(self._rules, [self._listings[at] for at in alike])
        listed = {self._listings[at].entry.source for at in alike if self._spelled[at] == word}

        def rank(name: Name) -> Rank:
            return name.how != "exact", name.source not in listed, _ROLES.index(name.role)

        names = lexicon.find(word, key, "").names or lexicon.find_phrase(tokens).names
        return [(rank(name), name.source) for name in names]


def named_sources(query: str, indexes: Iterable[NameIndex]) -> tuple[str, ...]:
    """The sources whose name the whole query is. Only the most literal readings are kept."""
    tokens = plain_words(WORD.findall(query))
    ranked = [found for index in indexes for found in index.ranked(tokens)]
    best = min((rank for rank, _ in ranked), default=None)
    return tuple(dict.fromkeys(source for rank, source in ranked if rank == best))
