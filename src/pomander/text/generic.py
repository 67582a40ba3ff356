"""Tell when "perfume" stands for any smell, and "fumes" for any vapour."""

from pomander.text.routes import owner
from pomander.text.scan import Found, Scan
from pomander.text.surroundings import Surroundings

_BEFORE_OWNER = frozenset({"of", "article", "possessive", "quality", "look"})
_TRADE_REACH = 8  # Tokens.


def means_any_smell(passage: Scan, found: Found, around: Surroundings) -> bool:
    """Whether a name that is a smell word too is only that: "the perfume of roses"."""
    at = found.first
    if found.name.how.endswith("modifier"):
        return False
    is_doubtful, is_plural = found.name.role == "doubtful", passage.is_plural(at)
    if is_doubtful and not is_plural and owner(passage, at) is not None:
        return True
    if found.name.source != "perfume":
        return False
    if _is_natural(passage, found):
        return True
    # "Smelled of perfume" has a substance, but "exhaled a perfume" has not.
    is_given_off = around.back is not None and "spread" in passage.roles(around.back.to)
    is_unsure = is_doubtful and (is_given_off or not around.linked)
    if is_unsure and not is_plural and "making" not in passage.roles_near(at, _TRADE_REACH):
        return True
    is_abroad = not passage.roles_near(at, 4).isdisjoint({"spread", "air"})
    # "The flowers shed their perfumes".
    return is_abroad and (is_plural if passage.is_possessed(at) else is_unsure)


def means_any_vapour(passage: Scan, found: Found) -> bool:
    """Whether a word such as "fumes" is no smoke: "the fumes of the acid"."""
    is_vague = found.name.role == "doubtful" and "hint" in passage.roles(found.first)
    return is_vague and owner(passage, found.first) not in (None, found.first)


def _is_natural(passage: Scan, found: Found) -> bool:
    """As in "the perfumes of the garden", "das Parfüm der Rosen" and "perfumed blossoms"."""
    at, is_adjective = found.first, found.name.role == "related"
    if found.last > at or not (is_adjective or passage.part(at + 1) == "of"):
        return False
    step = -1 if is_adjective and passage.rules.modifier_follows else 1
    for beside in passage.rest_of_clause(at, 1 if is_adjective else 4, step):
        if (part := passage.part(beside)) not in _BEFORE_OWNER:
            is_plant = "plant" in passage.ancestry(passage.words[beside].names)
            return is_plant or part == "air" or (part == "part" and not is_adjective)
    return False
