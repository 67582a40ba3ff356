"""Write a file whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pomander.errors import OutputError
from pomander.formats.files import cause


def check_writable(path: str | Path, inputs: Iterable[str | Path] = ()) -> None:
    """Fail now, before the work, if `path` could not be written or is one of the `inputs`."""
    path = Path(path)
    for given in inputs:
        with suppress(OSError, ValueError):
            if path.samefile(given) and path.is_file():
                raise OutputError(f"{path}: this is also an input. Write to another file.")
    with _reported(path):
        if _is_stream(path):
            return
        if path.exists() or path.is_symlink():
            # Also fails on a folder, and on Windows while Excel has the file open.
            path.open("r+b").close()
        if not path.parent.is_dir():
            raise OutputError(f"{path}: cannot be written: there is no folder {path.parent}.")
        draft = _draft_of(Path(os.path.realpath(path)))
        draft.touch(exist_ok=False)
        draft.unlink()


@contextmanager
def atomic_output(path: str | Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an error."""
    path = Path(path)
    with _reported(path):
        if _is_stream(path):
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))  # Write through a link rather than replace it.
        draft = _draft_of(target)
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)  # A private file stays private.
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {cause(error)}") from error


def _is_stream(path: Path) -> bool:
    """Pipes and devices such as /dev/null must not be replaced by a file."""
    return path.is_fifo() or path.is_char_device()


def _draft_of(target: Path) -> Path:
    # Hidden, so that one left by a killed run is never indexed.
    return target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.part")
