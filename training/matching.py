"""Regenerate the shipped profiles from smellbench's training pairs, as `pomander train` would."""

from pathlib import Path

from pomander.cli.progress import Progress
from pomander.cli.train import print_training
from pomander.encoders.models import MODELS
from pomander.formats.pairs import read_pairs
from pomander.matching import Matcher, Profile
from pomander.matching.profile import SHIPPED
from pomander.matching.training import train
from pomander.records import DEFAULT_MODEL, PictureReading
from pomander.vision import FLOOR, Encoding, ImageReader
from training.vision import Trainer

REFERENCE_MODEL = "google/siglip2-base-patch16-224"  # That of smellbench's own figures.


class HeldOutReader(ImageReader):
    """Reads each training picture with weights that were fitted without it.

    The shipped weights are too sure of the pictures that they know, and a matcher fitted to them
    would say NO too often on new ones.
    """

    def __init__(self, smellbench: Path) -> None:
        trainer = Trainer(smellbench, MODELS[DEFAULT_MODEL])
        super().__init__(trainer.vocabulary)
        held_out = trainer.held_out()
        detectors = {weights: trainer.detector(weights) for weights in set(held_out)}
        self._detectors = {
            encoding.to_bytes(): detectors[weights]
            for encoding, weights in zip(trainer.encodings, held_out, strict=True)
        }

    def read(self, encoding: Encoding, min_score: float = FLOOR) -> PictureReading:
        self._detector = self._detectors[encoding.to_bytes()]
        return super().read(encoding, min_score)


def main(smellbench: Path) -> None:
    """Fit and write both profiles. The text reader must be fitted first."""
    # Starting from no fit, rather than from what ships, gives the same result each time.
    sources = Profile("sources", DEFAULT_MODEL, title=True, threshold=0.5)
    _fit(Matcher(profile=sources, image_reader=HeldOutReader(smellbench)), smellbench, "sources")
    paper = Profile("paper", REFERENCE_MODEL, title=False, threshold=0.0)
    _fit(Matcher(profile=paper), smellbench, "siglip")


def _fit(matcher: Matcher, smellbench: Path, name: str) -> None:
    with Progress() as progress:
        training = train(matcher, read_pairs(smellbench / "pairs-train.json"), progress=progress)
    if training.errors:
        raise SystemExit(f"Some pairs cannot be read: {training.errors}")
    training.profile.save(SHIPPED / name)
    print_training(training)
