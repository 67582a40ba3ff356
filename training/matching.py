"""Regenerate the shipped profiles from smellbench's training pairs, as `pomander train` would."""

import sys
from pathlib import Path

from pomander.cli.progress import Progress
from pomander.cli.train import print_training
from pomander.formats.pairs import read_pairs
from pomander.matching import Matcher, Profile
from pomander.matching.profile import SHIPPED
from pomander.matching.training import train
from pomander.records import DEFAULT_MODEL

# Fitting starts from these rather than from what ships, so that it gives the same result each time.
UNFITTED = {
    "sources": Profile("sources", DEFAULT_MODEL, title=True, threshold=0.5),
    "siglip": Profile("paper", DEFAULT_MODEL, title=False, threshold=0.0),
}


def main(smellbench: Path, names: tuple[str, ...] = tuple(UNFITTED)) -> None:
    """Fit and write the named profiles. The readers must be fitted first."""
    pairs = read_pairs(smellbench / "pairs-train.json")
    for name in names:
        with Progress() as progress:
            training = train(Matcher(profile=UNFITTED[name]), pairs, progress=progress)
        if training.errors:
            raise SystemExit(f"Some pairs cannot be read: {training.errors}")
        training.profile.save(SHIPPED / name)
        print_training(training)


if __name__ == "__main__":
    main(Path(sys.argv[1]), tuple(sys.argv[2:] or UNFITTED))
