"""A few pictures and passages to try Pomander on. CREDITS.md says where they are from."""

import shutil
from pathlib import Path

from pomander.cache import cache_folder
from pomander.collection import Collection
from pomander.records import Progress, no_progress

FOLDER = Path(__file__).parent
PAIRS = FOLDER / "pairs.json"


def build_collection(folder: Path, progress: Progress = no_progress) -> Collection:
    """Index the demo's pictures and texts, with their catalogue, into a collection."""
    # A collection refers to its files by path, and copies outlive this installation.
    copies = cache_folder("demo") / "files"
    for name in ("pictures", "texts"):
        (copies / name).mkdir(parents=True, exist_ok=True)
        for file in (FOLDER / name).iterdir():
            shutil.copyfile(file, copies / name / file.name)
    catalogue = shutil.copyfile(FOLDER / "catalogue.csv", copies / "catalogue.csv")
    collection = Collection(folder)
    collection.index([copies / "pictures", copies / "texts", catalogue], progress=progress)
    return collection
