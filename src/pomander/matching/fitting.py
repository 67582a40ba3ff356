"""Fit a profile's parameters to pairs that have been compared and labelled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pomander.evaluation.gold import Gold
from pomander.evaluation.metrics import macro_f1, source_scores
from pomander.matching.calibration import Calibration, Floats, reader_logits, sigmoid, smell_weight
from pomander.matching.pairs import Comparison
from pomander.matching.profile import Profile
from pomander.vocabulary import Vocabulary

Example = tuple[Comparison, Gold]

# How far each parameter is expected to move from where it starts: its Gaussian prior's deviation.
SLOPE_SPREAD = 0.1
BIAS_SPREAD = 0.5
UNEXPLAINED_SPREAD = 1.0
SOURCE_SPREAD = 0.3
STEPS = 300
SOURCE_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


def fit(start: Profile, examples: Sequence[Example], vocabulary: Vocabulary) -> Profile:
    """The profile that suits the examples, kept near `start` where they say little."""
    is_yes = np.array([gold.label == "YES" for _, gold in examples])
    if is_yes.all() or not is_yes.any():
        return start
    profile, lowest = start, -1.0
    if start.method == "sources":
        profile = replace(start, calibration=_fit_calibration(start.calibration, examples, is_yes))
        # A pair that shares nothing must stay a NO.
        lowest = min(profile.calibration.unexplained + 0.01, 1.0)
    scores = np.array([profile.decide(comparison).score for comparison, _ in examples])
    profile = replace(profile, threshold=best_threshold(scores, is_yes, lowest))
    if start.method == "sources" and any(gold.sources for _, gold in examples):
        profile = replace(
            profile, source_threshold=_source_threshold(profile, examples, vocabulary)
        )
    return profile


def best_threshold(scores: Floats, is_yes: Sequence[bool] | np.ndarray, lowest: float) -> float:
    """The threshold of best macro F1. Scores are blurred first, so that no lucky gap decides."""
    candidates = np.linspace(max(scores.min(), lowest), max(scores.max(), lowest), 201)
    says_yes = sigmoid((scores - candidates[:, None]) / max(0.15 * scores.std(), 1e-6))
    yes = np.asarray(is_yes)
    tables = [
        [says[:, gold].sum(axis=1) for says in (says_yes, 1 - says_yes)] for gold in (yes, ~yes)
    ]
    return round(float(candidates[macro_f1(np.moveaxis(np.array(tables), -1, 0)).argmax()]), 4)


def _fit_calibration(
    start: Calibration, examples: Sequence[Example], is_yes: np.ndarray
) -> Calibration:
    """Maximise the labels' likelihood, with a prior at `start`, by gradient descent (Adam)."""
    shared = [evidence for comparison, _ in examples for evidence in comparison.shared]
    pair_of = np.repeat(np.arange(len(examples)), [len(one.shared) for one, _ in examples])
    names = sorted({evidence.source for evidence in shared} | set(start.source_biases))
    source_of = np.searchsorted(names, [evidence.source for evidence in shared])
    logits = reader_logits(shared)
    weights = np.array([smell_weight(comparison) for comparison, _ in examples])[pair_of]

    unexplained = np.clip(start.unexplained, 1e-4, 1 - 1e-4)
    prior = np.array(
        [start.text_slope, start.text_bias, start.image_slope, start.image_bias]
        + [np.log(unexplained / (1 - unexplained))]
        + [start.source_biases.get(name, 0.0) for name in names]
    )
    spreads = [SLOPE_SPREAD, BIAS_SPREAD] * 2 + [UNEXPLAINED_SPREAD] + [SOURCE_SPREAD] * len(names)

    def calibration(values: Floats) -> Calibration:
        text_slope, text_bias, image_slope, image_bias, _ = values[:5].tolist()
        return Calibration(
            text_slope, text_bias, image_slope, image_bias, float(sigmoid(values[4]))
        )

    def gradient(values: Floats) -> Floats:
        current = calibration(values)
        smelled, seen = current.rescale(logits, values[5:][source_of])
        both = np.minimum(smelled * seen * weights, 1 - 1e-9)
        log_none = np.bincount(pair_of, np.log1p(-both), len(examples))
        no_match = (1 - current.unexplained) * np.exp(log_none)
        # The loss's slope in -log(no_match), to which each source adds -log(1 - both).
        by_pair = np.where(is_yes, -no_match / np.maximum(1 - no_match, 1e-9), 1.0)
        by_source = by_pair[pair_of] * both / (1 - both)
        text, image = by_source * (1 - smelled), by_source * (1 - seen)
        general = [text @ logits[:, 0], text.sum(), image @ logits[:, 1], image.sum()]
        biases = np.bincount(source_of, text + image, len(names))
        loss = np.array([*general, by_pair.sum() * current.unexplained, *biases])
        return np.asarray(loss + (values - prior) / np.square(spreads))

    values, momentum, energy = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    for step in range(STEPS):
        slope = gradient(values)
        momentum, energy = 0.9 * momentum + 0.1 * slope, 0.99 * energy + 0.01 * slope**2
        values -= 0.05 * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-6)
    values = values.round(3)
    biases = {
        name: bias
        for name, bias in zip(names, values[5:].tolist(), strict=True)
        if abs(bias) >= 0.01
    }
    fitted = calibration(values)
    return replace(fitted, unexplained=round(fitted.unexplained, 4), source_biases=biases)


def _source_threshold(
    profile: Profile, examples: Sequence[Example], vocabulary: Vocabulary
) -> float:
    def merit(threshold: float) -> tuple[float, float]:
        f1 = source_f1(replace(profile, source_threshold=threshold), examples, vocabulary)
        return f1, -abs(threshold - profile.source_threshold)

    return max(SOURCE_THRESHOLDS, key=merit)


def source_f1(profile: Profile, examples: Sequence[Example], vocabulary: Vocabulary) -> float:
    """Subtask 2's score."""
    answers = ((gold.sources, gold.unsure, profile.decide(one).sources) for one, gold in examples)
    return source_scores(vocabulary, answers).f1
