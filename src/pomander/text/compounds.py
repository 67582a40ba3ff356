"""Read a word from its halves: "Nelkengeruch", "tabaksrook", "tallow-candle"."""

from collections.abc import Callable, Container

from pomander.text.lexicon import Lexicon
from pomander.text.meanings import UNKNOWN, Word, meaning
from pomander.text.rules import QUALITY_ROLES, SMELL_ROLES, Rules

_CONTENT_ROLES = (
    SMELL_ROLES
    | QUALITY_ROLES
    | {"hint", "odourless", "look", "part", "head", "namesake", "likeness"}
)
_SHORTEST_HALF = 3
# Short words turn up inside others by chance, as "Eiche" does in "Zeichen".
_SHORTEST_ALONE = 6
_SHORTEST_UNKNOWN = 4


class Compounds:
    """Splits the closed compounds of one language."""

    def __init__(self, rules: Rules, lexicon: Lexicon) -> None:
        self._joints = rules.joints
        self._lexicon = lexicon
        self._halves: dict[str, Word] = {}

    def find(self, word: str, key: str) -> Word:
        """The meaning of a plain word, split as it is spelled or else by its key."""
        lexicon = self._lexicon
        found = self._split(word, lexicon.forms, self._half, alone=_SHORTEST_ALONE)
        if found is None and key != word:
            found = self._split(key, lexicon.forms_by_key, self._keyed_half, _SHORTEST_ALONE + 1)
        return found or self._lone_modifier(key)

    def _split(
        self, word: str, known: Container[str], half: Callable[[str], Word], alone: int
    ) -> Word | None:
        blocked = None
        for cut in range(_SHORTEST_HALF, len(word) - 1):
            if word[cut:] not in known or (head := half(word[cut:])) is UNKNOWN:
                continue
            if len(word) - cut < _SHORTEST_HALF and "head" not in head.roles:
                continue
            modifier = self._modifier(word[:cut], word[cut], known, half)
            whole = joined([modifier, head])
            if modifier.names and whole.roles & SMELL_ROLES:
                return whole
            if blocked is not None:
                continue
            is_long = len(word) - cut >= alone and self._is_dictionary_form(word[cut:], head)
            is_head = is_long or head.roles & {"head", "false_friend"}
            stands_alone = is_head and (cut >= _SHORTEST_UNKNOWN or modifier is not UNKNOWN)
            if stands_alone or (modifier.names and len(word) > alone + 1):
                if "false_friend" not in head.roles:
                    return whole
                blocked = whole  # Unless a smell follows: "tabaklucht" is no "klucht".
        return blocked

    def _is_dictionary_form(self, half: str, head: Word) -> bool:
        if head.names:
            return self._lexicon.is_listed(self._lexicon.forms_by_key.get(half, half))
        return "smell_verb" not in head.roles or "smell_adjective" in head.roles

    def _modifier(
        self, start: str, following: str, known: Container[str], half: Callable[[str], Word]
    ) -> Word:
        # The halves may share a letter: "Betttuch" was "Bettuch".
        for stem in (*(start.removesuffix(joint) for joint in self._joints), start + following):
            if (
                len(stem) >= _SHORTEST_HALF
                and stem in known
                and (word := half(stem)) is not UNKNOWN
            ):
                return word
        for cut in range(_SHORTEST_HALF, len(start) - _SHORTEST_UNKNOWN):
            if start[cut:] in known and (word := half(start[cut:])) is not UNKNOWN:
                return word
        return UNKNOWN

    def _lone_modifier(self, key: str) -> Word:
        for cut in range(len(key) - _SHORTEST_UNKNOWN, _SHORTEST_UNKNOWN, -1):
            if key[:cut] in self._lexicon.forms_by_key:
                return joined([meaning(names=self._keyed_half(key[:cut]).names), UNKNOWN])
        return UNKNOWN

    def _keyed_half(self, key: str) -> Word:
        return self._half(self._lexicon.forms_by_key[key])

    def _half(self, form: str) -> Word:
        if form not in self._halves:
            word = self._lexicon.meaning(form)
            blocks = "false_friend" in word.roles and len(form) > _SHORTEST_HALF
            telling = word.names or word.roles & _CONTENT_ROLES or blocks
            self._halves[form] = word if telling else UNKNOWN
        return self._halves[form]


def hyphenated(token: str, halves: list[str], words: list[Word]) -> Word:
    """The meaning of a word with hyphens that is not known as a whole."""
    # The halves of a word that a line break cut mean nothing by themselves: "Ei- gen".
    broken = (len(token.split()) > 1 or "\xad" in token) and not halves[-1][:1].isupper()
    if not all(word.names or word.roles & _CONTENT_ROLES for word in words):
        shortest = _SHORTEST_ALONE if broken else _SHORTEST_UNKNOWN
        words = [w if len(h) >= shortest else UNKNOWN for h, w in zip(halves, words, strict=True)]
    return joined(words)


def joined(halves: list[Word]) -> Word:
    """The meaning of a compound. The last half says what kind of thing it is."""
    *modifiers, head = halves
    if head.roles & {"look", "false_friend"}:
        return meaning(head.roles & {"look"})  # "Rosenrot" is a colour.
    if "likeness" in head.roles:  # "Bierartig" is an adjective, as "beery" is.
        likened = [name for modifier in modifiers for name in modifier.names]
        return meaning(names=[name._replace(role="related") for name in likened])
    roles = head.roles & _CONTENT_ROLES
    if head.roles >= {"air", "hint"} and any(modifier.names for modifier in modifiers):
        roles |= {"smell_noun"}  # "Lucht" is air, but "vischlucht" is a smell.
    how = "modifier" if head.names or roles else "lone modifier"
    names = [name._replace(how=how) for modifier in modifiers for name in modifier.names]
    if not roles & SMELL_ROLES:
        names = [name for name in names if name.role == "name"]
    how = "lone head" if all(modifier is UNKNOWN for modifier in modifiers) else "head"
    names += [name._replace(how=how) for name in head.names if name.role == "name"]
    for modifier in modifiers:
        if roles & SMELL_ROLES:
            roles |= modifier.roles & QUALITY_ROLES
        elif modifier.roles & SMELL_ROLES and "odourless" not in roles:
            roles |= {"smell_root"}
    word = meaning(roles, names)
    return word if word.notable else UNKNOWN
