"""Measure what the int8 graph is built around, and what it is checked against."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

import pomander
from pomander.encoders.checkpoint import Checkpoint
from pomander.encoders.dense import activations_path, float_dense
from pomander.encoders.models import MODELS, Model
from pomander.encoders.patches import legible, patches
from pomander.encoders.runtime import Runner
from pomander.encoders.self_check import probe_path
from pomander.encoders.towers import Tower, patches_shape
from pomander.formats.pictures import read_picture

PICTURES = 48


def main(smellbench: Path) -> None:
    for model in MODELS.values():
        measure(smellbench, model)


def measure(smellbench: Path, model: Model) -> None:
    side = model.side
    inputs: dict[str, str] = {}

    def recording_dense(graph, x, name, weight, bias):
        inputs[name] = x
        return float_dense(graph, x, name, weight, bias)

    tower = Tower(Checkpoint(model.name), recording_dense)
    embeddings = tower.picture({})
    run = Runner(tower.graph.serialise(patches_shape(model), [embeddings, *inputs.values()]))

    lines = (smellbench / "images-train.jsonl").read_text("utf-8").splitlines()[:PICTURES]
    summaries: dict[str, list] = {name: [] for name in inputs}
    for line in lines:
        image = read_picture(smellbench / json.loads(line)["image"], at_least=2 * side).image
        layers = run(patches(legible(image, side), side))[1:]
        for name, values in zip(inputs, layers, strict=True):
            summaries[name].append([values.mean(axis=0), values.min(axis=0), values.max(axis=0)])
    statistics = {name: _statistics(np.array(each)) for name, each in summaries.items()}
    np.savez_compressed(activations_path(model), **statistics)

    photograph = Image.open(Path(pomander.__file__).with_name("demo") / "pictures" / "coffee.jpg")
    photograph = photograph.resize((side // 2, side // 2))
    embedding = run(patches(photograph, side))[0][0]
    np.savez_compressed(probe_path(model), pixels=np.asarray(photograph), embedding=embedding)


def _statistics(summaries: np.ndarray) -> np.ndarray:
    """Each channel's mean, its usual peak about that mean in a picture, and its highest value."""
    means, lows, highs = summaries.transpose(1, 0, 2)
    mean = means.mean(axis=0)
    usual_peak = np.maximum(highs - mean, mean - lows).mean(axis=0)
    return np.array([mean, usual_peak, highs.max(axis=0)], np.float16)
