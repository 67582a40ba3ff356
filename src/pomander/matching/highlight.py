"""Cut a text at its mentions, for pages that highlight words."""

from collections.abc import Iterable

from pomander.records import Mention


def segments(text: str, mentions: Iterable[Mention]) -> list[tuple[str, Mention | None]]:
    """The whole text in pieces, each with the mention that it is, if any.

    Of mentions that overlap, the one that starts first is kept, and then the likeliest.
    """
    pieces: list[tuple[str, Mention | None]] = []
    position = 0
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.score)):
        if position <= mention.start < mention.end <= len(text):
            pieces.append((text[position : mention.start], None))
            pieces.append((text[mention.start : mention.end], mention))
            position = mention.end
    pieces.append((text[position:], None))
    return [piece for piece in pieces if piece[0]]
