"""The default method: read each side into smell sources, and see which of them are shared."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from pomander.errors import InputError
from pomander.formats.languages import parse_language
from pomander.formats.locations import Locator
from pomander.matching.pairs import Comparison, Pair
from pomander.matching.pictures import encode_pictures
from pomander.matching.shared import shared_sources
from pomander.matching.titles import named_in_title, strengthen
from pomander.records import PictureReading, Progress, TextReading
from pomander.text import TextReader
from pomander.vision import ImageReader
from pomander.vocabulary import Vocabulary


class SourcesMethod:
    """Compares pairs by their sources, reading each distinct passage and picture once."""

    def __init__(self, vocabulary: Vocabulary, texts: TextReader, images: ImageReader) -> None:
        self._vocabulary, self._texts, self._images = vocabulary, texts, images

    def compare_all(
        self, pairs: Sequence[Pair], locator: Locator, progress: Progress
    ) -> list[Comparison | InputError]:
        """For each pair, what it shares or why it cannot be read."""
        read_passage = cache(self._read_passage)
        read_title = cache(lambda title: named_in_title(self._vocabulary, self._texts, title))
        passages = []
        for done, pair in enumerate(pairs, 1):
            passages.append(read_passage(pair.text, pair.language))
            progress("Reading passages", done, len(pairs))

        wanted = [
            str(pair.image)
            for pair, passage in zip(pairs, passages, strict=True)
            if isinstance(passage, TextReading)
        ]
        pictures: dict[str, PictureReading | InputError] = {
            reference: found if isinstance(found, InputError) else self._images.read(found)
            for reference, found in encode_pictures(
                wanted, locator, self._images.encode_all, progress
            )
        }

        def compare(pair: Pair, passage: TextReading | InputError) -> Comparison | InputError:
            if isinstance(passage, InputError):
                return passage
            picture = pictures[str(pair.image)]
            if isinstance(picture, InputError):
                return picture
            if pair.title:
                sightings = strengthen(picture.sightings, read_title(pair.title))
                picture = replace(picture, sightings=sightings)
            shared = shared_sources(self._vocabulary, passage.mentions, picture.sightings)
            return Comparison(tuple(shared), passage, picture)

        return list(map(compare, pairs, passages))

    def _read_passage(self, text: str, language: str | None) -> TextReading | InputError:
        try:
            return self._texts.read(text, parse_language(language))
        except InputError as error:
            return error
