"""Find the names and the smell words in a passage, the longest phrase winning."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from pomander.text.glossary import Glossary
from pomander.text.meanings import UNKNOWN, Name, Phrase, listed_meaning, meaning
from pomander.text.rules import SMELL_ROLES
from pomander.text.spelling import WORD

_BETWEEN_PIECES = " \t\r\n\xa0\u202f'’‘`ʼ-"
_LONGEST_ABBREVIATION = 3
_INSIDE = meaning(frozenset({"inside"}))
_NOUN_LIKE = frozenset({"name", "smell_noun", "air"})
_LEADS_TO_NAME = frozenset({"of", "article", "inside", "quality", "degree", "negation"})


class Found(NamedTuple):
    """A name, and its first and last token."""

    name: Name
    first: int
    last: int


class Scan:
    """A passage as tokens, with the meaning of each."""

    def __init__(self, text: str, glossary: Glossary, cut: list[str] | None = None) -> None:
        """`cut` is `WORD.split(text)`, if the caller has it."""
        self.text = text
        self.language = glossary.language
        self._capital_nouns = glossary.rules.capital_nouns
        self._cut = cut = cut or WORD.split(text)
        self.tokens, self.gaps = cut[1::2], cut[::2]  # Gap i stands before token i.
        self.words = words = glossary.words(self.tokens)
        self.names: list[Found] = []
        self.smell_words: list[int] = []  # Those that deny a smell are among them.
        self.hints: list[int] = []

        notable = [at for at, word in enumerate(words) if word.notable]
        lengths = self._merge_phrases(notable)
        for at in sorted({*notable, *lengths}) if lengths else notable:
            if "sense" in words[at].roles and self._means_to_smell(at):
                words[at] = meaning(frozenset({"smell_verb"}))
            if "homograph" in words[at].roles and self._follows_noun(at):
                words[at] = UNKNOWN
            if words[at].names and self._is_surname(at):
                words[at] = UNKNOWN
            for name in words[at].names:
                self.names.append(Found(name, at, at + lengths.get(at, 1) - 1))
            if kind := words[at].smell_kind:
                (self.hints if kind == "hint" else self.smell_words).append(at)
        # Where nothing speaks plainly of smell, "the vapour of" leads to its source just as well.
        self.cues = self.smell_words or self.hints

    @cached_property
    def parts(self) -> list[str]:
        """Each token's part of speech."""
        return [word.part for word in self.words]

    @cached_property
    def marks(self) -> list[str]:
        """For each gap, whether it holds a "stop", a "comma" or nothing that parts the tokens."""
        return list(map(_punctuation, self.gaps))

    @cached_property
    def _edges(self) -> list[int]:
        return list(accumulate(map(len, self._cut)))

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where these tokens start and end in the text."""
        return self._edges[2 * first], self._edges[2 * last + 1]

    def part(self, at: int) -> str:
        """A token's part of speech, or "edge" beyond either end of the passage."""
        return self.words[at].part if 0 <= at < len(self.words) else "edge"

    def roles(self, at: int) -> frozenset[str]:
        """A token's roles, or none beyond either end of the passage."""
        return self.words[at].roles if 0 <= at < len(self.words) else UNKNOWN.roles

    def roles_near(self, at: int, reach: int) -> frozenset[str]:
        """The roles of a token and of those within reach of it."""
        near = self.words[max(at - reach, 0) : at + reach + 1]
        return frozenset().union(*[word.roles for word in near])

    def beside(self, first: int, last: int) -> tuple[str, str]:
        """The mark, or else the part of speech, on each side of these tokens."""
        before = self.marks[first] or self.part(first - 1)
        return before, self.marks[last + 1] or self.part(last + 1)

    def capitalised(self, at: int) -> bool:
        """Whether a token has a capital that neither its place nor its language calls for."""
        if self._capital_nouns or at == 0 or not self.tokens[at].istitle():
            return False
        return not self.gaps[at].strip(" ,")

    def is_plural(self, at: int) -> bool:
        """Whether a token ends as "perfumes", "parfums" and "profumi" do."""
        return self.tokens[at][-1] in "siſSI"

    def _follows_noun(self, at: int) -> bool:
        """After a noun, "rose" is a verb or a colour: "the smoke rose", "noire ou rose"."""
        among_colours = (self.part(at - 2), self.part(at - 1)) == ("look", "and")
        return (self.part(at - 1) in _NOUN_LIKE or among_colours) and not self.gaps[at].strip()

    def _is_surname(self, at: int) -> bool:
        """Whether a title and a capital make a person of a name: "Mrs. Bull", "Herr Fuchs"."""
        if "title" not in self.roles(at - 1) or not self.tokens[at].istitle():
            return False
        # A full stop after a whole word ends a sentence: "... said the lady. Roses stood there."
        is_abbreviated = len(self.tokens[at - 1]) <= _LONGEST_ABBREVIATION
        return self.gaps[at].strip() in ("", "." * is_abbreviated)

    def _means_to_smell(self, at: int) -> bool:
        """Whether a verb such as "sentir" is about smell: "ça sent le poisson", "ça sent bon"."""
        if self.words[at].names and self.part(at - 1) in ("article", "quality"):
            return False  # The Dutch "rook" is "smelled", but "de rook" is smoke.
        if self.words[at].names and (self.part(at - 1), self.part(at + 1)) == ("name", "article"):
            return not (self.marks[at] or self.marks[at + 1])  # "De hond rook de worst".
        for after in range(at + 1, min(at + 5, len(self.words))):
            if self.marks[after]:
                break
            if "smell_adverb" in self.roles(after):
                return True
            if self.part(after) not in _LEADS_TO_NAME:
                names = () if self.words[at].names else self.words[after].names
                return any(name.role == "name" for name in names)
        return False

    def _merge_phrases(self, notable: list[int]) -> dict[int, int]:
        """Give each phrase's meaning to its first word. Returns their starts and lengths."""
        matches: dict[tuple[int, int], list[Phrase]] = {}
        for first, phrase in self._phrases(notable):
            matches.setdefault((-len(phrase.pieces), first), []).append(phrase)
        lengths: dict[int, int] = {}
        taken: set[int] = set()
        for (_, first), phrases in sorted(matches.items()):
            covered = range(first, first + len(phrases[0].pieces))
            if not taken.isdisjoint(covered):
                continue
            taken.update(covered)
            lengths[first] = len(covered)
            word = listed_meaning([phrase.entry for phrase in phrases], "exact")
            if word.names:  # "Eau de senteur" names a thing and speaks of smell.
                spoken = (self.words[at].roles & SMELL_ROLES for at in covered)
                word = meaning(word.roles.union(*spoken), word.names)
            self.words[first : covered.stop] = [word, *[_INSIDE] * (len(covered) - 1)]
        return lengths

    def _phrases(self, notable: list[int]) -> Iterator[tuple[int, Phrase]]:
        words = self.words
        for at in notable:
            if not words[at].phrases:
                continue
            beside = frozenset().union(*[word.pieces for word in words[max(at - 1, 0) : at + 2]])
            for phrase in words[at].phrases:
                pieces, anchor, _ = phrase
                # Most phrases fail on the anchor's neighbour, which is quick to test.
                if pieces[abs(anchor - 1)] in beside and self._stands_at(pieces, at - anchor):
                    yield at - anchor, phrase

    def _stands_at(self, pieces: tuple[str, ...], first: int) -> bool:
        if first < 0 or first + len(pieces) > len(self.words):
            return False
        return all(
            piece in self.words[at].pieces
            and (at == first or not self.gaps[at].strip(_BETWEEN_PIECES))
            for at, piece in enumerate(pieces, first)
        )


@lru_cache(maxsize=4096)
def _punctuation(gap: str) -> str:
    if any(mark in gap for mark in ".!?;"):
        return "stop"
    return "comma" if any(mark in gap for mark in ",/:()—–") else ""
