"""Find the names and the smell words in a passage."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from pomander.text.ambiguity import settled, settled_copula
from pomander.text.company import in_fitting_senses
from pomander.text.glossary import Glossary
from pomander.text.kinds import specified
from pomander.text.meanings import UNKNOWN, Name
from pomander.text.namesakes import without_namesakes
from pomander.text.phrases import merge_phrases
from pomander.text.spelling import WORD

_MODIFIERS = frozenset({"article", "possessive", "quality", "degree", "look", "smell_adjective"})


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
        self.rules = glossary.rules
        self.vocabulary = glossary.vocabulary
        self._cut = cut = cut or WORD.split(text)
        self.tokens, self.gaps = cut[1::2], cut[::2]  # Gap i stands before token i.
        self.words = words = glossary.words(self.tokens)
        self.names: list[Found] = []
        self.smell_words: list[int] = []  # Those that deny a smell are among them.
        self.hints: list[int] = []

        notable = [at for at, word in enumerate(words) if word.notable]
        lengths = merge_phrases(words, self.gaps, notable, glossary.beasts)
        for at in sorted({*notable, *lengths}) if lengths else notable:
            words[at] = settled(self, at)
            if at and words[at - 1].part == "copula":
                words[at - 1] = settled_copula(words[at - 1], words[at])
            for name in words[at].names:
                self.names.append(Found(name, at, at + lengths.get(at, 1) - 1))
            if kind := words[at].smell_kind:
                (self.hints if kind == "hint" else self.smell_words).append(at)
        if self.names:
            self.names = without_namesakes(self)
            self.names = in_fitting_senses(self)
        if len(self.names) > 1:
            self.names = specified(self)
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

    def is_cue(self, at: int) -> bool:
        """Whether a token is among `cues`, without searching them."""
        kind = self.words[at].smell_kind if 0 <= at < len(self.words) else ""
        return not self.smell_words if kind == "hint" else bool(kind)

    def roles_near(self, at: int, reach: int) -> frozenset[str]:
        """The roles of a token and of those within reach of it."""
        near = self.words[max(at - reach, 0) : at + reach + 1]
        return frozenset().union(*[word.roles for word in near])

    def ancestry(self, names: Iterable[Name]) -> set[str]:
        """The sources of these names, and all that those are kinds of."""
        return {source for name in names for source in self.vocabulary.lineage(name.source)}

    def beside(self, first: int, last: int) -> tuple[str, str]:
        """The mark, or else the part of speech, on each side of these tokens."""
        before = self.marks[first] or self.part(first - 1)
        return before, self.marks[last + 1] or self.part(last + 1)

    def ends_clause(self, at: int) -> bool:
        """Whether a mark, or the end of the passage, follows a token."""
        return bool(self.marks[at + 1]) or at + 1 == len(self.words)

    def rest_of_clause(self, at: int, most: int, step: int = 1) -> Iterator[int]:
        """Up to `most` tokens after a token, or before it, as far as the first mark."""
        for place in range(at + step, at + step * (most + 1), step):
            if not 0 <= place < len(self.words) or self.marks[place + (step < 0)]:
                return
            yield place

    def opener(self, at: int) -> int:
        """The first of the articles and adjectives that stand before a token."""
        first = at
        while first > at - 4 and self.part(first - 1) in _MODIFIERS:
            first -= 1
        return first

    def governor(self, at: int, past: tuple[str, ...] = ()) -> int:
        """The token before a word's articles and adjectives, stepping over one part in `past`."""
        before = self.opener(at) - 1
        return before - (self.part(before) in past)

    def is_possessed(self, at: int) -> bool:
        """Whether a noun is somebody's: "its sweet scent", "il suo odore"."""
        return "possessive" in map(self.part, range(self.opener(at), at))

    def capitalised(self, at: int) -> bool:
        """Whether a token has a capital that neither its place nor its language calls for."""
        if self.rules.capital_nouns or at == 0 or not self.tokens[at].istitle():
            return False
        return not self.gaps[at].strip(" ,")

    def is_plural(self, at: int) -> bool:
        """Whether a token ends as "perfumes", "parfums" and "profumi" do."""
        return self.tokens[at][-1] in "siſSI"


@lru_cache(maxsize=4096)
def _punctuation(gap: str) -> str:
    if any(mark in gap for mark in ".!?;"):
        return "stop"
    return "comma" if any(mark in gap for mark in ",/:()—–") else ""
