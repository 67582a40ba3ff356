"""What every request shares: the collection, if there is one, and the matcher."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from pomander.collection import Collection, NotFoundError
from pomander.matching import Matcher
from pomander.vocabulary import Vocabulary, builtin_vocabulary


@dataclass
class Explorer:
    """`own_vocabulary` is for comparing without a collection, which remembers its own."""

    collection: Collection | None = None
    own_vocabulary: Vocabulary | None = None
    profile: Path | None = None
    _matcher: Matcher | None = field(default=None, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    @property
    def vocabulary(self) -> Vocabulary:
        """The sources that the pages know."""
        if self.collection:
            return self.collection.vocabulary
        return self.own_vocabulary or builtin_vocabulary()

    def require_collection(self) -> Collection:
        """The collection, for the requests that need one."""
        if self.collection is None:
            raise NotFoundError("No collection is open. Give one with `serve --collection DIR`.")
        return self.collection

    def matcher(self) -> Matcher:
        """Made on first need, and again when an index run has added sources."""
        vocabulary, collection = self.vocabulary, self.collection
        with self._lock:
            if not self._matcher or self._matcher.vocabulary.identity != vocabulary.identity:
                self._matcher = Matcher(
                    vocabulary,
                    profile=self.profile,
                    image_reader=collection.image_reader if collection else None,
                    text_reader=collection.text_reader if collection else None,
                )
            return self._matcher


async def _explorer(request: Request) -> Explorer:
    explorer: Explorer = request.app.state.explorer
    return explorer


SharedExplorer = Annotated[Explorer, Depends(_explorer)]


async def _collection(explorer: SharedExplorer) -> Collection:
    return explorer.require_collection()


OpenCollection = Annotated[Collection, Depends(_collection)]
