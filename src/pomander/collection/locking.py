"""One index run at a time in a collection. Searches and verdicts never wait for this lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pomander.errors import CollectionError
from pomander.records import Progress


@contextmanager
def only_indexer(folder: Path, progress: Progress) -> Iterator[None]:
    """Make the folder, and wait for any other run. The system frees a killed run's lock."""
    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=1)
            except Timeout:
                progress("Waiting for another index run on this collection", 0, None)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise CollectionError(
            f"The collection folder {folder} cannot be written: {cause}."
        ) from error
    try:
        yield
    finally:
        lock.release()
