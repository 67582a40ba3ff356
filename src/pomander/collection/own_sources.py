"""The users' own sources, which a collection remembers so that no later command needs the file."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from pomander.collection.database import Connection, remember, value
from pomander.records import Names, Source
from pomander.vocabulary import Vocabulary, builtin_vocabulary


def stored_vocabulary(connection: Connection) -> Vocabulary:
    """The built-in sources with the remembered ones; the same object until those change."""
    return _vocabulary(value(connection, "SELECT value FROM settings WHERE name = 'own_sources'"))


def store_vocabulary(connection: Connection, vocabulary: Vocabulary) -> None:
    """Only what differs is stored, so a release's better built-in sources reach old collections."""
    own = [asdict(source) for source in own_sources(vocabulary)]
    remember(connection, own_sources=own, vocabulary_identity=vocabulary.identity)


def own_sources(vocabulary: Iterable[Source]) -> list[Source]:
    """The sources that are not built in, or not as they are built in."""
    builtin = builtin_vocabulary()
    return [one for one in vocabulary if one.id not in builtin or builtin[one.id] != one]


@lru_cache(maxsize=8)
def _vocabulary(stored: str | None) -> Vocabulary:
    own = json.loads(stored or "[]")
    return builtin_vocabulary().extended(map(_source, own)) if own else builtin_vocabulary()


def _source(fields: dict[str, Any]) -> Source:
    names = {
        language: Names(**{sort: tuple(words) for sort, words in lists.items()})
        for language, lists in fields["names"].items()
    }
    return replace(Source(**fields), names=names, prompts=tuple(fields["prompts"]))
