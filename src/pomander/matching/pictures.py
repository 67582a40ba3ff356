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
    """Each distinct path or URL in turn, with its encoding or the reason that it has none."""
    distinct = list(dict.fromkeys(references))
    waiting: deque[tuple[str, Path | InputError]] = deque()

    def paths() -> Iterator[Path]:
        for reference, path in zip(distinct, locator.locate_all(distinct), strict=True):
            waiting.append((reference, path))
            if not isinstance(path, InputError):
                yield path

    def missing() -> Iterator[tuple[str, InputError]]:
        while waiting and isinstance(error := waiting[0][1], InputError):
            yield waiting.popleft()[0], error

    def results() -> Iterator[tuple[str, T | InputError]]:
        for encoding in encode_all(paths()):
            yield from missing()
            reference, path = waiting.popleft()
            if isinstance(encoding, InputError) and is_url(reference):
                # The name of a file in the download cache means nothing to the user.
                encoding = InputError(str(encoding).replace(str(path), reference))
            yield reference, encoding
        yield from missing()

    for done, result in enumerate(results(), 1):
        progress("Reading pictures", done, len(distinct))
        yield result
