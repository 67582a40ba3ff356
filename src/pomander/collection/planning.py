"""Compare what the inputs hold now with what the collection has, without opening a file."""

import os
from collections import defaultdict
from collections.abc import Container, Iterable, Set
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pomander.collection.listings import Listing, Stored, pack_description
from pomander.formats.inputs import Inventory, Work
from pomander.formats.locations import is_url

DEFAULT_ENCODING = "utf-8"


class Plan:
    """What to open, what only to describe anew, and what has left."""

    def __init__(
        self,
        stored: Iterable[Stored],
        inventory: Inventory,
        encoding: str,
        language: str | None,
        coarse: Set[str],
    ) -> None:
        """`coarse` holds the digests of pictures that are to be encoded again, in detail."""
        self.coarse = coarse
        self.stored = {work.listing.location: work for work in stored}
        self.to_open: list[Listing] = []
        self.to_describe: list[Listing] = []
        self.unchanged = 0
        self._reached = set(inventory.reached)
        self._unreachable = set(inventory.unreachable)
        for work in inventory.items:
            self._place(_listing(work, encoding, language))
        # Books first: they are quick, and can be searched while the pictures are encoded.
        self.to_open.sort(key=lambda listing: listing.kind)
        listed = {work.location for work in inventory.items}
        troubled = {skip.location for skip in inventory.skipped if skip.failed}
        self.gone: dict[int, Stored] = {}
        self._unlisted: dict[str, list[Stored]] = defaultdict(list)
        for location, old in self.stored.items():
            if location in listed or self._is_unreachable(old.listing):
                continue
            self._unlisted[old.digest].append(old)
            if self._has_left(old.listing, location in troubled):
                self.gone[old.id] = old
            elif old.listing.described_by in self._reached and _exists(location):
                self.to_describe.append(old.listing._replace(given="{}", described_by=None))

    def claim_moved(self, listing: Listing, digest: str) -> tuple[Listing, Stored | None]:
        """The stored work that a new file is, if one with its content is no longer where it was."""
        name = Path(listing.location).name
        alike = self._unlisted.get(digest, [])
        for old in sorted(alike, key=lambda old: Path(old.listing.location).name != name):
            if old.id in self.gone or _was_moved(old.listing.location):
                alike.remove(old)
                self.gone.pop(old.id, None)
                return self._inheriting(listing, old.listing), old
        return listing, None

    def _place(self, listing: Listing) -> None:
        if (stored := self.stored.get(listing.location)) is None:
            self.to_open.append(listing)
            return
        old = stored.listing
        listing = self._inheriting(listing, old)
        if _lies_in(old.location, [old.origin]) and old.origin not in self._reached:
            listing = listing._replace(origin=old.origin)
        # Valid UTF-8 is never anything else, so an encoding given for other files leaves it be.
        if DEFAULT_ENCODING in (listing.encoding, old.encoding) and _same_file(listing, old):
            listing = listing._replace(encoding=old.encoding)
        if (
            not _same_file(listing, old)
            or listing.encoding != old.encoding
            or stored.digest in self.coarse
        ):
            self.to_open.append(listing)
        elif listing != old:
            self.to_describe.append(listing)
        else:
            self.unchanged += 1

    def _inheriting(self, listing: Listing, old: Listing) -> Listing:
        """What an earlier run was told still holds, unless this one was told otherwise."""
        if old.described_by and not listing.described_by and old.described_by not in self._reached:
            listing = listing._replace(given=old.given, described_by=old.described_by)
        if old.stated_language and not listing.stated_language:
            listing = listing._replace(stated_language=old.stated_language)
        return listing

    def _is_unreachable(self, old: Listing) -> bool:
        return old.origin in self._unreachable or _lies_in(old.location, self._unreachable)

    def _has_left(self, old: Listing, troubled: bool) -> bool:
        if is_url(old.location) or _exists(old.location):
            return old.origin in self._reached and not troubled
        if _lies_in(old.location, self._reached):
            return True
        # A catalogue named it. Its drive may be away, unless its neighbours are there.
        return old.origin in self._reached and _has_entries(Path(old.location).parent)


def from_input(listing: Listing, given: str) -> bool:
    """Whether a work is, lies in or came from this input."""
    return listing.origin == given or _lies_in(listing.location, [given])


def _listing(work: Work, encoding: str, language: str | None) -> Listing:
    given = pack_description(work.description, asdict(work.canvas) if work.canvas else None)
    file = (work.kind, work.location, work.origin, work.size, work.modified_ns)
    if work.kind == "image":
        return Listing(*file, given, work.described_by)
    return Listing(*file, given, work.described_by, encoding, language)


def _same_file(one: Listing, other: Listing) -> bool:
    return (one.kind, one.size, one.modified_ns) == (other.kind, other.size, other.modified_ns)


def _lies_in(location: str, folders: Container[str]) -> bool:
    while location and location not in folders:
        location = location.rpartition(os.sep)[0]
        if location + os.sep in folders:  # A drive's root keeps its separator.
            return True
    return bool(location)


def _exists(location: str) -> bool:
    """True unless the system says that there is no such file. A refusal to say is not that."""
    try:
        Path(location).stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True
    return True


def _was_moved(location: str) -> bool:
    """Gone from a disk that is still there, as when its folder was renamed."""
    if is_url(location) or _exists(location):
        return False
    nearest = next((folder for folder in Path(location).parents if _exists(str(folder))), None)
    return nearest is not None and _has_entries(nearest)


def _has_entries(folder: Path) -> bool:
    with suppress(OSError), os.scandir(folder) as entries:
        return any(entries)
    return False
