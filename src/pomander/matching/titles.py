"""Let a picture's title strengthen what is seen in it, without ever standing in for it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from pomander.records import LANGUAGES, Sighting
from pomander.text import TextReader
from pomander.vocabulary import Vocabulary

# Set by judgement: smellbench's pictures were often chosen by title, so a fit would overrate them.
TITLE_ODDS = 4.0
# Below this the picture gives no real sign of the source, and "Rosa Bonheur's studio" is no rose.
FAINTLY_SEEN = 0.1
LONGEST_TITLE = 1000


def named_in_title(vocabulary: Vocabulary, reader: TextReader, title: str) -> set[str]:
    """The sources that a title names, and those above them.

    A title is too short to tell its language, which is seldom the passage's, so all six are tried.
    """
    return {
        source
        for language in LANGUAGES
        for mention in reader.read(title[:LONGEST_TITLE], language).mentions
        for source in vocabulary.lineage(mention.source)
    }


def strengthen(sightings: Iterable[Sighting], named: Collection[str]) -> tuple[Sighting, ...]:
    """The sightings, likeliest first, with better odds for those that the title names."""

    def strengthened(sighting: Sighting) -> Sighting:
        if sighting.source not in named or sighting.score < FAINTLY_SEEN:
            return sighting
        weight = TITLE_ODDS * sighting.score
        return replace(sighting, score=weight / (weight + 1 - sighting.score))

    return tuple(sorted(map(strengthened, sightings), key=lambda sighting: -sighting.score))
