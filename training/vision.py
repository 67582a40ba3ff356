"""Fit the image reader to smellbench's training pictures."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss

from pomander.encoders.checkpoint import WIDTH
from pomander.encoders.encoding import Encoding, unit
from pomander.encoders.pictures import PictureEncoder
from pomander.encoders.texts import TextEncoder
from pomander.vision.detector import Detector, sigmoid
from pomander.vision.prompts import prompt_key, prompt_vector
from pomander.vision.weights import Weights
from pomander.vocabulary import builtin_vocabulary

SIZE_WEIGHTS = (0.25, 0.3, 0.45)  # The whole picture, 5 x 5 patches, 2 x 2 patches.
# How far a concept's direction and bias may stray from zero-shot, as prior variances.
DIRECTION_VARIANCE = 8.0
BIAS_VARIANCE = 1.0
FOLDS = 5
UNSURE = -1


class Trainer:
    def __init__(self, smellbench: Path) -> None:
        self.vocabulary = builtin_vocabulary()
        with (smellbench / "concepts.csv").open(encoding="utf-8") as file:
            self.concepts = [row["id"] for row in csv.DictReader(file)]
        lines = (smellbench / "images-train.jsonl").read_text("utf-8").splitlines()
        pictures = [json.loads(line) for line in lines]
        self.paths = [smellbench / picture["image"] for picture in pictures]
        self.encodings: list[Encoding] = list(PictureEncoder().encode_all(self.paths))
        self.labels = np.array([self._labels(picture) for picture in pictures])

        self.embed = TextEncoder().embed
        self.untrained = self._untrained()
        detector = self.detector(self.untrained)
        columns = [detector.visible.index(concept) for concept in self.concepts]
        windows = [detector.centred(encoding) for encoding in self.encodings]
        self.features = np.array([detector.features(w).T[columns] for w in windows])
        self.best = np.array([[detector.best_windows(w, c) for w in windows] for c in columns])

    def detector(self, weights: Weights) -> Detector:
        return Detector(self.vocabulary, weights, self.embed)

    def fit(self, pictures: np.ndarray) -> Weights:
        """First the layer that all sources share, then each concept's own correction."""
        known = (self.labels != UNSURE) & pictures[:, None]
        # A column for each concept keeps how common it is from bending the shared weights.
        concepts = np.eye(len(self.concepts))[known.nonzero()[1]] * (BIAS_VARIANCE / 100) ** 0.5
        inputs = np.column_stack([self.features[known], concepts])
        layer = LogisticRegression(C=100, solver="newton-cholesky").fit(inputs, self.labels[known])
        shared = layer.coef_[0, : self.features.shape[-1]].astype(np.float32)
        offsets = self.features @ shared + layer.intercept_
        own = np.array(
            [
                _correction(best[rows], offsets[rows, column], self.labels[rows, column])
                for column, (best, rows) in enumerate(zip(self.best, known.T, strict=True))
            ]
        )
        return replace(
            self.untrained,
            own_weight=shared[:1],
            context_weights=shared[1:],
            bias=layer.intercept_.astype(np.float32),
            fitted=np.array(self.concepts),
            corrections=own[:, :-1],
            fitted_biases=own[:, -1],
        )

    def held_out(self) -> list[Weights]:
        """For each picture, weights that were fitted without it."""
        folds = np.arange(len(self.encodings)) % FOLDS
        fitted = [self.fit(folds != fold) for fold in range(FOLDS)]
        return [fitted[fold] for fold in folds]

    def cross_validate(self) -> dict[str, float]:
        held_out = self.held_out()
        detectors = {weights: self.detector(weights) for weights in set(held_out)}
        columns = [detectors[held_out[0]].sources.index(concept) for concept in self.concepts]
        pairs = zip(held_out, self.encodings, strict=True)
        scores = np.array([detectors[weights].detect(e)[0][columns] for weights, e in pairs])
        known = self.labels != UNSURE
        precisions = [
            average_precision_score(labels[rows], column[rows])
            for labels, column, rows in zip(self.labels.T, scores.T, known.T, strict=True)
            if (labels == 1).sum() >= 3
        ]
        return {"mAP": np.mean(precisions), "log loss": log_loss(self.labels[known], scores[known])}

    def _labels(self, picture: dict) -> list[int]:
        gold, unsure = (
            {name for source in picture[key] for name in self.vocabulary.lineage(source)}
            for key in ("gold", "unsure")
        )
        return [1 if c in gold else UNSURE if c in unsure else 0 for c in self.concepts]

    def _untrained(self) -> Weights:
        prompts = [source.prompts for source in self.vocabulary if source.prompts]
        vectors = np.array([prompt_vector(texts, self.embed) for texts in prompts])
        return Weights(
            picture_centre=np.mean([unit(e.regions).mean(axis=0) for e in self.encodings], axis=0),
            text_centre=vectors.mean(axis=0),
            prompts=np.array([prompt_key(texts) for texts in prompts]),
            prompt_vectors=vectors,
            size_weights=np.array(SIZE_WEIGHTS, np.float32),
            own_weight=np.ones(1, np.float32),
            context_weights=np.zeros(3, np.float32),
            bias=np.zeros(1, np.float32),
            fitted=np.array([], str),
            corrections=np.zeros((0, WIDTH), np.float32),
            fitted_biases=np.zeros(0, np.float32),
        )


def _correction(embeddings: np.ndarray, offsets: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Ridge logistic regression on top of `offsets`, which sklearn cannot take. Bias comes last."""
    inputs = np.column_stack([embeddings, np.ones(len(labels))])
    prior = np.append(np.full(WIDTH, DIRECTION_VARIANCE), BIAS_VARIANCE)
    # Newton's method in the dual, since there are fewer pictures than dimensions.
    kernel, dual = (inputs * prior) @ inputs.T, np.zeros(len(labels))
    for _ in range(8):
        predicted = sigmoid(offsets + kernel @ dual)
        curvature = np.eye(len(labels)) + (predicted * (1 - predicted))[:, None] * kernel
        dual += np.linalg.solve(curvature, labels - predicted - dual)
    return (prior * (dual @ inputs)).astype(np.float32)


def main(smellbench: Path) -> None:
    trainer = Trainer(smellbench)
    print("Image reader, cross-validated on train:", trainer.cross_validate())
    trainer.fit(np.ones(len(trainer.encodings), bool)).save()
