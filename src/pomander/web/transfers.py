"""Files that come from the browser, and files that go to it."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import UploadFile
from fastapi.responses import Response, StreamingResponse

from pomander.errors import InputError
from pomander.formats.tables import csv_text

_PIECES_AT_ONCE = 1000


class Jpeg(Response):
    media_type = "image/jpeg"


class Csv(StreamingResponse):
    media_type = "text/csv"


def csv_file(name: str, rows: Iterable[Mapping[str, Any]]) -> Csv:
    """A download that spreadsheets open as it is meant."""
    return Csv(_batched(csv_text(rows)), headers=attachment(f"{name}.csv"))


def attachment(name: str) -> dict[str, str]:
    """The headers of a download. `name` is never the user's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@contextmanager
def uploaded(picture: UploadFile) -> Iterator[Path]:
    """The upload as a file that lasts as long as the block. Errors call it by the user's name."""
    with TemporaryDirectory(prefix="pomander-") as folder:
        path = Path(folder).resolve() / "upload"
        with path.open("wb") as file:
            shutil.copyfileobj(picture.file, file)
        try:
            yield path
        except InputError as error:
            name = picture.filename or "The upload"
            raise InputError(str(error).replace(str(path), name)) from error


def _batched(pieces: Iterator[str]) -> Iterator[str]:
    # Each piece costs a change of threads. The first is made now, while errors can be reported.
    batches = iter(lambda: "".join(islice(pieces, _PIECES_AT_ONCE)), "")
    return chain([next(batches, "")], batches)
