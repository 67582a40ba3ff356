"""Run the file reader on Ray Data. Workers only read; the one writer stays with the command."""

import logging
import os
import pickle
import socket
from collections.abc import Callable, Generator, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any

from pomander.collection.listings import Listing
from pomander.collection.readers import Readers
from pomander.collection.reading import FileReader, Outcome
from pomander.errors import InputError, ModelError, PomanderError

# What a worker does between two reports, and so the most that its death makes another repeat.
FILES_PER_TASK = 16
# Ray's driver keeps a record of every task, so a long list goes in several rounds.
FILES_PER_ROUND = 100_000
CPUS_PER_GPU_WORKER = 4


class Worker:
    """Ray makes one of these in each worker process, so the model is loaded once in each."""

    def __init__(self, make_readers: Callable[[], Readers], identity: str, known: Set[str]) -> None:
        self._readers = make_readers()
        self._identity = identity
        self._reader = FileReader(self._readers, known)

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[bytes]]:
        """Listings in, outcomes out. Pickles are safe here: Ray runs the driver's code anyway."""
        listings = [listing for task in batch["item"] for listing in pickle.loads(task)]
        outcomes: list[Outcome] | PomanderError
        try:
            if self._readers.identity != self._identity:
                raise ModelError("A Ray node has another version of Pomander. Install one on all.")
            outcomes = list(self._reader.read(listings))
        except PomanderError as error:
            outcomes = error
        return {"outcomes": [pickle.dumps(outcomes)]}


def read_on_ray(
    address: str, readers: Readers, known: Set[str], listings: Sequence[Listing]
) -> Generator[Outcome, None, None]:
    """The outcomes that `FileReader` would give, in the same order."""
    with _connected(address) as ray:
        resources = ray.cluster_resources()
        gpu = readers.device == "cuda"
        if not (workers := int(resources.get("GPU" if gpu else "CPU", 0))):
            raise ModelError(f"The Ray cluster at {address} has no {'GPU' if gpu else 'CPU'}.")
        streams = CPUS_PER_GPU_WORKER if gpu else 1
        make_readers = partial(
            Readers, readers.vocabulary, readers.model, readers.device, streams, readers.detail
        )
        for first in range(0, len(listings), FILES_PER_ROUND):
            part = listings[first : first + FILES_PER_ROUND]
            starts = range(0, len(part), FILES_PER_TASK)
            tasks = [pickle.dumps(part[start : start + FILES_PER_TASK]) for start in starts]
            dataset = ray.data.from_items(tasks, override_num_blocks=len(tasks))
            dataset.context.execution_options.preserve_order = True
            dataset.context.enable_progress_bars = False
            dataset.context.print_on_execution_start = False
            dataset = dataset.map_batches(
                Worker,
                batch_size=None,
                fn_constructor_args=(make_readers, readers.identity, known),
                compute=ray.data.ActorPoolStrategy(
                    min_size=1, initial_size=min(workers, len(tasks)), max_size=len(tasks)
                ),
                num_cpus=0 if gpu else 1,
                num_gpus=1 if gpu else 0,
            )
            for row in dataset.iter_rows():
                outcomes = pickle.loads(row["outcomes"])
                if isinstance(outcomes, PomanderError):
                    raise outcomes
                yield from outcomes


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    if find_spec("ray") is None:
        raise InputError("Indexing on a cluster needs Ray: pip install 'pomander[ray]'.")
    if address.startswith("ray://"):
        raise InputError(
            "Ray Data does not work through a ray:// address. Run the command on a node of the "
            "cluster, with `--ray auto` or the head's HOST:PORT."
        )
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.ERROR)
    already = ray.is_initialized()
    try:
        if not already:
            _knock(address)
            ray.init(address, logging_level="ERROR", log_to_driver=False)
    except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        raise InputError(f"No Ray cluster answers at {address}: {error}") from error
    try:
        yield ray
    except ray.exceptions.RayError as error:
        raise ModelError(
            f"The Ray cluster failed. What was saved is safe; run the command again. {error}"
        ) from error
    finally:
        if not already:
            ray.shutdown()


def _knock(address: str) -> None:
    """Ray itself goes on trying a wrong address for minutes."""
    host, _, port = address.rpartition(":")
    if host and port.isdecimal() and int(port) < 2**16:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
