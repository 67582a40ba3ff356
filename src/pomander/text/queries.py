"""Find the sources that a query of a word or two names."""

from collections.abc import Iterable

from pomander.text.lexicon import Lexicon, name_listings
from pomander.text.rules import language_rules
from pomander.text.spelling import WORD, plain_words
from pomander.vocabulary import Vocabulary

_ROLES = ("name", "doubtful", "related")


def named_sources(query: str, vocabulary: Vocabulary, languages: Iterable[str]) -> tuple[str, ...]:
    """The sources whose name the whole query is. Only the most literal readings are kept."""
    tokens = plain_words(WORD.findall(query))
    word = "".join(tokens)
    ranks: dict[str, tuple[bool, bool, int]] = {}
    for language in languages if word else ():
        rules = language_rules(language)
        listings = list(name_listings(vocabulary, language))
        _, *spelled = plain_words(["", *(each.words.replace(" ", "") for each in listings)])
        # Inflecting only the names that start like the query keeps a search quick.
        key, *keys = rules.respelling.keys([word, *spelled])
        alike = [at for at, other in enumerate(keys) if other[:2] == key[:2]]
        if not alike:
            continue
        lexicon = Lexicon(rules, [listings[at] for at in alike])
        names = lexicon.find(word, key, "").names or lexicon.find_phrase(tokens).names
        listed = {listings[at].entry.source for at in alike if spelled[at] == word}
        for source, role, how in names:
            rank = (how != "exact", source not in listed, _ROLES.index(role))
            ranks[source] = min(rank, ranks.get(source, rank))
    best = min(ranks.values(), default=None)
    return tuple(source for source, rank in ranks.items() if rank == best)
