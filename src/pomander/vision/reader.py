"""The image reader: from a file to its encoding, and from an encoding to sources."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import Encoding
from pomander.encoders.pictures import PictureEncoder
from pomander.records import DEFAULT_MODEL, Device, PictureReading, Sighting
from pomander.vision.boxes import boxes
from pomander.vision.detector import Detector
from pomander.vision.weights import Weights, weights_path
from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.encoders.texts import TextEncoder

FLOOR = 0.05


class ImageReader:
    """Finds a vocabulary's sources in pictures. Threads may share one.

    `detail` finds more of the small things, and takes five times as long.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        model: str = DEFAULT_MODEL,
        device: Device = "cpu",
        streams: int | None = None,
        exact: bool = False,
        detail: bool = False,
    ) -> None:
        self._vocabulary = vocabulary
        self._origin = model
        encoder = PictureEncoder(model, device, streams, exact, detail)
        self.encode, self.encode_all = encoder.encode, encoder.encode_all
        self._model, self.model_identity = encoder.model, encoder.identity

    @cached_property
    def identity(self) -> str:
        """Changes whenever the same encoding would be read differently."""
        sources = [(source.id, source.parent, source.prompts) for source in self._vocabulary]
        weights = weights_path(self._model).read_bytes()
        return hashlib.sha256(repr(sources).encode() + weights).hexdigest()[:16]

    def read(self, encoding: Encoding, min_score: float = FLOOR) -> PictureReading:
        """The sources that score at least `min_score`. None scores less than a kind of it."""
        scores, responses = self._detector.detect(encoding)
        found = [
            index for index in np.argsort(-scores, kind="stable") if scores[index] >= min_score
        ]
        places = boxes(responses[:, found], encoding)
        sightings = (
            Sighting(self._detector.sources[index], round(float(scores[index]), 6), box)
            for index, box in zip(found, places, strict=True)
        )
        return PictureReading(encoding.width, encoding.height, tuple(sightings))

    def embed_text(self, texts: Sequence[str]) -> Floats:
        """Unit vectors to compare with `Encoding.vector`."""
        return self._text_encoder.embed(texts)

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._vocabulary, Weights.load(self._model), self.embed_text)

    @cached_property
    def _text_encoder(self) -> "TextEncoder":
        from pomander.encoders.texts import TextEncoder

        return TextEncoder(self._origin)
