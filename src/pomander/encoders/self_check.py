"""Check the int8 graph against float on this machine, since every processor has its own kernels."""

import hashlib
import platform
from pathlib import Path

import numpy as np
from PIL import Image

from pomander.encoders.encoding import unit
from pomander.encoders.patches import patches
from pomander.encoders.runtime import Runner, graph_path, runtime_version

# A photograph's pixels, and the embeddings that the float graph gives for them.
PROBE = Path(__file__).with_name("data") / "probe.npz"

# A sound graph stays above 0.98. One whose sums overflow falls far below this.
_LEAST_COSINE = 0.97


def int8_is_right(runner: Runner) -> bool:
    """Whether `runner` agrees with float here. A pass is remembered for the machine."""
    machine = f"{platform.node()} {platform.machine()} {runtime_version()}"
    passed = graph_path("int8").with_suffix(f".{hashlib.sha256(machine.encode()).hexdigest()[:12]}")
    if not passed.exists() and agreement(runner) >= _LEAST_COSINE:
        passed.touch()
    return passed.exists()


def agreement(runner: Runner) -> float:
    """The cosine between what `runner` and the float graph make of the probe."""
    with np.load(PROBE) as probe:
        [vectors] = runner(patches(Image.fromarray(probe["pixels"])))
        return float(unit(vectors[0]) @ unit(probe["embedding"]))
