"""What speaks of smell near a name."""

from typing import NamedTuple

from pomander.text.lists import is_linked_on, link_back
from pomander.text.routes import Route, routes
from pomander.text.rules import SMELL_ROLES
from pomander.text.scan import Found, Scan


class Surroundings(NamedTuple):
    """The nearest smell word on each side of a name."""

    back: Route | None
    on: Route | None
    linked: bool  # Whether the name is what a smell word is "of" or "like".
    speaks: bool  # Whether the name is a smell word itself: "perfume", "Nelkengeruch".

    @property
    def has_cue(self) -> bool:
        """Whether anything within reach speaks of smell."""
        return bool(self.back or self.on or self.speaks)

    @property
    def nearest(self) -> Route | None:
        """The way to the smell word that the name most likely belongs to."""
        back, on = self.back, self.on
        if self.linked or back is None or on is None:
            return back or on
        return min(back, on, key=lambda route: (route.stops, len(route.steps) + 2 * route.commas))


def surroundings(passage: Scan, found: Found) -> Surroundings:
    """A name that is linked to the word after it has nothing to do with the one before."""
    back, on = routes(passage, passage.cues, found)
    speaks = not passage.roles(found.first).isdisjoint(SMELL_ROLES)
    speaks |= found.name.how == "modifier" and passage.is_cue(found.first)  # "Tabakswalm".
    if back and (link := link_back(passage, found, back)):
        return Surroundings(link, on, True, speaks)
    if on and is_linked_on(passage, found, on):
        return Surroundings(None, on, True, speaks)
    return Surroundings(back, on, False, speaks)
