"""Read a passage or a book into smell sources."""

from pomander.text.reader import TextReader

__all__ = ["TextReader"]
