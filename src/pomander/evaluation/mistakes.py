"""The wrong answers that were given most firmly, with what can be read of their evidence."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pomander.evaluation.outcomes import Outcome
from pomander.records import Box, Mention, Sighting

# Evidence may come from another program. What is malformed is left undrawn.
MALFORMED = (KeyError, TypeError, ValueError, OverflowError)


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong answer, ready to be shown."""

    outcome: Outcome
    text: str
    image: str
    mentions: list[Mention]
    sightings: list[Sighting]


def worst_mistakes(outcomes: Iterable[Outcome], answer: str, count: int) -> list[Mistake]:
    """The wrong YES answers with the highest scores, or the wrong NO answers with the lowest."""
    wrong = [one for one in outcomes if one.label == answer != one.gold.label]
    wrong.sort(key=lambda outcome: outcome.score or 0.0, reverse=answer == "YES")
    return [_mistake(outcome) for outcome in wrong[:count]]


def _mistake(outcome: Outcome) -> Mistake:
    record = {**outcome.pair, **outcome.answer}
    mentions, sightings = [], []
    evidence = outcome.answer.get("evidence") or []
    with suppress(*MALFORMED):
        for one in evidence:
            source, start, end = str(one["source"]), int(one["start"]), int(one["end"])
            mentions.append(Mention(source, float(one["text_score"]), start, end, one["words"]))
            sightings.append(
                Sighting(source, float(one["image_score"]), Box(*map(int, one["box"])))
            )
    text, image = (str(record.get(key) or "") for key in ("text", "image"))
    return Mistake(outcome, text, image, mentions, sightings)
