"""The keys and outlines of all a language's forms, kept on disk since they are slow to work out."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from pomander.cache import EntryCache
from pomander.text import spelling


def keys_and_outlines(
    respelling: spelling.Respelling, forms: Sequence[str]
) -> tuple[list[str], list[str]]:
    """One of each for every form. Any edit to a name, a rule or the code makes them afresh."""
    cache = EntryCache("spellings", Path(spelling.__file__).read_text(encoding="utf-8"))
    digest = hashlib.sha256("\n".join([repr(respelling.rules), *forms]).encode()).hexdigest()
    if entry := cache.get(digest):
        lines = entry.decode().split("\n")
        return lines[: len(forms)], lines[len(forms) :]
    keys = respelling.keys(forms)
    outlines = spelling.outlines(keys)
    cache.put(digest, "\n".join(keys + outlines).encode())
    return keys, outlines
