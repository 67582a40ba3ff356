"""Run a graph on ONNX Runtime, building it into the cache the first time."""

import os
import zlib
from pathlib import Path
from typing import Any

from pomander.cache import cache_folder
from pomander.encoders.checkpoint import Checkpoint, Floats, identify
from pomander.encoders.models import Model
from pomander.errors import ModelError
from pomander.formats.output import atomic_output
from pomander.records import Device

# Raise this with any change to what the graphs compute.
GRAPH_VERSION = 5


class Runner:
    """A loaded graph. Each call uses one core, and any number of threads may call at once."""

    def __init__(self, graph: Path | bytes, device: Device = "cpu") -> None:
        onnxruntime = _onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # TF32 would round the float graph's products to 10 bits.
        provider = ("CUDAExecutionProvider", {"use_tf32": 0})
        providers = [provider] if device == "cuda" else ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(graph, options, providers)
        if device == "cuda" and provider[0] not in self._session.get_providers():
            raise ModelError("CUDA did not start: check the GPU's driver, CUDA and cuDNN.")

    def __call__(self, values: Floats) -> list[Floats]:
        results: list[Floats] = self._session.run(None, {"input": values[None]})
        return [result[0] for result in results]


def require_device(device: Device) -> None:
    """Fail before any work if the device cannot be used."""
    if device == "cuda" and "CUDAExecutionProvider" not in _onnxruntime().get_available_providers():
        raise ModelError(
            "This ONNX Runtime has no CUDA provider. On a machine with an NVIDIA GPU, uninstall "
            "onnxruntime and install onnxruntime-gpu; otherwise leave out --device cuda."
        )


def cached_runner(name: str, model: str, device: Device = "cpu") -> Runner:
    """The graph of that name, from the cache if it is there and whole."""
    from filelock import FileLock

    path = graph_path(name, identify(model))
    with FileLock(path.with_suffix(".lock")):
        if not _is_whole(path):
            from pomander.encoders.recipes import build_graph

            graph = build_graph(name, Checkpoint(model))
            with atomic_output(path) as file:
                file.write(graph)
            path.with_suffix(".crc").write_bytes(_checksum(path))
    return Runner(path, device)


def graph_path(name: str, model: Model) -> Path:
    """Where the cache keeps a graph."""
    return cache_folder("graphs") / f"siglip2-{model.side}-{name}-{GRAPH_VERSION}.onnx"


def runtime_version() -> str:
    """ONNX Runtime's version."""
    return str(_onnxruntime().__version__)


def _is_whole(path: Path) -> bool:
    # A graph with damaged weights would load and give wrong answers.
    try:
        return path.with_suffix(".crc").read_bytes() == _checksum(path)
    except OSError:
        return False


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


def _onnxruntime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
