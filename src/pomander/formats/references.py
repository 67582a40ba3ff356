"""What a path or URL in someone's table refers to, whichever system it was typed on."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from pomander.formats.cells import cell_text

# Every picture of an IIIF image service has one of these names.
_NAMELESS = re.compile(r"(default|native|color|gray|grey|bitonal)\.\w+")


def is_url(reference: object) -> bool:
    """Whether this is an http or https address."""
    return isinstance(reference, str) and clean(reference)[:8].lower().startswith(
        ("http://", "https://")
    )


def clean(reference: object) -> str:
    """Without padding, or the quotes that Windows' "Copy as path" adds."""
    text = cell_text(reference)
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def parts_of(reference: str) -> tuple[str, ...]:
    """The folders and file name of a path or URL."""
    if is_url(reference) or reference.lower().startswith("file:"):
        reference = unquote(re.split("[?#]", reference)[0])
    return tuple(part for part in re.split(r"[\\/]", reference) if part not in ("", "."))


def name_of(reference: str) -> str:
    """The file name, `folded`; blank if it does not tell one picture from another."""
    name = folded("".join(parts_of(reference)[-1:]))
    return "" if _NAMELESS.fullmatch(name) and is_url(reference) else name


def folded(name: str) -> str:
    """A name as Windows and macOS compare it: whatever its case or the form of its accents."""
    return unicodedata.normalize("NFC", name).casefold()


class NameIndex:
    """Files, to be found by the end of a path or URL."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_ending: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for path in paths:
            self._by_ending[(name_of(path),)].append(path)
        self._refined: set[tuple[str, ...]] = set()

    def find(self, reference: str, *, depth: int = 1) -> list[str]:
        """The files that end most like `reference`, and in at least `depth` of its parts."""
        parts = tuple(map(folded, parts_of(reference)))
        found = self._by_ending.get((name_of(reference),), [])
        for length in range(2, max(len(parts), depth) + 1):
            if not found or (len(found) == 1 and length > depth):
                break
            self._refine(parts[1 - length :], found)
            closer = self._by_ending.get(parts[-length:], []) if length <= len(parts) else []
            if not closer:
                return found if length > depth else []
            found = closer
        return found

    def _refine(self, ending: tuple[str, ...], paths: list[str]) -> None:
        """Index by one more folder: a thousand books may each have a 0001.jpg."""
        if ending not in self._refined:
            self._refined.add(ending)
            for path in paths:
                longer = tuple(map(folded, parts_of(path)[-len(ending) - 1 :]))
                if longer != ending:
                    self._by_ending[longer].append(path)
