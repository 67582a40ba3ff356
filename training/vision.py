"""Fit the image reader to smellbench's training pictures."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold

from pomander.encoders.checkpoint import WIDTH
from pomander.encoders.encoding import Encoding, unit
from pomander.encoders.models import MODELS, Model
from pomander.encoders.pictures import PictureEncoder
from pomander.encoders.texts import TextEncoder
from pomander.vision.detector import Detector, sigmoid
from pomander.vision.prompts import prompt_key, prompt_vector
from pomander.vision.weights import Weights
from pomander.vocabulary import builtin_vocabulary
from training.variants import Variant, mirrors_and_mosaics

# How far a concept's direction may stray from zero-shot, alone and together with its likes.
OWN_VARIANCE = 6.0
SHARED_VARIANCE = 12.0
UNSURE_WEIGHT = 0.5  # An unsure label counts as half a picture that may go either way.
# What one look at a picture counts for: plain, in detail, mirrored, and in a mosaic.
LOOK_WEIGHTS = (0.4, 0.6, 0.4, 0.025)
FOLDS = 5
UNSURE = -1


class Trainer:
    def __init__(self, smellbench: Path, model: Model) -> None:
        self.vocabulary = builtin_vocabulary()
        with (smellbench / "concepts.csv").open(encoding="utf-8") as file:
            self.concepts = [row["id"] for row in csv.DictReader(file)]
        lines = (smellbench / "images-train.jsonl").read_text("utf-8").splitlines()
        pictures = [json.loads(line) for line in lines]
        self.paths = [smellbench / picture["image"] for picture in pictures]
        self.folds = _folds_by_artist(smellbench, [picture["image"] for picture in pictures])
        self.encodings: list[Encoding] = list(PictureEncoder(model.name).encode_all(self.paths))
        self.labels = np.array([self._labels(picture) for picture in pictures])

        self.embed = TextEncoder(model.name).embed
        self.untrained = self._untrained()
        detector = self.detector(self.untrained)
        columns = [detector.visible.index(concept) for concept in self.concepts]
        self.directions = detector.directions[columns]
        # Seen in detail, a small thing teaches its own look rather than that of its setting.
        detailed = PictureEncoder(model.name, detail=True).encode_all(self.paths)
        kinds = [
            [Variant(encoding, [index]) for index, encoding in enumerate(encodings)]
            for encodings in (self.encodings, detailed)
        ]
        kinds += mirrors_and_mosaics(self.paths, model)
        variants = [variant for kind in kinds for variant in kind]
        self.look_weights = np.repeat(LOOK_WEIGHTS, [len(kind) for kind in kinds])
        self.shown = [variant.pictures for variant in variants]
        looks = [detector.look(variant.encoding) for variant in variants]
        self.features = np.array([look.features.T[columns] for look in looks])
        # [concepts, looks, width]: what each concept attends to in each look at a picture.
        self.seen = np.stack([look.attention.T[columns] @ look.windows for look in looks], axis=1)

    def detector(self, weights: Weights) -> Detector:
        return Detector(self.vocabulary, weights, self.embed)

    def fit(self, pictures: np.ndarray) -> Weights:
        """First the layer that all sources share, then each concept's own correction."""
        labels = np.array([_together(self.labels[shown]) for shown in self.shown])
        looks = np.array([pictures[shown].all() for shown in self.shown])
        # Mosaics show more things than pictures do, and would bend the shared weights.
        single = np.array([len(shown) == 1 for shown in self.shown])
        known = (labels != UNSURE) & (looks & single)[:, None]
        # A column for each concept keeps how common it is from bending the shared weights.
        concepts = np.eye(len(self.concepts))[known.nonzero()[1]] / 10
        inputs = np.column_stack([self.features[known], concepts])
        layer = LogisticRegression(C=100, solver="newton-cholesky").fit(inputs, labels[known])
        shared = layer.coef_[0, : self.features.shape[-1]].astype(np.float32)
        offsets = self.features @ shared + layer.intercept_
        corrections, biases = _corrections(
            self.seen, offsets.T, labels.T, looks * self.look_weights, self.directions
        )
        # Pictures were chosen to show the concepts, so other sources are as rare as the rarest.
        rare = biases[(self.labels[pictures] == 1).sum(axis=0) < 3].mean()
        return replace(
            self.untrained,
            own_weight=shared[:1],
            context_weights=shared[1:],
            bias=layer.intercept_.astype(np.float32) + rare,
            fitted=np.array(self.concepts),
            corrections=corrections,
            fitted_biases=biases - rare,
        )

    def held_out(self) -> list[Weights]:
        """For each picture, weights that were fitted without its artist, all calibrated alike."""
        folds = self.folds
        fitted = [self.fit(folds != fold) for fold in range(FOLDS)]
        calibration = self.calibration(self.scores([fitted[fold] for fold in folds]))
        fitted = [replace(weights, calibration=calibration) for weights in fitted]
        return [fitted[fold] for fold in folds]

    def scores(self, weights: list[Weights]) -> np.ndarray:
        """Each concept's probability in each picture, given each picture's weights."""
        detectors = {fold: self.detector(fold) for fold in set(weights)}
        columns = [detectors[weights[0]].sources.index(concept) for concept in self.concepts]
        pairs = zip(weights, self.encodings, strict=True)
        return np.array([detectors[fold].detect(picture)[0][columns] for fold, picture in pairs])

    def calibration(self, scores: np.ndarray) -> np.ndarray:
        """Platt scaling, with each picture in both classes as far as its label is unsure."""
        unsure = (self.labels == UNSURE) * UNSURE_WEIGHT / 2
        counts = np.append((self.labels == 0) + unsure, (self.labels == 1) + unsure)
        logits = np.tile(logit(scores.astype(float).clip(1e-6, 1 - 1e-6)).ravel(), 2)[:, None]
        layer = LogisticRegression(C=100).fit(logits, np.repeat([0, 1], scores.size), counts)
        return np.append(layer.coef_, layer.intercept_).astype(np.float32)

    def mean_average_precision(self, scores: np.ndarray) -> float:
        return np.mean(
            [
                average_precision_score(labels[labels != UNSURE], column[labels != UNSURE])
                for labels, column in zip(self.labels.T, scores.T, strict=True)
                if (labels == 1).sum() >= 3
            ]
        )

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
            own_weight=np.ones(1, np.float32),
            context_weights=np.zeros(3, np.float32),
            bias=np.zeros(1, np.float32),
            fitted=np.array([], str),
            corrections=np.zeros((0, WIDTH), np.float32),
            fitted_biases=np.zeros(0, np.float32),
            calibration=np.array([1, 0], np.float32),
        )


def _folds_by_artist(smellbench: Path, images: list[str]) -> np.ndarray:
    """One painter's taverns look alike, so folds that shared them would calibrate too boldly."""
    with (smellbench / "catalogue.csv").open(encoding="utf-8") as file:
        artists = {row["image"]: row["artist"] for row in csv.DictReader(file)}
    groups = [artists[image] or image for image in images]
    folds = np.zeros(len(images), int)
    for fold, (_, members) in enumerate(GroupKFold(FOLDS).split(images, groups=groups)):
        folds[members] = fold
    return folds


def _together(labels: np.ndarray) -> np.ndarray:
    """The labels of several pictures seen as one."""
    return np.where((labels == 1).any(axis=0), 1, labels.min(axis=0))


def _corrections(
    embeddings: np.ndarray,
    offsets: np.ndarray,
    labels: np.ndarray,
    counts: np.ndarray,
    directions: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Ridge logistic regression on top of `offsets` [concepts, pictures], for all concepts at once.

    Concepts with like prompts get like corrections, so that a pear learns from the apples.
    """
    prior = OWN_VARIANCE * np.eye(len(directions)) + SHARED_VARIANCE * directions @ directions.T
    mix = np.linalg.cholesky(prior).astype(np.float32)
    targets = np.where(labels == UNSURE, 0.5, labels)
    counts = counts * np.where(labels == UNSURE, UNSURE_WEIGHT, 1)

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        free = flat.astype(np.float32).reshape(len(directions), -1)
        return mix @ free[:, :-1], free[:, -1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        corrections, biases = unpack(flat)
        logits = offsets + (embeddings @ corrections[..., None])[..., 0] + biases[:, None]
        errors = (counts * (sigmoid(logits) - targets)).astype(np.float32)
        gradient = np.column_stack([mix.T @ (errors[:, None] @ embeddings)[:, 0], errors.sum(1)])
        misfit = (counts * (np.logaddexp(0, logits) - targets * logits)).sum()
        return misfit + flat @ flat / 2, gradient.ravel() + flat

    start = np.zeros(len(directions) * (WIDTH + 1))
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x)


def main(smellbench: Path) -> None:
    for model in MODELS.values():
        fit_and_save(smellbench, model)


def fit_and_save(smellbench: Path, model: Model) -> None:
    trainer = Trainer(smellbench, model)
    held_out = trainer.held_out()
    precision = trainer.mean_average_precision(trainer.scores(held_out))
    print(f"{model.name}: mAP cross-validated by artist on train: {precision:.3f}")
    weights = trainer.fit(np.ones(len(trainer.encodings), bool))
    replace(weights, calibration=held_out[0].calibration).save(model)
