"""What the benchmarks share: running the command, and timing contenders in turn."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time

from pomander.cache import cache_folder

POMANDER = [sys.executable, "-m", "pomander"]


def pomander(*arguments):
    """Run the command in a process of its own, and return what it prints."""
    command = [*POMANDER, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=-1, stderr=-1, encoding="utf-8").stdout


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
