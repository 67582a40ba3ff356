"""Find the sources that a query of a word or two names."""

from collections.abc import Iterable

from pomander.text.lexicon import Lexicon
from pomander.text.rules import language_rules
from pomander.text.spelling import WORD, plain_words
from pomander.text.words import NAME_ROLES, name_listings
from pomander.vocabulary import Vocabulary

_ROLES = ("name", "doubtful", "related")


def named_sources(query: str, vocabulary: Vocabulary, languages: Iterable[str]) -> tuple[str, ...]:
    """The sources whose name the whole query is. Only the most literal readings are kept."""
    tokens = plain_words(WORD.findall(query))
    word = "".join(tokens)
    if not word:
        return ()
    ranks: dict[str, tuple[bool, bool, int]] = {}
    for language in languages:
        rules = language_rules(language)
        listings = list(name_listings(vocabulary, language))
        spelled = plain_words(listing.words.replace(" ", "") for listing in listings)
        # Inflecting only the names that start like the query keeps a search quick.
        key, *keys = rules.respelling.keys([word, *spelled] if listings else [word])
        alike = [at for at, other in enumerate(keys) if other[:2] == key[:2]]
        if not alike:
            continue
        lexicon = Lexicon(rules, [listings[at] for at in alike])
        entries, how = lexicon.find(word, key, "")
        if not entries and len(tokens) > 1:
            entries, how = lexicon.find_phrase(tokens), "exact"
        listed = {listings[at].entry for at in alike if spelled[at] == word}
        for entry in entries:
            if entry.role in NAME_ROLES:
                rank = (how != "exact", entry not in listed, _ROLES.index(entry.role))
                ranks[entry.source] = min(rank, ranks.get(entry.source, rank))
    best = min(ranks.values(), default=None)
    return tuple(source for source, rank in ranks.items() if rank == best)
