"""What the benchmarks share: running the command, and timing contenders in turn."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from pomander.cache import cache_folder

POMANDER = [sys.executable, "-m", "pomander"]
REFERENCE_MODEL = "google/siglip2-base-patch16-224"  # smellbench's own, and the fastest.
LARGEST_MODEL = "google/siglip2-base-patch16-384"


def pomander(*arguments):
    """Run the command in a process of its own, and return what it prints."""
    command = [*POMANDER, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([*POMANDER, *map(str, arguments)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(collection=None):
    """A client of a real `pomander serve` on loopback, and the server's process."""
    within = ["--collection", collection] if collection else []
    with running("serve", *within, "--port", 0, stderr=subprocess.PIPE) as server:
        if not (url := re.search(r"http://\S+", said := server.stderr.readline())):
            sys.exit(said)
        # Whatever else the server says is a fault, and must not fill the pipe unseen.
        ThreadPoolExecutor(1).submit(shutil.copyfileobj, server.stderr, sys.stderr)
        with httpx.Client(base_url=url[0], trust_env=False, timeout=120) as client:
            yield client, server


def unlabelled_pairs(smellbench, path, titles=None):
    """Write dev's pairs without their answers, and return them."""
    pairs = [
        {key: pair[key] for key in ("id", "text", "language")}
        | {"image": str(smellbench / pair["image"]), "title": (titles or {}).get(pair["image"])}
        for pair in json.loads((smellbench / "pairs-dev.json").read_bytes())["pairs"]
    ]
    path.write_text(json.dumps({"pairs": pairs}), "utf-8")
    return pairs


def use_scratch_cache(folder):
    """From here on, nothing is encoded yet, but the graphs are built."""
    graphs = cache_folder("graphs")
    folder.mkdir()
    (folder / "graphs").symlink_to(graphs, target_is_directory=True)
    os.environ["POMANDER_CACHE"] = str(folder)


def forget_encodings():
    shutil.rmtree(cache_folder("encodings"))


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median_seconds(work, before=lambda: None, rounds=5):
    work()
    times = []
    for _ in range(rounds):
        before()
        times.append(seconds(work))
    return statistics.median(times)


def in_turns(ours, theirs, inputs):
    """Our seconds and theirs over all the inputs, and the median of the rounds' ratios."""
    rounds = []
    for given in inputs:
        forget_encodings()
        rounds.append((seconds(ours, given), seconds(theirs, given)))
    totals = [sum(times) for times in zip(*rounds, strict=True)]
    return *totals, statistics.median(peer / own for own, peer in rounds)
