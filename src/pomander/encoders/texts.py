"""Embed short texts into the pictures' space."""

import hashlib
import threading
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from pomander.cache import EntryCache
from pomander.encoders.checkpoint import TEXT_TOKENS, WIDTH, Checkpoint, Floats, identify
from pomander.encoders.encoding import unit
from pomander.encoders.runtime import Runner, cached_runner
from pomander.records import DEFAULT_MODEL


class TextEncoder:
    """SigLIP 2's text tower. It loads only for a text that is not in the cache."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self._model = model
        self._cache = EntryCache("encodings", f"{identify(model).name} text")
        self._parts: tuple[Checkpoint, Tokenizer, Runner] | None = None
        self._loading = threading.Lock()

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector a text. The model reads a text's first 64 tokens."""
        # The model was trained on lower case.
        return np.array([self._embed(text.lower()) for text in texts]).reshape(-1, WIDTH)

    def _embed(self, text: str) -> Floats:
        utf8 = text.encode(errors="replace")
        digest = hashlib.sha256(utf8).hexdigest()
        if entry := self._cache.get(digest):
            return np.frombuffer(entry, np.float32)
        weights, tokenizer, runner = self._load()
        [vector] = runner(weights.token_vectors(tokenizer.encode(utf8.decode()).ids))
        vector = unit(vector)
        self._cache.put(digest, vector.tobytes())
        return vector

    def _load(self) -> tuple[Checkpoint, Tokenizer, Runner]:
        with self._loading:
            if self._parts is None:
                weights = Checkpoint(self._model)
                tokenizer = Tokenizer.from_file(str(weights.folder / "tokenizer.json"))
                tokenizer.enable_truncation(TEXT_TOKENS)
                self._parts = weights, tokenizer, cached_runner("text", self._model)
            return self._parts
