"""Measure what the int8 graph is built around, and what it is checked against."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

import pomander
from pomander.encoders.checkpoint import SIDE, Checkpoint
from pomander.encoders.dense import ACTIVATIONS, float_dense
from pomander.encoders.patches import patches
from pomander.encoders.runtime import Runner
from pomander.encoders.self_check import PROBE
from pomander.encoders.towers import PATCHES_SHAPE, Tower
from pomander.formats.pictures import read_picture

PICTURES = 48


def main(smellbench: Path) -> None:
    inputs: dict[str, str] = {}

    def recording_dense(graph, x, name, weight, bias):
        inputs[name] = x
        return float_dense(graph, x, name, weight, bias)

    tower = Tower(Checkpoint(), recording_dense)
    embeddings = tower.picture({})
    run = Runner(tower.graph.serialise(PATCHES_SHAPE, [embeddings, *inputs.values()]))

    lines = (smellbench / "images-train.jsonl").read_text("utf-8").splitlines()[:PICTURES]
    summaries: dict[str, list] = {name: [] for name in inputs}
    for line in lines:
        image = read_picture(smellbench / json.loads(line)["image"], at_least=SIDE).image
        for name, values in zip(inputs, run(patches(image))[1:], strict=True):
            summaries[name].append([values.mean(axis=0), values.min(axis=0), values.max(axis=0)])
    np.savez_compressed(ACTIVATIONS, **{k: _statistics(np.array(v)) for k, v in summaries.items()})

    photograph = Image.open(Path(pomander.__file__).with_name("demo") / "pictures" / "coffee.jpg")
    photograph = photograph.resize((SIDE // 2, SIDE // 2))
    embedding = run(patches(photograph))[0][0]
    np.savez_compressed(PROBE, pixels=np.asarray(photograph), embedding=embedding)


def _statistics(summaries: np.ndarray) -> np.ndarray:
    """Each channel's mean, its usual peak about that mean in a picture, and its highest value."""
    means, lows, highs = summaries.transpose(1, 0, 2)
    mean = means.mean(axis=0)
    usual_peak = np.maximum(highs - mean, mean - lows).mean(axis=0)
    return np.array([mean, usual_peak, highs.max(axis=0)], np.float16)
