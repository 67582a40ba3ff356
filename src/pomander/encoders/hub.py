"""Find a model's files, downloading them only if they are not on this machine."""

import os
from collections.abc import Sequence
from pathlib import Path

from pomander.errors import ModelError


def model_folder(name: str, patterns: Sequence[str]) -> Path:
    """The folder of a model given by hub name or by path, with the files that match `patterns`."""
    if Path(name).is_dir():
        return Path(name)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import snapshot_download

    def snapshot(offline: bool) -> Path:
        return Path(
            snapshot_download(name, allow_patterns=list(patterns), local_files_only=offline)
        )

    try:
        folder = snapshot(offline=True)
        # An interrupted download leaves the folder without its largest file.
        if all((folder / file).exists() for file in patterns if "*" not in file):
            return folder
    except (OSError, ValueError):
        pass
    try:
        folder = snapshot(offline=False)
    except Exception as error:  # The hub's client raises its HTTP library's errors as well.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"Cannot download the model '{name}': {cause}\nCheck its name and the connection to "
            "huggingface.co, or copy the model to a folder and give that with --model."
        ) from error
    return folder
