"""Look up the words of one language, each distinct word once."""

from collections.abc import Sequence

from pomander.text.compounds import Compounds, hyphenated
from pomander.text.lexicon import Lexicon, name_listings, rule_listings
from pomander.text.meanings import UNKNOWN, Word, meaning, with_phrases
from pomander.text.rules import SMELL_ROLES, language_rules
from pomander.text.spelling import JOINT, outlines, plain_words
from pomander.vocabulary import Vocabulary

_MOST_REMEMBERED = 400_000
_SETTLED = SMELL_ROLES | {"odourless", "false_friend"}
_LONGEST_WORD = 80
_SHORTEST_COMPOUND = 6


class Glossary:
    """A vocabulary's names in one language, with that language's rules."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self.language = language
        self.vocabulary = vocabulary
        self.rules = rules = language_rules(language)
        self._lexicon = Lexicon(
            rules, [*rule_listings(rules), *name_listings(vocabulary, language)]
        )
        self._compounds = Compounds(rules, self._lexicon) if rules.joints else None
        self.beasts = set(vocabulary.kinds("animal")) - set(vocabulary.kinds("insect"))
        self._remembered: dict[str, Word] = {}

    def words(self, tokens: Sequence[str]) -> list[Word]:
        """The meaning of each token, as it stands in the text."""
        remembered = self._remembered
        try:
            return list(map(remembered.__getitem__, tokens))
        except KeyError:
            if len(remembered) > _MOST_REMEMBERED:
                # Replaced rather than cleared, since another thread may be reading it.
                remembered = self._remembered = {}
            new = list(set(tokens).difference(remembered))
            remembered.update(zip(new, self._explain(new), strict=True))
            return list(map(remembered.__getitem__, tokens))

    def _explain(self, tokens: list[str]) -> list[Word]:
        spelled = plain_words(tokens)
        keys = self.rules.respelling.keys(spelled)
        words = list(map(self._word, spelled, keys, outlines(keys)))
        unsplit = {
            at: halves
            for at, token in enumerate(tokens)
            if not token.isalnum()
            and len(token) <= _LONGEST_WORD
            and _is_unexplained(words[at])
            and len(halves := JOINT.split(token)) > 1
        }
        self.words([half for halves in unsplit.values() for half in halves])
        for at, halves in unsplit.items():
            word = self._lexicon.find_phrase(plain_words(halves))  # "Eaux-de-vie".
            if not word.names:
                word = hyphenated(tokens[at], halves, self.words(halves))
            if word.notable:
                words[at] = with_phrases(word, words[at])
        return words

    def _word(self, word: str, key: str, outline: str) -> Word:
        if not key or len(word) > _LONGEST_WORD:
            return UNKNOWN
        found = self._lexicon.find(word, key, outline)
        is_unknown = not (found.names or found.roles)
        if is_unknown and self._compounds and len(word) >= _SHORTEST_COMPOUND:
            whole = self._compounds.find(word, key)
            found = with_phrases(whole, found) if found.pieces else whole
        if self.rules.smell_root.search(word) and found.roles.isdisjoint(_SETTLED):
            return meaning(found.roles | {"smell_root"}, found.names, found.pieces, found.phrases)
        return found


def _is_unexplained(word: Word) -> bool:
    if word.names:
        return any(name.how.startswith("lone") for name in word.names)
    return word.roles <= {"smell_root"}
