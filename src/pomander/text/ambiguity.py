"""Settle a word of two meanings by its neighbours."""

from typing import TYPE_CHECKING

from pomander.text.meanings import UNKNOWN, Name, Word, meaning
from pomander.text.senses import LEADS_TO_NAME, means_a_smell, means_to_smell

if TYPE_CHECKING:
    from pomander.text.scan import Scan

_LONGEST_ABBREVIATION = 3
_DEATH_REACH = 12  # Tokens.
_BODY, _CORPSE = "body", Name("corpse", "name", "exact")
_PERFUME = Name("perfume", "name", "exact")
_SMELL_VERB = meaning(frozenset({"smell_verb"}))
_SMELL_NOUN = meaning(frozenset({"smell_noun"}))
_POSSESSIVE = meaning(frozenset({"possessive"}))
_OF_ANY_SMELL = frozenset({"spread", "air", "pleasant", "sensation"})
_NOUN_LIKE = frozenset({"name", "smell_noun", "air"})
_VERB_LIKE = frozenset({"word", "clause", "spread", "making", "copula"})


def settled(passage: "Scan", at: int) -> Word:
    """What a token means where it stands."""
    word = passage.words[at]
    if "sense" in word.roles and means_to_smell(passage, at):
        return _SMELL_VERB
    if "vague" in word.roles and means_a_smell(passage, at):
        return _SMELL_NOUN
    if "homograph" in word.roles and _follows_noun(passage, at):
        return UNKNOWN
    if word.names and "dead" in word.roles and _is_adjective(passage, at):
        return meaning(word.roles)
    if word.names and passage.tokens[at].istitle() and _is_person(passage, at):
        return UNKNOWN
    if "worn" in word.roles and _is_worn(passage, at):
        return meaning(word.roles, [_PERFUME])
    is_body = any(name.source == _BODY and name.role != "related" for name in word.names)
    if is_body and _is_dead(passage, at):
        return meaning(word.roles, [_CORPSE])
    is_plain_name = word.names and not word.names[0].how.endswith("modifier")
    if is_plain_name and word.smell_kind == "smell_noun" and _is_substance(passage, at):
        return word._replace(names=tuple(name._replace(role="name") for name in word.names))
    return word


def settled_copula(word: Word, following: Word) -> Word:
    """The Dutch "zijn" is "are", but before a noun it is "his"."""
    if "possessive" not in word.roles:
        return word
    is_name = any(name.role == "name" for name in following.names)
    return _POSSESSIVE if is_name or following.smell_kind == "smell_noun" else word


def _is_worn(passage: "Scan", at: int) -> bool:
    """Whether a plain word for smell is a perfume: "drenched in scent"."""
    handler = _handler(passage, at)
    return handler is not None and handler < at and passage.part(at + 1) != "of"


def _is_substance(passage: "Scan", at: int) -> bool:
    """Whether a "perfume" is handled, or is in the plural with nothing to give it off."""
    if _handler(passage, at) is not None:
        return True
    if not passage.is_plural(at) or passage.is_possessed(at) or passage.part(at + 1) == "of":
        return False
    near = passage.words[max(at - 4, 0) : at] + passage.words[at + 1 : at + 5]
    has_flowers = any(name.source == "flower" for word in near for name in word.names)
    return not has_flowers and all(word.roles.isdisjoint(_OF_ANY_SMELL) for word in near)


def _handler(passage: "Scan", at: int) -> int | None:
    """The word that pours, bottles or lists a "perfume", and so makes a substance of it."""
    if passage.part(at + 1) == "of" and not passage.is_plural(at):
        return None
    # "The rose pours its perfume", and "what makes the perfume so sweet".
    if passage.is_possessed(at) or passage.part(at + 1) == "degree":
        return None
    before = passage.governor(at, past=("of", "place", "and"))
    while passage.part(before) in ("copula", "pronoun") and passage.part(before + 1) != "article":
        before -= 1  # "Polili so jo z dišavami".
    if "making" in passage.roles(before) and "stop" not in passage.marks[before + 1 : at + 1]:
        # Not "le vent portait des parfums".
        return None if "air" in passage.roles(before - 1) else before
    after = at + 1
    while passage.part(after) in ("and", "article", "copula", "relative", "pronoun"):
        after += 1
    is_one_sentence = "stop" not in passage.marks[at + 1 : after + 1]
    return after if is_one_sentence and "making" in passage.roles(after) else None


def _is_dead(passage: "Scan", at: int) -> bool:
    """Whether a body is spoken of with death, burial or a tomb."""
    near = passage.words[max(at - _DEATH_REACH, 0) : at + _DEATH_REACH]
    return any(
        "burial" in word.roles or any(name.source == _CORPSE.source for name in word.names)
        for word in near
    )


def _follows_noun(passage: "Scan", at: int) -> bool:
    """After a noun, "rose" is a verb or a colour: "the hills rose", "noire ou rose"."""
    if passage.part(at - 1) == "look" and passage.marks[at] == "comma":
        return passage.tokens[at].islower()
    is_subject = passage.part(at - 1) in ("word", "part") and passage.is_plural(at - 1)
    if is_subject and not passage.is_plural(at) and not passage.gaps[at].strip():
        return passage.tokens[at].islower()
    among_colours = (passage.part(at - 2), passage.part(at - 1)) == ("look", "and")
    return (passage.part(at - 1) in _NOUN_LIKE or among_colours) and not passage.gaps[at].strip()


def _is_adjective(passage: "Scan", at: int) -> bool:
    """Whether a word is said of a thing beside it: "dead leaves", "bois mort"."""
    before = passage.part(at - 1) if not passage.gaps[at].strip() else ""
    after = passage.part(at + 1) if not passage.gaps[at + 1].strip() else ""
    return not {before, after}.isdisjoint({"name", "part", "air"})


def _is_person(passage: "Scan", at: int) -> bool:
    """Whether a capitalised name is somebody's: "Mrs. Bull", "Herr Fuchs", "said Violet"."""
    gap = passage.gaps[at].strip()
    if "title" in passage.roles(at - 1):
        # A full stop after a whole word ends a sentence: "... said the lady. Roses stood there."
        return gap in ("", "." * (len(passage.tokens[at - 1]) <= _LONGEST_ABBREVIATION))
    if "given_name" not in passage.roles(at):
        return False
    if at == 0 or gap:
        sniffs = "smell_verb" in passage.roles(at + 1) and passage.part(at + 2) == "article"
        return (sniffs or "acting" in passage.roles(at + 1)) and not passage.marks[at + 1]
    # Old books capitalise any noun, but give it an article: "the damask Rose".
    return passage.part(at - 1) in _VERB_LIKE and passage.part(at - 2) not in LEADS_TO_NAME
