"""Drop a sense of a name that the things around it rule out."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pomander.text.scan import Found, Scan

_ALIKE = frozenset({"flower", "spice"})
_NEIGHBOURS = 4  # Names, on each side.
_ANATOMY_REACH = 30  # Tokens.


def in_fitting_senses(passage: "Scan") -> list["Found"]:
    """The passage's names."""
    return [
        found
        for index, found in enumerate(passage.names)
        if not (_is_outnumbered(passage, index) or _is_not_meat(passage, index))
    ]


def _is_outnumbered(passage: "Scan", index: int) -> bool:
    """Among spices, "Nelken" are not carnations; among flowers, they are not cloves."""
    found = passage.names[index]
    senses = passage.words[found.first].names
    if len(senses) < 2 or not passage.ancestry(senses) >= _ALIKE:
        return False
    company = _ALIKE & _company(passage, index)
    return len(company) == 1 and company.isdisjoint(passage.vocabulary.lineage(found.name.source))


def _is_not_meat(passage: "Scan", index: int) -> bool:
    """Whether "flesh" is that of a fruit, a mushroom or a person."""
    (source, role, _), at, _ = passage.names[index]
    if source != "meat" or "flesh" not in passage.roles(at):
        return False
    company = _company(passage, index)
    if "animal" in company:
        return False
    # The German "unser Fleisch" may be a ship's stores, but "her flesh" is not.
    is_living = passage.is_possessed(at) and (role == "doubtful" or "plant" in company)
    return is_living or "anatomy" in passage.roles_near(at, _ANATOMY_REACH)


def _company(passage: "Scan", index: int) -> set[str]:
    """What the nearest other words name, and what those are kinds of."""
    near = passage.names[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
    first = passage.names[index].first
    return passage.ancestry(other.name for other in near if other.first != first)
