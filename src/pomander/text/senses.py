"""Tell when a word of two meanings is about smell: "sentir", "rook", "duh"."""

from typing import TYPE_CHECKING

from pomander.text.odorous import is_odorous

if TYPE_CHECKING:
    from pomander.text.scan import Scan

LEADS_TO_NAME = frozenset({"of", "article", "inside", "quality", "degree", "negation"})
_LEADS_TO_NOUN = frozenset({"article", "quality", "look", "possessive", "place", "of", "edge"})
_SUBJECTS = ("pronoun", "clause", "relative")
_REACH = 7  # Tokens.
_NOUN_REACH = 12
_FEELING = frozenset({"animal", "body"})


def means_a_smell(passage: "Scan", at: int) -> bool:
    """The Slovene "duh" is a spirit, unless there is talk of taste or of what has a scent."""
    near = passage.words[max(at - _NOUN_REACH, 0) : at + _NOUN_REACH]
    named = passage.ancestry(n for word in near for n in word.names if n.role != "doubtful")
    # Sermons set the spirit beside flesh, blood, bread and fire.
    return "plant" in named or is_odorous(named) or "taste" in passage.roles_near(at, 3)


def means_to_smell(passage: "Scan", at: int) -> bool:
    """As in "ça sent le poisson", "ça sent bon" and "de stad rook naar vis"."""
    if passage.words[at].names:  # "Rook" is "smelled", but "de rook" is smoke.
        if passage.part(at - 1) in ("article", "quality"):
            return False
        if _stands_as_verb(passage, at):
            return True
    elif _has_thing_as_subject(passage, at):
        return True
    return _has_object(passage, at) or _goes_toward_a_name(passage, at)


def _stands_as_verb(passage: "Scan", at: int) -> bool:
    """As in "de hond rook de worst", "daar rook hij" and "als zij jasmijn rook"."""
    before, after = passage.beside(at, at)
    if after == "article":
        is_adverb = before == "word" and passage.part(at - 2) not in _LEADS_TO_NOUN - {"edge"}
        return before == "name" or is_adverb
    has_subject = passage.part(passage.governor(at - 1)) in _SUBJECTS
    return before == "name" and has_subject and passage.ends_clause(at)


def _has_thing_as_subject(passage: "Scan", at: int) -> bool:
    """A rose feels nothing, so "les roses sentent encore" is about smell."""
    before = at - 1 - (passage.part(at - 1) == "relative")
    if before < 0 or passage.marks[at]:
        return False
    sources = (name.source for name in passage.words[before].names if name.role == "name")
    return any(_FEELING.isdisjoint(passage.vocabulary.lineage(source)) for source in sources)


def _has_object(passage: "Scan", at: int) -> bool:
    """Whether a source follows, or a word for how it smells."""
    for after in passage.rest_of_clause(at, _REACH):
        roles = passage.roles(after)
        goes_on = passage.beside(after, after)[1] in ("word", "degree", "relative", "quality")
        if "smell_adverb" in roles and not (goes_on and "neutral" in roles):  # "Sent fort bien".
            return True
        if passage.part(after) not in LEADS_TO_NAME and roles.isdisjoint({"only", "degree"}):
            names = () if passage.words[at].names else passage.words[after].names
            return any(name.role == "name" for name in names)
    return False


def _goes_toward_a_name(passage: "Scan", at: int) -> bool:
    """Whether its clause says what it smells of: "rook de stad naar vis", "die naar vis rook"."""
    if "air" in passage.roles(at) or passage.part(at - 1) in _LEADS_TO_NOUN:
        return False
    for step in (1, -1):
        for place in passage.rest_of_clause(at, _REACH, step):
            if "toward" in passage.roles(place):
                named = range(place + 1, min(place + 4, len(passage.words)))
                return any(passage.words[each].names for each in named if each != at)
            if passage.part(place) == "spread" or (step > 0 and passage.part(place) == "and"):
                break
    return False
