"""Any CLIP or SigLIP as transformers runs it, for the paper's method."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from pomander.cache import EntryCache
from pomander.encoders.chunks import cut_into_chunks
from pomander.encoders.hub import model_folder
from pomander.errors import InputError, ModelError
from pomander.formats.digests import file_digest
from pomander.formats.pictures import read_picture
from pomander.records import Device

CHUNK_TOKENIZER = "google-bert/bert-base-multilingual-cased"
FAMILIES = ("clip", "siglip")
SETTINGS = ("config.json", "tokenizer_config.json", "preprocessor_config.json")
CHUNKS_AT_ONCE = 16
# Raise this when a change here would make the cached encodings wrong.
RECIPE = 1

Vectors = NDArray[np.float32]


class PretrainedEncoder:
    """Unit vectors of pictures and of chunks of text. PyTorch loads only if one is not cached."""

    def __init__(self, model: str, device: Device = "cpu") -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise ModelError(
                "The paper's method needs PyTorch and transformers. "
                'Install Pomander with its extra: pip install ".[paper]" in the checkout.'
            )
        self._name, self._device, self._lock = model, device, RLock()
        self._folder = _download(model)
        try:
            self._config = json.loads((self._folder / "config.json").read_bytes())
            self.family: str = self._config["model_type"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"'{model}' is not a model: it has no usable config.json.") from error
        if self.family not in FAMILIES:
            raise ModelError(f"'{model}' is a {self.family} model, and not a CLIP or a SigLIP.")
        self._cache = EntryCache("encodings", f"transformers {RECIPE} {_fingerprint(self._folder)}")

    def encode_all(self, paths: Iterable[Path]) -> Iterator[Vectors | InputError]:
        """Each picture's vector, in order."""
        for path in paths:
            try:
                yield self._cached(file_digest(path), self._encode_picture, path)[0]
            except InputError as error:
                yield error

    def encode_chunks(self, text: str) -> Vectors:
        """A row for each chunk of a text."""
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
        return self._cached(f"{digest}-text", self._encode_text, text)

    def _cached(self, digest: str, encode: Callable[[Any], Any], item: object) -> Vectors:
        if entry := self._cache.get(digest):
            return np.frombuffer(entry[4:], "<f4").reshape(int.from_bytes(entry[:4]), -1)
        import torch

        with self._lock, torch.inference_mode():
            vectors: Vectors = torch.nn.functional.normalize(encode(item)).cpu().numpy()
        self._cache.put(digest, len(vectors).to_bytes(4) + vectors.astype("<f4").tobytes())
        return vectors

    def _encode_picture(self, path: Path) -> Any:
        model, processor = self._loaded
        # Twice the model's size leaves the last resampling to the model's own processor.
        picture = read_picture(path, at_least=2 * model.config.vision_config.image_size)
        inputs = processor.image_processor(
            images=picture.image, input_data_format="channels_last", return_tensors="pt"
        )
        return model.get_image_features(**inputs.to(self._device)).pooler_output

    def _encode_text(self, text: str) -> Any:
        import torch

        model, processor = self._loaded
        length = model.config.text_config.max_position_embeddings
        siglip = self.family == "siglip"

        def tokenize(chunks: list[str], **options: Any) -> Any:
            # SigLIP was trained on lower case, and reads its answer off the last, padded position.
            texts = [chunk.lower() for chunk in chunks] if siglip else chunks
            return processor.tokenizer(texts, verbose=False, **options)

        chunks = cut_into_chunks(
            text.encode(errors="replace").decode(),
            self._chunk_tokenizer,
            length - 2,
            lambda chunk: len(tokenize([chunk])["input_ids"][0]) <= length,
        )
        padding = {"padding": "max_length", "max_length": length} if siglip else {"padding": True}
        batches = (
            tokenize(
                chunks[start : start + CHUNKS_AT_ONCE],
                return_attention_mask=not siglip,
                return_tensors="pt",
                **padding,
            ).to(self._device)
            for start in range(0, len(chunks), CHUNKS_AT_ONCE)
        )
        return torch.cat([model.get_text_features(**batch).pooler_output for batch in batches])

    @cached_property
    def _chunk_tokenizer(self) -> Tokenizer:
        folder = model_folder(CHUNK_TOKENIZER, ["tokenizer.json"])
        return Tokenizer.from_file(str(folder / "tokenizer.json"))

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        import transformers

        if self._device == "cuda" and not torch.cuda.is_available():
            raise ModelError("PyTorch finds no CUDA device here. Use --device cpu.")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            model, report = transformers.AutoModel.from_pretrained(
                self._folder, dtype=torch.float32, output_loading_info=True
            )
            processor = transformers.AutoProcessor.from_pretrained(self._folder)
        except Exception as error:  # Each kind of damaged file has an error type of its own.
            raise ModelError(f"Cannot load the model '{self._name}': {error}") from error
        if report["missing_keys"]:
            raise ModelError(f"The model '{self._name}' lacks some of its weights.")
        return model.to(self._device).eval(), processor


def _download(model: str) -> Path:
    patterns = [*SETTINGS, "*.json", "*.txt", "*.model", "*.safetensors"]
    folder = model_folder(model, patterns)
    if any(folder.glob("*.safetensors")):
        return folder
    # OpenAI's checkpoints have only the older format.
    return model_folder(model, [*patterns, "pytorch_model.bin"])


def _fingerprint(folder: Path) -> str:
    """Changes when any file of the model does, without reading gigabytes."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    return repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files])
