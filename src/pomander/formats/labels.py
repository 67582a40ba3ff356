"""Read a YES or NO as people and spreadsheets write it."""

from typing import Literal

from pomander.errors import InputError
from pomander.formats.cells import cell_text, is_placeholder

# Excel shows, and saves to CSV, its booleans in the user's language.
_YES = {"yes", "y", "true", "t", "1", "1.0", "1,0", "ja", "oui", "si", "sì", "da"}
_YES |= {"wahr", "vrai", "vero", "waar"}
_NO = {"no", "n", "false", "f", "0", "0.0", "0,0", "nein", "non", "ne", "nee"}
_NO |= {"falsch", "faux", "falso", "onwaar"}


def parse_label(value: object) -> Literal["YES", "NO"] | None:
    """The label for `yes`, `1` or `TRUE` and their opposites, or None if there is none."""
    text = cell_text(value).casefold()
    if text in _YES:
        return "YES"
    if text in _NO:
        return "NO"
    if is_placeholder(value):
        return None
    raise InputError(f"The label '{cell_text(value)[:50]}' is neither YES nor NO.")
