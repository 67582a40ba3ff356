"""The weights of SigLIP 2, read straight from its safetensors file."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from pomander.encoders.hub import model_folder
from pomander.encoders.models import MODELS, Model
from pomander.errors import ModelError

Floats = NDArray[np.float32]

WIDTH = 768
HEADS = 12
LAYERS = 12
TEXT_TOKENS = 64


class Checkpoint:
    """One of `MODELS`, from the hub or from a folder that holds a copy of it."""

    def __init__(self, name: str) -> None:
        another = ModelError(
            f"The sources method is not fitted to '{name}'. Give one of {', '.join(MODELS)}, "
            "or a folder with a copy of one; or use --method paper for other models."
        )
        if name not in MODELS and not Path(name).is_dir():
            raise another
        self.folder = model_folder(name, ["model.safetensors", "tokenizer.json"])
        path = self.folder / "model.safetensors"
        try:
            self._file: Any = safe_open(path, "np")
        except (OSError, SafetensorError) as error:
            raise ModelError(f"Cannot read {path} ({error}). Download it again.") from error
        probe, names = "vision_model.head.probe", set(self._file.keys())  # type: ignore[no-untyped-call]
        found = hashlib.sha256(self[probe].data).hexdigest()[:16] if probe in names else ""
        known = {model.fingerprint: model for model in MODELS.values()}
        if found not in known:
            raise another
        self.model = known[found]

    def __getitem__(self, name: str) -> Floats:
        tensor: Floats = self._file.get_tensor(name)
        return tensor

    def layer(self, name: str) -> tuple[Floats, Floats]:
        """A layer's weight and bias."""
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def token_vectors(self, tokens: list[int]) -> Floats:
        """Rows of the text tower's embedding table, which is too large to load whole."""
        table = self._file.get_slice("text_model.embeddings.token_embedding.weight")
        return np.concatenate([table[token : token + 1] for token in tokens])


def identify(name: str) -> Model:
    """The model that has this name or is in this folder. Nothing is downloaded."""
    return MODELS.get(name) or Checkpoint(name).model
