"""Weigh a scanned passage: does it speak of smell, and of which of the things that it names?"""

from collections.abc import Sequence
from typing import NamedTuple

from pomander.records import LIKELY, Mention, TextReading
from pomander.text.bystanders import is_bystander
from pomander.text.context_features import context_features
from pomander.text.denials import is_odourless
from pomander.text.model import Models, probability
from pomander.text.name_features import name_features
from pomander.text.passage_features import passage_features
from pomander.text.qualities import describe
from pomander.text.routes import neighbours
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings, surroundings
from pomander.text.ties import is_tied

_NO_SMELL_WORD = Surroundings(None, None, linked=False, speaks=False)
_ODOURLESS, _BYSTANDER = 0.05, 0.3
_SELF_EVIDENT = 0.55
_ANY_SMELL = ("miasma", "aromatic", "spice")  # Their names may say no more than "a smell".
_GUESSES = ("misread", "lone head", "lone modifier")


class Candidate(NamedTuple):
    """A name with all the evidence about it."""

    found: Found
    around: Surroundings
    name_features: list[str]
    context_features: list[str]
    ceiling: float  # Below 1 if grammar rules it out.


def candidates(passage: Scan) -> list[Candidate]:
    """Each name in the passage."""
    result = []
    for index, found in enumerate(passage.names):
        around, others = surroundings(passage, found), neighbours(passage, index)
        own = name_features(passage, found, others, around)
        context = context_features(passage, index, others, around)
        highest = _ceiling(passage, found, around, passage.vocabulary.lineage(found.name.source))
        result.append(Candidate(found, around, own, context, highest))
    return result


def _ceiling(passage: Scan, found: Found, around: Surroundings, lineage: Sequence[str]) -> float:
    """The highest score that the grammar allows a name."""
    if is_odourless(passage, found, around):
        return _ODOURLESS
    return _BYSTANDER if around.has_cue and is_bystander(passage, found, around, lineage) else 1.0


def best_mentions(named: list[Candidate], logits: list[float]) -> list[int]:
    """For each source, the index of its likeliest mention that grammar does not rule out."""
    order = sorted(range(len(named)), key=lambda at: (logits[at], -at))
    return list(
        {named[at].found.name.source: at for at in order if named[at].ceiling == 1}.values()
    )


def weigh(passage: Scan, models: Models, keep_guesses: bool) -> TextReading:
    """The reading of a passage. A name that may well mean something else stays only if smelled."""
    smell = probability(models.passage.logit(passage_features(passage)))
    mentions = []
    for found, score, around in _scored(passage, models):
        score = _within(score, smell)
        if score >= LIKELY or keep_guesses or _is_certain(found):
            start, end = passage.span(found.first, found.last)
            words, description = passage.text[start:end], describe(passage, found, around)
            mentions.append(Mention(found.name.source, score, start, end, words, *description))
    return TextReading(passage.language, smell, tuple(mentions))


def _within(score: float, smell: float) -> float:
    """Nothing is surer than that the passage speaks of smell. A plain cap would tie the best."""
    if min(score, smell) <= LIKELY:
        return min(score, smell)
    return round(LIKELY + (smell - LIKELY) * (score - LIKELY) / (1 - LIKELY), 4)


def _scored(passage: Scan, models: Models) -> list[tuple[Found, float, Surroundings]]:
    # Most sentences of a book have no word for smell, and the passage's own score decides them.
    if not passage.cues:
        return [(found, 1.0, _NO_SMELL_WORD) for found in passage.names]
    named = candidates(passage)
    logits = [models.mention.logit(each.name_features + each.context_features) for each in named]
    scores = list(map(probability, logits))
    likeliest = best_mentions(named, logits)
    for logit, at in _concept_logits(passage, named, logits, likeliest, models):
        # A source can be likely on weak wording, but sure only on plain wording.
        scores[at] = min(probability(logit), round((1 + scores[at]) / 2, 4))
    for at in likeliest:
        if _says_its_smell(passage, named[at]):
            scores[at] = max(scores[at], _SELF_EVIDENT)
    return [
        (each.found, _sharpened(passage, each, min(score, each.ceiling)), each.around)
        for each, score in zip(named, scores, strict=True)
    ]


def _says_its_smell(passage: Scan, named: Candidate) -> bool:
    """As "scented water" and "Brandgeruch" do. Annotators mark those as smell words instead."""
    (source, role, how), first, last = named.found
    if role != "name" or how.endswith("modifier") or not named.around.speaks:
        return False
    roles = passage.roles(first)
    is_telling = "smell_noun" in roles or (last > first and "smell_verb" not in roles)
    return source == "perfume" or (is_telling and source not in _ANY_SMELL)


def _sharpened(passage: Scan, named: Candidate, score: float) -> float:
    """The models hedge, but a sure name that grammar ties to its smell is seldom wrong."""
    if score <= LIKELY or not _is_certain(named.found):
        return score
    if not is_tied(passage, named.found, named.around):
        return score
    return round(score**2 / (score**2 + (1 - score) ** 2), 4)  # Twice the log-odds.


def _concept_logits(
    passage: Scan, named: list[Candidate], logits: list[float], likeliest: list[int], models: Models
) -> list[tuple[float, int]]:
    """For each labelled concept, the log-odds that it is smelled and the mention that shows it."""
    best: dict[str, tuple[float, int]] = {}
    for at in likeliest:
        if concept := models.concept(passage.vocabulary.lineage(named[at].found.name.source)):
            scored = models.source.logit(named[at].name_features, logits[at]), at
            best[concept] = max(scored, best.get(concept, scored))
    return list(best.values())


def _is_certain(found: Found) -> bool:
    return found.name.role != "doubtful" and found.name.how not in _GUESSES
