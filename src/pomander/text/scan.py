"""Find the names and the smell words in a passage, the longest phrase winning."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from pomander.text.lexicon import Phrase
from pomander.text.rules import SMELL_ROLES
from pomander.text.spelling import WORD
from pomander.text.words import NAME_ROLES, UNKNOWN, Glossary, Name, Word

_BETWEEN_PIECES = " \t\r\n\xa0\u202f'’‘`ʼ-"


class Found(NamedTuple):
    """A name, and its first and last token."""

    name: Name
    first: int
    last: int


@dataclass(slots=True)
class Scan:
    """A passage as tokens. `gaps[i]` is what stands before token i; one more gap ends the text."""

    text: str
    tokens: list[str]
    gaps: list[str]
    words: list[Word]
    edges: list[int]
    capital_nouns: bool
    names: list[Found]
    smell_words: list[int]  # Those that deny a smell ("odourless") are among them.
    hints: list[int]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where these tokens start and end in the text."""
        return self.edges[2 * first], self.edges[2 * last + 1]

    def capitalised(self, at: int) -> bool:
        """Whether a token has a capital that neither its place nor its language calls for."""
        opens = at == 0 or bool(self.gaps[at].strip(" ,"))
        return not (self.capital_nouns or opens) and self.tokens[at].istitle()

    def roles(self, at: int) -> frozenset[str]:
        """The roles of a token; none beyond either end of the passage."""
        return self.words[at].roles if 0 <= at < len(self.words) else UNKNOWN.roles


def scan(text: str, glossary: Glossary) -> Scan:
    """Read a passage's words."""
    parts = WORD.split(text)
    tokens, gaps = parts[1::2], parts[::2]
    words = glossary.words(tokens)
    notable = [at for at, word in enumerate(words) if word.notable]
    edges = list(accumulate(map(len, parts)))
    result = Scan(text, tokens, gaps, words, edges, glossary.rules.capital_nouns, [], [], [])
    lengths = _merge_phrases(result, notable)
    for at in sorted({*notable, *lengths}) if lengths else notable:
        word = words[at]
        for name in word.names:
            result.names.append(Found(name, at, at + lengths.get(at, 1) - 1))
        if "odourless" in word.roles or not word.roles.isdisjoint(SMELL_ROLES):
            result.smell_words.append(at)
        elif "hint" in word.roles:
            result.hints.append(at)
    return result


def _merge_phrases(passage: Scan, notable: list[int]) -> dict[int, int]:
    """Give each phrase's meaning to its first word. Returns the phrases' starts and lengths."""
    words = passage.words
    matches: dict[tuple[int, int], list[Phrase]] = {}
    for at in notable:
        for phrase in words[at].phrases:
            if _stands_at(passage, phrase, at - phrase.anchor):
                matches.setdefault((len(phrase.pieces), at - phrase.anchor), []).append(phrase)
    lengths: dict[int, int] = {}
    taken: set[int] = set()
    for (length, first), phrases in sorted(matches.items(), key=lambda m: (-m[0][0], m[0][1])):
        covered = range(first, first + length)
        if not taken.isdisjoint(covered):
            continue
        taken.update(covered)
        lengths[first] = length
        entries = dict.fromkeys(phrase.entry for phrase in phrases)
        names = tuple(Name(e.source, e.role, "exact") for e in entries if e.role in NAME_ROLES)
        roles = frozenset(entry.role for entry in entries if not entry.source)
        if names:  # "Eau de senteur" names a thing and speaks of smell.
            roles = roles.union(*(words[at].roles & SMELL_ROLES for at in covered))
        words[first : first + length] = [Word(roles, names), *[_INSIDE] * (length - 1)]
    return lengths


_INSIDE = Word(frozenset({"inside"}))


def _stands_at(passage: Scan, phrase: Phrase, first: int) -> bool:
    if first < 0 or first + len(phrase.pieces) > len(passage.words):
        return False
    for at, piece in enumerate(phrase.pieces, first):
        if piece not in passage.words[at].pieces:
            return False
        if at > first and passage.gaps[at].strip(_BETWEEN_PIECES):
            return False
    return True
