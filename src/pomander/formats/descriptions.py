"""Combine what several places say of one work."""

from pomander.records import Description


def merged(first: Description, second: Description) -> Description:
    """`first`, with its gaps filled from `second`."""
    return Description(
        title=first.title or second.title,
        creator=first.creator or second.creator,
        years=first.years or second.years,
        language=first.language or second.language,
        extra={**second.extra, **first.extra},
    )
