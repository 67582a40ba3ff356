"""What a path or URL in someone's table refers to, whichever system it was typed on."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from pomander.formats.cells import cell_text

# Every picture of an IIIF image service has one of these names.
_NAMELESS = re.compile(r"(default|native|color|gray|grey|bitonal)\.\w+")
_URL = re.compile(r'[\s"\u200b\ufeff]*https?://', re.IGNORECASE)
_DEEPEST = 16


def is_url(reference: object) -> bool:
    """Whether this is an http or https address."""
    return isinstance(reference, str) and bool(_URL.match(reference))


def clean(reference: object) -> str:
    """Without padding, or the quotes that Windows' "Copy as path" adds."""
    text = cell_text(reference)
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def parts_of(reference: str) -> tuple[str, ...]:
    """The folders and file name of a path or URL."""
    if is_url(reference) or reference.lower().startswith("file:"):
        reference = unquote(re.split("[?#]", reference)[0])
    return tuple(
        [part for part in reference.replace("\\", "/").split("/") if part not in ("", ".")]
    )


def name_of(reference: str) -> str:
    """The file name, `folded`; blank if it does not tell one picture from another."""
    name = folded("".join(parts_of(reference)[-1:]))
    return "" if _NAMELESS.fullmatch(name) and is_url(reference) else name


def folded(name: str) -> str:
    """A name as Windows and macOS compare it: whatever its case or the form of its accents."""
    return unicodedata.normalize("NFC", name).casefold()


def required_depths(references: Iterable[str]) -> dict[str, int]:
    """For each reference, how many of its last parts it takes to tell it from the others.

    a/1.jpg and b/1.jpg are two pictures, so a file that is merely called 1.jpg is neither.
    """
    works = {reference: _identity(reference) for reference in references}
    endings = Counter(
        parts[-length:] for parts, _ in set(works.values()) for length in range(1, len(parts) + 1)
    )
    return {
        reference: next(
            (n for n in range(1, len(parts) + 1) if endings[parts[-n:]] == 1), len(parts)
        )
        for reference, (parts, _) in works.items()
    }


def _identity(reference: str) -> tuple[tuple[str, ...], str]:
    parts = tuple(map(folded, parts_of(reference)))
    if is_url(reference):
        return parts[1:][-_DEEPEST:], reference.partition("?")[2]
    return parts[-_DEEPEST:], ""


class NameIndex:
    """Files, to be found by the end of a path or URL."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_ending: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for path in paths:
            self._by_ending[(name_of(path),)].append(path)
        self._refined: set[tuple[str, ...]] = set()

    def find(self, reference: str, *, depth: int = 1) -> list[str]:
        """The files that end most like `reference`, and in at least `depth` of its parts."""
        found = self._by_ending.get((name_of(reference),), [])
        if len(found) <= 1 and depth == 1:
            return found
        parts = tuple(map(folded, parts_of(reference)))
        for length in range(2, min(len(parts), _DEEPEST) + 1):
            if not found or (len(found) == 1 and length > depth):
                break
            self._refine(parts[1 - length :], found)
            closer = self._by_ending.get(parts[-length:], [])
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
