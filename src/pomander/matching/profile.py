"""A profile: all that is fitted to labelled pairs, as one JSON file, and the decisions it makes."""

import json
import math
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pomander.errors import InputError
from pomander.formats.output import atomic_output
from pomander.matching.calibration import Calibration
from pomander.matching.pairs import Comparison, Match, MethodName

FORMAT = 1
FILE_NAME = "profile.json"
SHIPPED = Path(__file__).with_name("profiles")

SCALES = {"sources": ("a probability", 0, 1), "paper": ("a cosine", -1, 1)}
NEAR_MISS = 0.05


@dataclass(frozen=True, slots=True)
class Profile:
    """The parameters of one method, on one model."""

    method: MethodName
    model: str
    title: bool  # Whether pictures' titles are used.
    threshold: float  # YES from this score up.
    source_threshold: float = 0.5  # A YES lists the sources from this score up, and the likeliest.
    calibration: Calibration = field(default_factory=Calibration)

    def __post_init__(self) -> None:
        scale, lowest, highest = SCALES[self.method]
        if not lowest <= self.threshold <= highest:
            advice = " The paper's 470 is a cosine of 0.217." if self.method == "paper" else ""
            raise InputError(
                f"The threshold {self.threshold:g} is off the scale of the method '{self.method}', "
                f"whose score is {scale}, from {lowest} to {highest}.{advice}"
            )

    def decide(self, comparison: Comparison) -> Match:
        """The answer for a pair. The score is rounded first: what is shown is what is judged."""
        if self.method == "paper":
            score = round(comparison.cosine, 4)
            return Match("YES" if score >= self.threshold else "NO", score)
        scores = self.calibration.source_scores(comparison)
        score = round(self.calibration.pair_score(scores), 4)
        ranked = sorted(
            (replace(one, score=new) for one, new in zip(comparison.shared, scores, strict=True)),
            key=lambda evidence: -evidence.score,
        )
        readings = comparison.passage, comparison.picture
        if score < self.threshold:
            nearest = tuple(one for one in ranked[:1] if one.score >= NEAR_MISS)
            return Match("NO", score, (), nearest, *readings)
        likely = (*ranked[:1], *(one for one in ranked[1:] if one.score >= self.source_threshold))
        return Match("YES", score, tuple(one.source for one in likely), likely, *readings)

    def save(self, folder: str | Path) -> None:
        """Write the profile into a folder, which is made if missing."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        with atomic_output(Path(folder) / FILE_NAME) as file:
            file.write(json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode() + b"\n")

    @classmethod
    def load(cls, folder: str | Path) -> "Profile":
        """Read what `save` or `pomander train` wrote."""
        path = Path(folder) if Path(folder).is_file() else Path(folder) / FILE_NAME
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise InputError(f"{path} is from a newer Pomander. Upgrade Pomander to use it.")
            numbers = dict(stored["calibration"])
            biases = {name: _finite(bias) for name, bias in numbers.pop("source_biases").items()}
            return cls(
                stored["method"],
                str(stored["model"]),
                bool(stored["title"]),
                _finite(stored["threshold"]),
                _finite(stored["source_threshold"]),
                Calibration(
                    **{key: _finite(numbers[key]) for key in numbers}, source_biases=biases
                ),
            )
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. `pomander train` makes one.") from error
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{path} is not a profile that `pomander train` wrote.") from error


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return float(value)
