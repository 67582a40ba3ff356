"""Every form of the words that one language's names and rules list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pomander.records import Names
from pomander.text.form_keys import keys_and_outlines
from pomander.text.meanings import (
    NAME_ROLES,
    UNKNOWN,
    Entry,
    Phrase,
    Word,
    listed_meaning,
    meaning,
    with_phrases,
)
from pomander.text.rules import Rules
from pomander.text.spelling import JOINT, WORD, is_misreading, plain
from pomander.vocabulary import Vocabulary

_SHORTEST_RESPELLED = 3
_ONLY_PIECE = frozenset({"piece"})
_FALSE_FRIEND = Entry("false_friend")


class Listing(NamedTuple):
    """A word or phrase as its file gives it."""

    words: str
    word_class: str
    entry: Entry


def name_listings(vocabulary: Vocabulary, language: str) -> Iterator[Listing]:
    """Every name of every source in one language."""
    for source in vocabulary:
        names = source.names.get(language, Names())
        for words in names.related:
            yield Listing(words, "adjectives", Entry("related", source.id))
            yield Listing(words, "verbs", Entry("related", source.id))
        for words in names.names:
            yield Listing(words, "nouns", Entry("name", source.id))
        for words in names.doubtful:
            yield Listing(words, "nouns", Entry("doubtful", source.id))


def rule_listings(rules: Rules) -> Iterator[Listing]:
    """Every word that a rule file lists."""
    for word_class, roles in rules.words.items():
        for role, listed in roles.items():
            yield from (Listing(words, word_class, Entry(role)) for words in listed)


class Lexicon:
    """Finds a word as it is listed or inflected, then in an old spelling, then misread."""

    def __init__(self, rules: Rules, listings: Iterable[Listing]) -> None:
        self._fixed = {
            word
            for role, words in rules.words["fixed"].items()
            if role not in ("homograph", "given_name")
            for word in words
        }
        self._phrases: dict[str, list[Phrase]] = defaultdict(list)
        self._meanings: dict[tuple[str, str], Word] = {}
        self._listed: dict[str, list[Entry]] = defaultdict(list)
        self._inflected: dict[str, tuple[Entry, ...]] = {}
        for word, word_class, entry in dict.fromkeys(self._single_words(listings)):
            self._listed[word].append(entry)
            for form in rules.inflect(word, word_class):
                self._inflected[form] = (*self._inflected.get(form, ()), entry)
        self.forms = self._inflected.keys() | self._listed.keys()

        # Of forms with an equal claim to a key, a listed one wins.
        forms = [*self._inflected, *self._listed]
        keys, outlines = keys_and_outlines(rules.respelling, forms)
        self.forms_by_key: dict[str, str] = {}
        self._spellings: dict[str, set[str]] = {}
        for key, form in zip(keys, forms, strict=True):
            other = self.forms_by_key.setdefault(key, form)
            if other != form:
                self._spellings.setdefault(key, {other}).add(form)
                if self._claim(form, key) >= self._claim(other, key):
                    self.forms_by_key[key] = form
        self._keys_by_outline = dict(zip(outlines, keys, strict=True))

    def find(self, word: str, key: str, outline: str) -> Word:
        """What a plain word means, given its key and its outline."""
        own = self.meaning(word) if word in self.forms else UNKNOWN
        if own.names:
            return self._in_any_spelling(own, key)
        if not own.roles <= _ONLY_PIECE:
            return own
        if key in self.forms_by_key and len(word) >= _SHORTEST_RESPELLED:
            # A word that is listed only inside a phrase may be an old spelling as well.
            old = self.meaning(self.forms_by_key[key], "respelled")
            return self._in_any_spelling(with_phrases(old, own), key)
        if own is not UNKNOWN:
            return own
        if meant := self._keys_by_outline.get(outline):
            found = self.meaning(self.forms_by_key[meant], "misread")
            if is_misreading(word, key, meant, likely=found.smell_kind == "smell_noun"):
                return found
        return UNKNOWN

    def is_listed(self, form: str) -> bool:
        """Whether a form stands in a file as it is, uninflected."""
        return form in self._listed

    def find_phrase(self, words: list[str]) -> Word:
        """What these plain words mean together."""
        meanings = [self.meaning(word) for word in words]
        entries = [
            phrase.entry
            for word in meanings
            for phrase in word.phrases
            if len(phrase.pieces) == len(words)
            and all(p in each.pieces for p, each in zip(phrase.pieces, meanings, strict=True))
        ]
        return listed_meaning(entries, "exact")

    def meaning(self, form: str, how: str = "exact") -> Word:
        """What one of `forms` means."""
        if known := self._meanings.get((form, how)):
            return known
        entries = self._entries(form)
        pieces = sorted({entry.source for entry in entries if entry.role == "piece"})
        phrases = tuple(phrase for piece in pieces for phrase in self._phrases.get(piece, ()))
        word = listed_meaning(entries, how)
        word = meaning(word.roles, word.names, frozenset(pieces), phrases)
        return self._meanings.setdefault((form, how), word)

    def _in_any_spelling(self, word: Word, key: str) -> Word:
        """A name with the phrases of its other spellings: "May lilly" is a "May lily"."""
        sources = {name.source for name in word.names}
        for other in map(self.meaning, sorted(self._spellings.get(key, ()))):
            if other.pieces and any(name.source in sources for name in other.names):
                word = with_phrases(word, other)
        return word

    def _entries(self, form: str) -> list[Entry]:
        """A word that is listed for itself is no inflection of a name: "rosée" is not a rose."""
        listed, inflected = self._listed.get(form, []), self._inflected.get(form, ())
        entries = [*inflected, *listed]
        if _FALSE_FRIEND in entries:
            kept = [entry for entry in inflected if entry.role in ("piece", "false_friend")]
            return kept + listed
        if form in self._fixed or any(entry.role in NAME_ROLES for entry in listed):
            return [entry for entry in inflected if entry.role not in NAME_ROLES] + listed
        return entries

    def _claim(self, form: str, key: str) -> tuple[bool, bool]:
        """A key goes to a form that means something by itself, and then to one spelled as it is."""
        roles = {entry.role for entry in self._entries(form)}
        return bool(roles - {"piece", "false_friend"}), form == key

    def _single_words(self, listings: Iterable[Listing]) -> Iterator[Listing]:
        for words, word_class, entry in listings:
            words = plain(words)
            if words.isalpha():
                yield Listing(words, word_class, entry)
            elif pieces := tuple(WORD.findall(JOINT.sub(" ", words))):
                # People write "orange flower", "orange-flower" and "orangeflower".
                if len(pieces) == 1 or entry.source or word_class == "nouns":
                    yield Listing("".join(pieces), word_class, entry)
                for cut in dict.fromkeys((pieces, tuple(WORD.findall(JOINT.sub("", words))))):
                    if len(cut) > 1:
                        yield from self._phrase(cut, word_class, entry)

    def _phrase(self, pieces: tuple[str, ...], word_class: str, entry: Entry) -> Iterator[Listing]:
        anchor = max(pieces, key=lambda piece: (piece not in self._fixed, len(piece)))
        self._phrases[anchor].append(Phrase(pieces, pieces.index(anchor), entry))
        for piece in pieces:
            inflects = piece not in self._fixed and word_class != "fixed" and len(piece) > 2
            for piece_class in (word_class, "adjectives") if inflects else ("fixed",):
                yield Listing(piece, piece_class, Entry("piece", piece))
