"""Build a document's text from the pieces that its markup holds."""

from pomander.records import Description, Document

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_STRENGTH = ("", SPACE, LINE, PARAGRAPH)


class RunningText:
    """Words, with the strongest break that was asked for between each two."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._pages: list[tuple[int, str]] = []
        self._page: str | None = None
        self._gap = ""
        self._glued = False

    def write(self, text: str | None) -> None:
        """Add text. White space in XML is layout, so any run of it is one space."""
        if not text:
            return
        if text[0].isspace():
            self.separate(SPACE)
        if words := " ".join(text.split()):
            gap = self._gap if self._pieces else ""
            if self._page is not None:
                self._pages.append((self._length + len(gap), self._page))
            self._pieces += (gap, words)
            self._length += len(gap) + len(words)
            self._gap, self._glued, self._page = SPACE if text[-1].isspace() else "", False, None

    def separate(self, gap: str) -> None:
        """Put at least this `gap` before the next word."""
        if not self._glued or gap == PARAGRAPH:
            self._gap = max(self._gap, gap, key=_STRENGTH.index)

    def glue(self) -> None:
        """The next piece continues the last word, whatever lines and pages lie between."""
        self._gap, self._glued = "", True

    def turn_page(self, label: str) -> None:
        """The next word is on this page."""
        self._page = label

    def document(self, description: Description) -> Document:
        """All that was written."""
        return Document("".join(self._pieces), description, tuple(self._pages))
