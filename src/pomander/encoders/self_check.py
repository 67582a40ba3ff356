"""Check the int8 graph against float on this machine, since every processor has its own kernels."""

import hashlib
import platform
from pathlib import Path

import numpy as np
from PIL import Image

from pomander.encoders.encoding import unit
from pomander.encoders.models import Model
from pomander.encoders.patches import patches
from pomander.encoders.runtime import Runner, graph_path, runtime_version

# A sound graph stays above 0.98. One whose sums overflow falls far below this.
_LEAST_COSINE = 0.97


def probe_path(model: Model) -> Path:
    """The file with a photograph's pixels, and the embedding that the float graph gives them."""
    return Path(__file__).with_name("data") / f"probe-{model.side}.npz"


def int8_is_right(runner: Runner, model: Model) -> bool:
    """Whether `runner` agrees with float here. A pass is remembered for the machine."""
    machine = f"{platform.node()} {platform.machine()} {runtime_version()}"
    digest = hashlib.sha256(machine.encode()).hexdigest()[:12]
    passed = graph_path("int8", model).with_suffix(f".{digest}")
    if not passed.exists() and agreement(runner, model) >= _LEAST_COSINE:
        passed.touch()
    return passed.exists()


def agreement(runner: Runner, model: Model) -> float:
    """The cosine between what `runner` and the float graph make of the probe."""
    with np.load(probe_path(model)) as probe:
        [vectors] = runner(patches(Image.fromarray(probe["pixels"]), model.side))
        return float(unit(vectors[0]) @ unit(probe["embedding"]))
