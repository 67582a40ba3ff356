"""What it means for a passage and a picture to share a smell source."""

from collections.abc import Iterable
from dataclasses import dataclass

from pomander.records import LIKELY, Mention, Sighting
from pomander.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Evidence:
    """A source that both sides may have, with the words that name it and the box that shows it."""

    source: str
    score: float  # The probability that the passage smells of it and the picture shows it.
    mention: Mention
    sighting: Sighting


def shared_sources(
    vocabulary: Vocabulary, mentions: Iterable[Mention], sightings: Iterable[Sighting]
) -> list[Evidence]:
    """Each source that the two may share, likeliest first, unlikely ones included.

    A source is as specific as both sides allow: "flowers" and a rose share `flower`; "cigar" and a
    pipe share `tobacco`; "cigar" and a cigar share `cigar`; "rose" and a tulip share nothing.
    """
    seen = {sighting.source: sighting for sighting in sightings}
    shared: dict[str, Evidence] = {}
    for mention in mentions:
        candidates = [seen[name] for name in vocabulary.evoked(mention.source) if name in seen]
        if not candidates:
            continue
        likeliest = max(candidates, key=lambda sighting: sighting.score)
        finest = next((sighting for sighting in candidates if sighting.score >= LIKELY), likeliest)
        score = mention.score * likeliest.score
        if finest.source not in shared or score > shared[finest.source].score:
            shared[finest.source] = Evidence(finest.source, score, mention, finest)
    return sorted(shared.values(), key=lambda evidence: (-evidence.score, evidence.source))
