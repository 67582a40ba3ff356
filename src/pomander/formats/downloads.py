"""Fetch what a URL names, once. Only what has been checked to be whole is kept."""

import hashlib
import re
import threading
import weakref
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Literal

from pomander.cache import cache_folder
from pomander.errors import InputError, OutputError
from pomander.formats import limits
from pomander.formats.digests import file_digest
from pomander.formats.files import cause
from pomander.formats.kinds import DOCUMENT_SUFFIXES, PICTURE_SUFFIXES, XML_SUFFIXES, suffix
from pomander.formats.references import clean, name_of

if TYPE_CHECKING:
    from pomander.formats.web_client import WebClient

_WEB_PAGE = re.compile(rb"<!doctype html|<html[\s>]|<head[\s>]*<|\A\s*<(body|h1)", re.IGNORECASE)


class Downloader:
    """Thread-safe, and safe beside other processes that share the cache."""

    def __init__(self, timeout: float = limits.SILENCE_SECONDS) -> None:
        self._timeout = timeout
        self._lock = threading.Lock()
        self._in_hand: weakref.WeakValueDictionary[str, threading.Lock]
        self._in_hand = weakref.WeakValueDictionary()
        self._web: WebClient | None = None

    def cached(self, url: str) -> Path | None:
        """The file that `fetch` stored, if it is still as it was. Uses no network."""
        with suppress(OSError, InputError):
            for path in _folder_of(url).iterdir():
                if not path.name.startswith(".") and path.stem == file_digest(path):
                    return path
        return None

    def fetch(self, url: str, kind: Literal["image", "document"] | None = None) -> Path:
        """The picture or document at `url`, as a file. By default its name tells which it is."""
        url = clean(url)
        with self._lock:
            lock = self._in_hand.setdefault(url, threading.Lock())
        with lock:
            try:
                return self.cached(url) or self._store(url, kind)
            except OSError as error:
                raise OutputError(
                    f"The download cache cannot be written: {cause(error)} "
                    "Make room, or set POMANDER_CACHE to another folder."
                ) from error

    def fetch_bytes(self, url: str) -> bytes:
        """The body at `url`, never from the cache: a manifest changes."""
        body = BytesIO()
        self._client().download(clean(url), body, limits.MAX_MANIFEST_BYTES)
        if _WEB_PAGE.search(start := body.getvalue()[:1000]) and not start.startswith(b"{"):
            raise InputError(f"{url}: this is a web page (HTML), not a picture or a manifest.")
        return body.getvalue()

    def _store(self, url: str, kind: str | None) -> Path:
        ending = suffix(name_of(url))
        document = kind == "document" if kind else ending in DOCUMENT_SUFFIXES
        ending = ending if ending in DOCUMENT_SUFFIXES | PICTURE_SUFFIXES else ""
        limit = limits.MAX_DOCUMENT_BYTES if document else limits.MAX_DOWNLOAD_BYTES
        with NamedTemporaryFile(dir=cache_folder("downloads"), prefix=".", delete=False) as file:
            draft = Path(file.name)
        try:
            with draft.open("wb") as body:
                self._client().download(url, body, limit)
            (_check_document if document else _check_picture)(draft, url)
            _folder_of(url).mkdir(parents=True, exist_ok=True)
            # Named by its content, so that damage shows.
            return draft.replace(_folder_of(url) / f"{file_digest(draft)}{ending}")
        finally:
            draft.unlink(missing_ok=True)

    def _client(self) -> "WebClient":
        from pomander.formats.web_client import WebClient

        with self._lock:
            if self._web is None:
                self._web = WebClient(self._timeout)
                weakref.finalize(self, self._web.close)
            return self._web


def _folder_of(url: str) -> Path:
    key = hashlib.sha256(clean(url).encode(errors="backslashreplace")).hexdigest()
    return cache_folder("downloads") / key[:2] / key[2:32]


def _check_picture(path: Path, url: str) -> None:
    from pomander.formats.pictures import read_picture

    # Without a Content-Length, only decoding shows that the body was cut off.
    read_picture(path, at_least=64, name=url)


def _check_document(path: Path, url: str) -> None:
    from pomander.formats.documents import is_xml
    from pomander.formats.xml_tree import parse_xml

    body = path.read_bytes()
    if not body:
        raise InputError(f"{url}: the file is empty.")
    if _WEB_PAGE.search(body[:1000]):
        raise InputError(f"{url}: this is a web page (HTML), not a document.")
    if is_xml(path) or suffix(name_of(url)) in XML_SUFFIXES:
        parse_xml(body, url)
