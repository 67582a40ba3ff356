"""Tell whether a passage and a picture evoke the same smell."""

from typing import TYPE_CHECKING

from pomander.lazy import lazy_exports

if TYPE_CHECKING:
    from pomander.matching.matcher import Matcher
    from pomander.matching.pairs import Match, Pair
    from pomander.matching.profile import Profile
    from pomander.matching.shared import Evidence
else:
    __getattr__ = lazy_exports(
        Evidence="pomander.matching.shared",
        Match="pomander.matching.pairs",
        Matcher="pomander.matching.matcher",
        Pair="pomander.matching.pairs",
        Profile="pomander.matching.profile",
    )

__all__ = ["Evidence", "Match", "Matcher", "Pair", "Profile"]
