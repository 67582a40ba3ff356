"""The slow part of indexing, which needs no database and so can run on any machine."""

from collections.abc import Container, Generator, Iterator, Sequence
from itertools import groupby, tee
from pathlib import Path
from typing import NamedTuple

from pomander.collection.listings import Listing, language_of
from pomander.collection.readers import Readers
from pomander.errors import InputError
from pomander.formats.digests import file_digest
from pomander.formats.documents import read_document
from pomander.formats.downloads import Downloader
from pomander.formats.locations import is_url
from pomander.formats.parallel import in_parallel
from pomander.records import Document, Passage

# A file with its digest.
Located = tuple[Path, str] | InputError


class Outcome(NamedTuple):
    """A file that was opened. Content that the collection knows is not encoded or cut again."""

    listing: Listing
    digest: str = ""
    encoding: bytes | None = None
    document: Document | None = None
    passages: Sequence[Passage] | None = None
    error: str | None = None


class FileReader:
    """Turns listings into outcomes, in order. `known` holds the digests of stored works."""

    def __init__(self, readers: Readers, known: Container[str]) -> None:
        self._readers = readers
        self._known = known
        self._downloader = Downloader()

    def read(self, listings: Sequence[Listing]) -> Generator[Outcome, None, None]:
        """One outcome for each listing."""
        for kind, group in groupby(listings, lambda listing: listing.kind):
            alike = list(group)
            located = zip(alike, in_parallel(self._locate, alike), strict=True)
            if kind == "image":
                yield from self._pictures(located)
            else:
                yield from (self._document(listing, found) for listing, found in located)

    def _locate(self, listing: Listing) -> tuple[Path, str]:
        location = listing.location
        path = (
            self._downloader.fetch(location, listing.kind) if is_url(location) else Path(location)
        )
        return path, file_digest(path)

    def _pictures(self, located: Iterator[tuple[Listing, Located]]) -> Iterator[Outcome]:
        first_copies: dict[str, Listing] = {}
        unreadable: set[str] = set()

        def new_files(found: Iterator[tuple[Listing, Located]]) -> Iterator[Path]:
            for listing, file in found:
                if not isinstance(file, InputError) and is_new(listing, file[1]):
                    yield file[0]

        def is_new(listing: Listing, digest: str) -> bool:
            return digest not in self._known and first_copies.setdefault(digest, listing) is listing

        # The encoder works ahead on its own copy of the list.
        ahead, behind = tee(located)
        encodings = self._readers.image.encode_all(new_files(ahead), keep=False)
        for listing, file in behind:
            if isinstance(file, InputError):
                yield Outcome(listing, error=str(file))
                continue
            path, digest = file
            if is_new(listing, digest):
                encoding = next(encodings)
            elif digest in unreadable:
                [encoding] = self._readers.image.encode_all([path], keep=False)
            else:
                yield Outcome(listing, digest)
                continue
            if isinstance(encoding, InputError):
                unreadable.add(digest)
                yield Outcome(listing, error=_naming(listing, path, encoding))
            else:
                yield Outcome(listing, digest, encoding.to_bytes())

    def _document(self, listing: Listing, file: Located) -> Outcome:
        if isinstance(file, InputError):
            return Outcome(listing, error=str(file))
        path, digest = file
        try:
            document = read_document(
                path, encoding=listing.encoding or "utf-8", name=listing.location
            )
            if digest in self._known:
                return Outcome(listing, digest, document=document)
            language = language_of(listing, document)
            passages = list(self._readers.text.passages(document.text, language, mentions=True))
        except InputError as error:
            return Outcome(listing, error=_naming(listing, path, error))
        return Outcome(listing, digest, document=document, passages=passages)


def _naming(listing: Listing, path: Path, error: InputError) -> str:
    """A download's fault names its URL, not its file in the cache."""
    return str(error).replace(str(path), listing.location)
