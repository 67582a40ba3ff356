"""Sources that are known for their smell, and so seldom stand near a smell word by chance."""

from collections.abc import Iterable

_ODOROUS = frozenset(
    {"rose", "violet", "jasmine", "lavender", "lily", "carnation", "hyacinth", "lilac", "bouquet"}
    | {"lily_of_the_valley", "orange_blossom", "orris_root", "tuberose", "honeysuckle"}
    | {"mignonette", "heliotrope", "linden_blossom", "herb", "spice", "garlic", "aromatic"}
    | {"incense", "tobacco", "smoke", "filth", "carcass", "corpse", "sweat", "breath", "urine"}
    | {"flatulence", "sulphur", "ammonia", "hydrogen_sulphide", "tar", "turpentine", "marsh"}
    | {"stable"}
)


def is_odorous(lineage: Iterable[str]) -> bool:
    """Whether a source, or one that it is a kind of, is known for its smell."""
    return not _ODOROUS.isdisjoint(lineage)
