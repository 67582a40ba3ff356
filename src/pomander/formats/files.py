"""Open the user's files, so that every failure names the file and the cause."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pomander.errors import InputError
from pomander.formats.limits import MB


@contextmanager
def open_input(path: str | Path, limit: int, name: str | None = None) -> Iterator[BinaryIO]:
    """A regular file of at most `limit` bytes. `name` stands for the path in messages."""
    name = name or str(path)
    try:
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {cause(error)}") from error
    # Opening a named pipe would wait for ever, and a device has no end.
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise InputError(f"{name}: this is {kind}, not a file.")
    if status.st_size > limit:
        raise too_large(name, limit)
    try:
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{name}: {cause(error)}") from error


def read_bytes(path: str | Path, limit: int, name: str | None = None) -> bytes:
    """All of a file."""
    with open_input(path, limit, name) as file:
        return file.read()


def read_text(path: str | Path, encoding: str, limit: int, name: str | None = None) -> str:
    """All of a text file, with its line ends as they are and without a byte-order mark."""
    name = name or str(path)
    advice = "Save it as UTF-8, or name its encoding with --encoding (such as cp1252 or utf-16)."
    try:
        text = read_bytes(path, limit, name).decode(encoding)
    except LookupError as error:
        raise InputError(f"--encoding: '{encoding}' is not a known text encoding.") from error
    except UnicodeError as error:
        raise InputError(f"{name}: this is not {encoding.upper()} text. {advice}") from error
    # UTF-16 without a byte-order mark is valid UTF-8, in which no word would be found.
    if re.search(r"(\0{1,3}[^\0]){4}", text[:1000]):
        raise InputError(f"{name}: this is not {encoding.upper()} text. {advice}")
    return text.removeprefix("\ufeff")


def too_large(name: str, limit: int) -> InputError:
    """The refusal of a file or download past its limit."""
    return InputError(f"{name}: this is larger than the limit of {limit / MB:,.0f} MB.")


def cause(error: Exception) -> str:
    """What the system says went wrong, as the end of a sentence."""
    words = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return f"{words[0].lower()}{words[1:].rstrip('.')}."
