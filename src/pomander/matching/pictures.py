"""Find and encode many pictures, so that later ones download while earlier ones are encoded."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from pomander.errors import InputError
from pomander.formats.locations import Locator, is_url
from pomander.records import Progress

T = TypeVar("T")


def encode_pictures(
    references: Iterable[str],
    locator: Locator,
    encode_all: Callable[[Iterable[Path]], Iterator[T | InputError]],
    progress: Progress,
) -> Iterator[tuple[str, T | InputError]]:
    """Each distinct path or URL with its encoding, or the reason that it has none, in any order."""
    distinct = list(dict.fromkeys(references))
    found: deque[tuple[str, Path]] = deque()
    missing: list[tuple[str, InputError]] = []

    def paths() -> Iterator[Path]:
        for reference, path in zip(distinct, locator.locate_all(distinct), strict=True):
            if isinstance(path, InputError):
                missing.append((reference, path))
            else:
                found.append((reference, path))
                yield path

    for done, encoding in enumerate(encode_all(paths()), 1):
        reference, path = found.popleft()
        if isinstance(encoding, InputError) and is_url(reference) and path.name not in reference:
            # The name of a file in the download cache means nothing to the user.
            encoding = InputError(str(encoding).replace(str(path), reference))
        progress("Reading pictures", done + len(missing), len(distinct))
        yield reference, encoding
    yield from missing
