"""Score answers against labelled pairs, and report on them."""

from pomander.evaluation.summary import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
