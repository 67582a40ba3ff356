"""Every form of the words that one language's names and rules list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pomander.text.rules import Rules
from pomander.text.spelling import JOINT, WORD, is_misreading, outlines, plain

_SHORTEST_RESPELLED = 3
_FALSE_FRIEND = "false_friend"


class Entry(NamedTuple):
    """What a listed word is: a role such as "negation", or a source's "name"."""

    role: str
    source: str = ""


class Listing(NamedTuple):
    """A word or phrase as its file gives it."""

    words: str
    word_class: str
    entry: Entry


class Phrase(NamedTuple):
    """Several words with one meaning. It is looked for wherever its anchor stands."""

    pieces: tuple[str, ...]
    anchor: int
    entry: Entry


class Lexicon:
    """Finds a word as it is listed or inflected, then in an old spelling, then misread."""

    def __init__(self, rules: Rules, listings: Iterable[Listing]) -> None:
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)
        self._listed: dict[str, list[Entry]] = defaultdict(list)
        self._inflected: dict[str, tuple[Entry, ...]] = {}
        fixed = {word for words in rules.words["fixed"].values() for word in words}
        for word, word_class, entry in dict.fromkeys(self._single_words(listings, fixed)):
            self._listed[word].append(entry)
            for form in rules.inflect(word, word_class):
                self._inflected[form] = (*self._inflected.get(form, ()), entry)

        # A listed form comes last, so that it wins a key that it shares with an inflected one.
        forms = [*self._inflected, *self._listed]
        keys = rules.respelling.keys(forms)
        self.forms_by_key = dict(zip(keys, forms, strict=True))
        for key, form in zip(keys, forms, strict=True):
            if (other := self.forms_by_key[key]) != form and self._is_empty(other):
                self.forms_by_key[key] = form
        self._keys_by_outline = dict(zip(outlines(keys), keys, strict=True))
        self.smell_root = re.compile("|".join(rules.respelling.keys(rules.smell_roots)))

    def entries(self, form: str) -> list[Entry]:
        """What a form means. Its own listing overrules a name that it seems an inflection of."""
        listed, inflected = self._listed.get(form, []), self._inflected.get(form, ())
        if any(entry.role == _FALSE_FRIEND for entry in listed):
            return [entry for entry in listed if entry.source] + [
                entry for entry in (*listed, *inflected) if entry.role in ("piece", _FALSE_FRIEND)
            ]
        if any(entry.source and entry.role != "piece" for entry in listed) or any(
            entry.role == _FALSE_FRIEND for entry in inflected
        ):
            return listed + [e for e in inflected if e.role == "piece" or not e.source]
        return [*listed, *inflected]

    def find(self, word: str, key: str, outline: str) -> tuple[list[Entry], str]:
        """A plain word's entries, and how it was recognised."""
        if word in self._listed or word in self._inflected:
            return self.entries(word), "exact"
        if len(word) >= _SHORTEST_RESPELLED and key in self.forms_by_key:
            return self.entries(self.forms_by_key[key]), "respelled"
        if (meant := self._keys_by_outline.get(outline)) and is_misreading(key, meant):
            return self.entries(self.forms_by_key[meant]), "misread"
        return [], ""

    def find_phrase(self, words: list[str]) -> list[Entry]:
        """The entries of the phrases that these plain words are a form of."""
        pieces = [{e.source for e in self.entries(word) if e.role == "piece"} for word in words]
        return [
            phrase.entry
            for piece in sorted(set().union(*pieces))
            for phrase in self.phrases.get(piece, ())
            if len(phrase.pieces) == len(words)
            and all(map(set.__contains__, pieces, phrase.pieces))
        ]

    def _is_empty(self, form: str) -> bool:
        return all(entry.role in ("piece", _FALSE_FRIEND) for entry in self.entries(form))

    def _single_words(self, listings: Iterable[Listing], fixed: set[str]) -> Iterator[Listing]:
        for words, word_class, entry in listings:
            words = plain(words)
            if words.isalpha():
                yield Listing(words, word_class, entry)
                continue
            pieces = tuple(WORD.findall(JOINT.sub(" ", words)))
            if not pieces:
                continue
            # People write "orange flower", "orange-flower" and "orangeflower".
            yield Listing("".join(pieces), word_class, entry)
            anchor = max(pieces, key=lambda piece: (piece not in fixed, len(piece)))
            self.phrases[anchor].append(Phrase(pieces, pieces.index(anchor), entry))
            for piece in pieces:
                inflects = piece not in fixed and word_class != "fixed" and len(piece) > 2
                for piece_class in {word_class, "adjectives"} if inflects else {"fixed"}:
                    yield Listing(piece, piece_class, Entry("piece", piece))
