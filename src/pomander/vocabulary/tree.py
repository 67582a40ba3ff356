"""Sources as a tree: what is a kind of what, and what smells alike."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property

from pomander.errors import InputError
from pomander.records import Source


class Vocabulary:
    """Sources by id, in the order given."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._sources = {source.id: source for source in sources}
        self._lineages = {name: self._trace(name) for name in self._sources}

    def __getitem__(self, source: str) -> Source:
        return self._sources[source]

    def __contains__(self, source: object) -> bool:
        return source in self._sources

    def __iter__(self) -> Iterator[Source]:
        return iter(self._sources.values())

    def __len__(self) -> int:
        return len(self._sources)

    @cached_property
    def identity(self) -> str:
        """Changes whenever any source does."""
        return hashlib.sha256(repr(list(self)).encode()).hexdigest()[:16]

    def extended(self, sources: Iterable[Source]) -> "Vocabulary":
        """This vocabulary with more sources. One with a known id takes the old one's place."""
        return Vocabulary([*self, *sources])

    def lineage(self, source: str) -> tuple[str, ...]:
        """The source, then each one above it: rose, flower, plant."""
        return self._lineages[source]

    def kinds(self, source: str) -> tuple[str, ...]:
        """The source and every one below it."""
        return tuple(name for name, lineage in self._lineages.items() if source in lineage)

    def evoked(self, source: str) -> tuple[str, ...]:
        """What a picture may show to match a passage that smells of `source`, finest first.

        A cigar evokes cigars and tobacco, so it matches a pipe. A rose evokes only roses, so it
        does not match a tulip. A heading evokes nothing.
        """
        evoked = []
        for name in self.lineage(source):
            smell = self[name].smell
            if smell != "none":
                evoked.append(name)
            if smell != "parent":
                break
        return tuple(evoked)

    def _trace(self, source: str) -> tuple[str, ...]:
        lineage = [source]
        while parent := self[lineage[-1]].parent:
            if parent not in self:
                raise InputError(f"The source '{lineage[-1]}' has an unknown parent, '{parent}'.")
            if parent in lineage:
                raise InputError(f"The source '{parent}' is its own ancestor.")
            lineage.append(parent)
        return tuple(lineage)
