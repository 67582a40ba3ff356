"""Answer for one pair or for many, by either method."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from pomander.errors import InputError
from pomander.formats.limits import MAX_TEXT_LENGTH
from pomander.formats.locations import Locator
from pomander.matching.pairs import Comparison, Match, MethodName, Pair
from pomander.matching.profile import SCALES, SHIPPED, Profile
from pomander.records import Device, Progress, no_progress
from pomander.vocabulary import Vocabulary, builtin_vocabulary

if TYPE_CHECKING:
    from pomander.text import TextReader
    from pomander.vision import ImageReader


class Method(Protocol):
    """A way to compare passages with pictures."""

    def compare_all(
        self, pairs: Sequence[Pair], locator: Locator, progress: Progress
    ) -> list[Comparison | InputError]: ...


class Matcher:
    """Tells whether a passage and a picture evoke the same smell. Safe to share between threads.

    `method`, `model`, `threshold` and `title` default to the profile's, and the profile to the one
    that ships for the method. `title` says whether pictures' titles are used. `detail` looks more
    closely at pictures, and takes five times as long.
    """

    def __init__(
        self,
        vocabulary: Vocabulary | None = None,
        *,
        method: MethodName | None = None,
        model: str | Path | None = None,
        threshold: float | None = None,
        title: bool | None = None,
        profile: Profile | str | Path | None = None,
        device: Device = "cpu",
        detail: bool = False,
        image_reader: "ImageReader | None" = None,
        text_reader: "TextReader | None" = None,
    ) -> None:
        self.vocabulary = vocabulary or builtin_vocabulary()
        model = _model_name(model) if model else None
        fitted = _choose_profile(profile, method, model)
        model = model or fitted.model
        if threshold is not None:
            replace(fitted, threshold=threshold)  # Refuses a wrong one before any download.

        if detail and fitted.method == "paper":
            raise InputError("The paper's method sees each picture whole, so it has no --detail.")

        self._method: Method
        if fitted.method == "paper":
            from pomander.encoders.pretrained import PretrainedEncoder
            from pomander.matching.paper import PaperMethod

            encoder = PretrainedEncoder(model, device)
            self._method = PaperMethod(encoder)
            if profile is None:
                fitted = Profile.load(SHIPPED / encoder.family)
        else:
            from pomander.matching.sources import SourcesMethod
            from pomander.text import TextReader
            from pomander.vision import ImageReader

            self._method = SourcesMethod(
                self.vocabulary,
                text_reader or TextReader(self.vocabulary),
                image_reader or ImageReader(self.vocabulary, model, device, detail=detail),
            )
        borrowed = fitted.method == "paper" and threshold is None and model != fitted.model
        # The model that the threshold was set for, if another is in use.
        self.borrowed_from = fitted.model if borrowed else None
        self.profile = replace(
            fitted,
            model=model,
            threshold=fitted.threshold if threshold is None else threshold,
            title=fitted.title if title is None else title,
        )

    def match(
        self, text: str, image: str | Path, *, language: str | None = None, title: str | None = None
    ) -> Match:
        """The answer for a passage and a picture's path or URL. Raises `InputError`."""
        [answer] = self.match_all([Pair(text, image, language, title)])
        if isinstance(answer, InputError):
            raise answer
        return answer

    def match_all(
        self,
        pairs: Iterable[Pair],
        *,
        locator: Locator | None = None,
        progress: Progress = no_progress,
    ) -> list[Match | InputError]:
        """For each pair in turn, its answer or the reason that it has none."""
        return [
            found if isinstance(found, InputError) else self.profile.decide(found)
            for found in self.compare_all(pairs, locator=locator, progress=progress)
        ]

    def compare_all(
        self,
        pairs: Iterable[Pair],
        *,
        locator: Locator | None = None,
        progress: Progress = no_progress,
    ) -> list[Comparison | InputError]:
        """What the method finds in each pair, for any profile of this method to decide on."""
        checked = [self._check(pair) for pair in pairs]
        sound = [pair for pair in checked if isinstance(pair, Pair)]
        found = iter(self._method.compare_all(sound, locator or Locator(Path()), progress))
        return [next(found) if isinstance(pair, Pair) else pair for pair in checked]

    def _check(self, pair: Pair) -> Pair | InputError:
        if not pair.text.strip():
            return InputError("The text is empty.")
        if len(pair.text) > MAX_TEXT_LENGTH:
            return InputError(f"The text is longer than {MAX_TEXT_LENGTH:,} characters.")
        if not str(pair.image).strip():
            return InputError("No image is given.")
        return pair if self.profile.title else replace(pair, title=None)


def _model_name(model: str | Path) -> str:
    return str(Path(model).resolve() if Path(model).is_dir() else model)


def _choose_profile(
    profile: Profile | str | Path | None, method: str | None, model: str | None
) -> Profile:
    if method is not None and method not in SCALES:
        raise InputError(f"There is no method '{method}'. Choose from: {', '.join(SCALES)}.")
    if profile is None:
        return Profile.load(SHIPPED / ("clip" if method == "paper" else "sources"))
    fitted = profile if isinstance(profile, Profile) else Profile.load(profile)
    _require_same("method", method, fitted.method)
    # The other method is fitted to probabilities, which mean the same from each of its models.
    if fitted.method == "paper":
        _require_same("model", model, fitted.model)
    return fitted


def _require_same(option: str, given: str | None, fitted: str) -> None:
    if given not in (None, fitted):
        raise InputError(
            f"The profile was fitted for the {option} '{fitted}', not '{given}'. "
            f"Leave out --{option}, or train a profile with it."
        )
