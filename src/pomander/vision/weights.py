"""What the image reader learnt, as shipped in `data/`."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats
from pomander.encoders.models import Model


def weights_path(model: Model) -> Path:
    """The file of the weights that were fitted on this model."""
    return Path(__file__).with_name("data") / f"weights-{model.side}.npz"


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """Arrays by role. Those that are per source follow the order of `prompts` or of `fitted`."""

    # Pictures and texts each sit in a narrow cone, whose axis says nothing about any source.
    picture_centre: Floats
    text_centre: Floats
    # The built-in sources' prompts, embedded ahead so that the text tower need not load.
    prompts: NDArray[np.str_]
    prompt_vectors: Floats
    # One logistic layer for all sources, which is why a new one needs no training.
    own_weight: Floats
    context_weights: Floats
    bias: Floats
    # What the labelled pictures add for their concepts.
    fitted: NDArray[np.str_]
    corrections: Floats
    fitted_biases: Floats
    # The slope and shift that make scores true to pictures held out of the fit.
    calibration: Floats

    @classmethod
    def load(cls, model: Model) -> "Weights":
        """The shipped weights."""
        with np.load(weights_path(model)) as arrays:
            return cls(**{name: _as(arrays[name], np.float32) for name in arrays})

    def save(self, model: Model) -> None:
        """Replace the shipped weights."""
        arrays = {name: _as(array, np.float16) for name, array in asdict(self).items()}
        np.savez_compressed(weights_path(model), **arrays)


def _as(array: NDArray[Any], precision: type) -> Any:
    return array if array.dtype.kind == "U" else array.astype(precision)
