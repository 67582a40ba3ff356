"""Regenerate every shipped weight from smellbench's training files.

python -m training ../shared/smellbench
"""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

# Each step builds on what the ones before it wrote.
STEPS = ("encoder", "vision", "text", "matching")

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__.splitlines()[0])
parser.add_argument("smellbench", type=Path)
parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS)
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as cache:
    if "encoder" in arguments.only:
        # Graphs and encodings in the usual cache would be from before that step.
        os.environ["POMANDER_CACHE"] = cache
    for step in STEPS:
        if step in arguments.only:
            import_module(f"training.{step}").main(arguments.smellbench)
