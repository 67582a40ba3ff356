"""The two readers for a collection's vocabulary and model, made only when they are needed."""

from functools import cached_property
from typing import TYPE_CHECKING

from pomander.errors import CollectionError
from pomander.records import Device
from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.text import TextReader
    from pomander.vision import ImageReader


class Readers:
    """A search by source touches neither reader, and so imports neither NumPy nor a model."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        model: str,
        device: Device = "cpu",
        streams: int | None = None,
        detail: bool = False,
    ) -> None:
        self.vocabulary = vocabulary
        self.model = model
        self.device = device
        self.detail = detail
        self._streams = streams

    @cached_property
    def image(self) -> "ImageReader":
        """The picture reader."""
        from pomander.vision import ImageReader

        return ImageReader(
            self.vocabulary, self.model, self.device, self._streams, detail=self.detail
        )

    @cached_property
    def text(self) -> "TextReader":
        """The text reader."""
        from pomander.text import TextReader

        return TextReader(self.vocabulary)

    @property
    def identity(self) -> str:
        """Equal on two machines if they would encode and cut files alike."""
        return f"{self.image.model_identity} {self.text.identity}"

    def check_model(self, stored_identity: str | None) -> None:
        """Vectors of two models cannot be compared, so they never meet."""
        if stored_identity not in (None, self.image.model_identity):
            raise CollectionError(
                f"The collection's pictures were encoded by '{stored_identity}', "
                f"which cannot be mixed with '{self.image.model_identity}'. "
                "Use the same model, or index into a new folder with --verdicts-from."
            )
