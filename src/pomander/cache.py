"""Where Pomander keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """The folder for one kind of cache, created if missing. `POMANDER_CACHE` moves them all."""
    folder = Path(os.environ.get("POMANDER_CACHE") or user_cache_path("pomander")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
