"""What each word of a language means to the reader, worked out once per distinct word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pomander.records import Names
from pomander.text.lexicon import Entry, Lexicon, Listing, Phrase
from pomander.text.rules import QUALITY_ROLES, SMELL_ROLES, Rules, language_rules
from pomander.text.spelling import JOINT, outlines, plain_words
from pomander.vocabulary import Vocabulary

NAME_ROLES = frozenset({"name", "related", "doubtful"})
_CONTENT_ROLES = SMELL_ROLES | QUALITY_ROLES | {"hint", "odourless", "look", "part"}
_MOST_REMEMBERED = 400_000
_LONGEST_WORD = 80
_SHORTEST_HALF = 3
_SHORTEST_BESIDE_UNKNOWN = 4


class Name(NamedTuple):
    """A source that a word names."""

    source: str
    role: str  # Its column in the names file.
    # "exact", "respelled" or "misread"; in a compound, "head", "modifier" or, before a head
    # that means nothing to the reader, "opaque".
    how: str


class Word(NamedTuple):
    """All that a word may be, before its neighbours are looked at."""

    roles: frozenset[str] = frozenset()
    names: tuple[Name, ...] = ()
    pieces: frozenset[str] = frozenset()  # The words of phrases that it is a form of.
    phrases: tuple[Phrase, ...] = ()
    notable: bool = False  # Whether it can make a sentence worth reading.


UNKNOWN = Word()


def name_listings(vocabulary: Vocabulary, language: str) -> Iterator[Listing]:
    """Every name of every source in one language."""
    for source in vocabulary:
        names = source.names.get(language, Names())
        for words in names.names:
            yield Listing(words, "nouns", Entry("name", source.id))
        for words in names.doubtful:
            yield Listing(words, "nouns", Entry("doubtful", source.id))
        for words in names.related:
            yield Listing(words, "adjectives", Entry("related", source.id))
            yield Listing(words, "verbs", Entry("related", source.id))


def _rule_listings(rules: Rules) -> Iterator[Listing]:
    for word_class, roles in rules.words.items():
        for role, listed in roles.items():
            yield from (Listing(words, word_class, Entry(role)) for words in listed)


class Glossary:
    """Looks up the words of one language, and remembers them."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self.language = language
        self.rules = language_rules(language)
        listings = [*_rule_listings(self.rules), *name_listings(vocabulary, language)]
        self._lexicon = Lexicon(self.rules, listings)
        self._remembered: dict[str, Word] = {}

    def words(self, tokens: Sequence[str]) -> list[Word]:
        """The meaning of each token, as it stands in the text."""
        # Replaced rather than cleared, since another thread may be reading it.
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}
        remembered = self._remembered
        if new := list(set(tokens).difference(remembered)):
            remembered.update(zip(new, self._explain(new), strict=True))
        return list(map(remembered.__getitem__, tokens))

    def notable(self, tokens: Sequence[str]) -> set[str]:
        """Those of the tokens that may name a source or speak of smell."""
        distinct = list(set(tokens))
        return {t for t, word in zip(distinct, self.words(distinct), strict=True) if word.notable}

    def _explain(self, tokens: list[str]) -> list[Word]:
        spelled = plain_words(tokens)
        keys = self.rules.respelling.keys(spelled)
        words = list(map(self._word, spelled, keys, outlines(keys)))
        hyphenated = {
            at: halves
            for at, token in enumerate(tokens)
            if not token.isalnum()
            and (words[at] is UNKNOWN or words[at].roles == {"smell_root"})
            and len(halves := JOINT.split(token)) > 1
        }
        if hyphenated:
            self.words([half for halves in hyphenated.values() for half in halves])
        for at, halves in hyphenated.items():
            joined = _hyphenated(tokens[at], halves, self.words(halves))
            words[at] = joined if joined.notable else words[at]
        return words

    def _word(self, word: str, key: str, outline: str) -> Word:
        if not key or len(word) > _LONGEST_WORD:
            return UNKNOWN
        entries, how = self._lexicon.find(word, key, outline)
        if entries:
            return self._simple(entries, how)
        found = self._compound(key) if self.rules.compounds else UNKNOWN
        if found.roles.isdisjoint(SMELL_ROLES) and self._lexicon.smell_root.search(key):
            return found._replace(roles=found.roles | {"smell_root"}, notable=True)
        return found

    def _simple(self, entries: list[Entry], how: str) -> Word:
        roles = frozenset(entry.role for entry in entries if not entry.source)
        names = {e.source: Name(e.source, e.role, how) for e in entries if e.role in NAME_ROLES}
        pieces = sorted({entry.source for entry in entries if entry.role == "piece"})
        phrases = tuple(found for p in pieces for found in self._lexicon.phrases.get(p, ()))
        notable = bool(names or phrases or "hint" in roles or roles & SMELL_ROLES)
        notable = notable or "odourless" in roles
        return Word(roles, tuple(names.values()), frozenset(pieces), phrases, notable)

    def _compound(self, key: str) -> Word:
        """Split "nelkengeruch" at the longest head that is known, else the longest modifier."""
        known = self._lexicon.forms_by_key
        cuts = range(_SHORTEST_HALF, len(key) - _SHORTEST_HALF + 1)
        for cut in cuts:
            if key[cut:] in known and (head := self._half(key[cut:])) is not UNKNOWN:
                modifier = self._modifier(key[:cut], key[cut])
                if modifier is not UNKNOWN or len(key) - cut >= _SHORTEST_BESIDE_UNKNOWN:
                    return _joined([modifier, head])
        for cut in reversed(cuts[2:-1]):
            if key[:cut] in known and (modifier := self._half(key[:cut])) is not UNKNOWN:
                return _joined([modifier, UNKNOWN])
        return UNKNOWN

    def _modifier(self, key: str, next_letter: str) -> Word:
        known = self._lexicon.forms_by_key
        # Keys have no doubled letters, so the halves may share one: "kaffee-essenz".
        for stem in (*(key.removesuffix(joint) for joint in self.rules.joints), key + next_letter):
            if stem in known and (word := self._half(stem)) is not UNKNOWN:
                return word
        for cut in range(_SHORTEST_HALF, len(key) - _SHORTEST_BESIDE_UNKNOWN):
            if key[cut:] in known and (word := self._half(key[cut:])) is not UNKNOWN:
                return word
        return UNKNOWN

    def _half(self, key: str) -> Word:
        word = self._simple(self._lexicon.entries(self._lexicon.forms_by_key[key]), "exact")
        meaningful = word.names or word.roles & _CONTENT_ROLES or "false_friend" in word.roles
        return word if meaningful else UNKNOWN


def _hyphenated(token: str, halves: list[str], words: list[Word]) -> Word:
    # The halves of a word that a line break cut mean nothing by themselves: "Ei- gen".
    broken = len(token.split()) > 1 or "\xad" in token
    if UNKNOWN in words:
        shortest = _SHORTEST_BESIDE_UNKNOWN + 2 * broken
        words = [w if len(h) >= shortest else UNKNOWN for h, w in zip(halves, words, strict=True)]
    return _joined(words)


def _joined(halves: list[Word]) -> Word:
    """The meaning of a compound. The last half says what kind of thing it is."""
    *modifiers, head = halves
    if "look" in head.roles or "false_friend" in head.roles:
        return Word(head.roles & {"look"})  # "Rosenrot" is a colour.
    roles = head.roles & _CONTENT_ROLES
    how = "modifier" if head.names or roles else "opaque"
    names = {name.source: name._replace(how="head") for name in head.names}
    for modifier in modifiers:
        for name in modifier.names:
            names.setdefault(name.source, name._replace(how=how))
        if roles & SMELL_ROLES:
            roles |= modifier.roles & QUALITY_ROLES
        elif modifier.roles & SMELL_ROLES and "odourless" not in roles:
            roles |= {"smell_root"}
    notable = bool(names or roles & SMELL_ROLES or roles & {"hint", "odourless"})
    return Word(roles, tuple(names.values()), notable=notable) if notable else UNKNOWN
