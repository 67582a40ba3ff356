"""Turn picture files into encodings, on every core."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from threadpoolctl import threadpool_limits

from pomander.cache import EntryCache
from pomander.encoders.checkpoint import identify
from pomander.encoders.encoding import Encoding, rounded
from pomander.encoders.patches import PREPARATION_VERSION, cell_contrast, legible, patches
from pomander.encoders.runtime import GRAPH_VERSION, Runner, cached_runner, require_device
from pomander.encoders.self_check import int8_is_right
from pomander.encoders.tiles import TILES, ZOOM, sharpened
from pomander.errors import InputError
from pomander.formats.digests import file_digest
from pomander.formats.pictures import read_picture
from pomander.records import DEFAULT_MODEL, Device


class PictureEncoder:
    """SigLIP 2's picture tower. It loads when first needed, and threads may share it.

    `streams` is how many pictures are encoded at once. `exact` runs the float graph on a CPU too.
    `detail` also encodes four tiles of each picture.
    """

    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        device: Device = "cpu",
        streams: int | None = None,
        exact: bool = False,
        detail: bool = False,
    ) -> None:
        require_device(device)
        self.model = identify(model)
        # Graphs that differ only in precision share it, since their vectors can be compared.
        self.identity = f"{self.model.name}, windows 1"
        self._origin = model
        self._device = device
        self._detail = detail
        self._streams = streams or _cores()
        self._graph = "float" if exact or device == "cuda" else "int8"
        self._runner: Runner | None = None
        self._loading = threading.Lock()

    def encode(self, path: Path) -> Encoding:
        """One picture, past the cache."""
        side = self.model.side
        # Shrinking while decoding is coarse, so the last halving is left to a proper filter.
        picture = read_picture(path, at_least=round(2 * side * (ZOOM if self._detail else 1)))
        run, whole = self._load(), legible(picture.image, side)
        [vectors] = run(patches(whole, side))
        if self._detail:
            tiles = [run(patches(legible(picture.image, side, tile), side))[0] for tile in TILES]
            vectors = sharpened(vectors, tiles)
        size = (picture.width, picture.height)
        return Encoding(*size, cell_contrast(whole), rounded(vectors), self._detail)

    def encode_all(
        self, paths: Iterable[Path], cache: bool = True, keep: bool = True
    ) -> Iterator[Encoding | InputError]:
        """Each picture's encoding, or what is wrong with its file, in order.

        `keep=False` reads the cache but adds nothing, for callers that store encodings themselves.
        """
        recipe = f"{self.identity} {self._graph} {GRAPH_VERSION} {PREPARATION_VERSION}"
        recipe += " in detail" * self._detail
        store = EntryCache("encodings", recipe) if cache else None
        # Copies of a picture wait for the first, and then find it in the cache.
        locks = [threading.Lock() for _ in range(4096)]

        def work(path: Path) -> Encoding | InputError:
            try:
                if store is None:
                    return self.encode(path)
                digest = file_digest(path)
                with locks[hash(digest) % len(locks)]:
                    if entry := store.get(digest):
                        return Encoding.from_bytes(entry)
                    encoding = self.encode(path)
                    if keep:
                        store.put(digest, encoding.to_bytes())
                return encoding
            except InputError as error:
                return error

        pool = ThreadPoolExecutor(self._streams)
        pending: deque[Future[Encoding | InputError]] = deque()
        # Between the caller's small products, NumPy's threads would spin on the encoder's cores.
        one_thread = threadpool_limits(1, "blas")
        try:
            for path in paths:
                pending.append(pool.submit(work, path))
                if len(pending) > 8 * self._streams:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            one_thread.restore_original_limits()
            pool.shutdown(cancel_futures=True)

    def _load(self) -> Runner:
        with self._loading:
            if self._runner is None:
                runner = cached_runner(self._graph, self._origin, self._device)
                if self._graph == "int8" and not int8_is_right(runner, self.model):
                    runner = cached_runner("float", self._origin)
                self._runner = runner
            return self._runner


def _cores() -> int:
    # A container or a cluster's scheduler may allow fewer cores than the machine has.
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
