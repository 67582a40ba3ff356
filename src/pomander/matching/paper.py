"""The method of Mirunalini et al. (MediaEval 2023): the mean cosine of a passage's chunks."""

from collections.abc import Sequence

from pomander.encoders.pretrained import PretrainedEncoder
from pomander.errors import InputError
from pomander.formats.locations import Locator
from pomander.matching.pairs import Comparison, Pair
from pomander.matching.pictures import encode_pictures
from pomander.records import Progress


class PaperMethod:
    """Compares pairs by their embeddings, encoding each distinct passage and picture once."""

    def __init__(self, encoder: PretrainedEncoder) -> None:
        self._encoder = encoder

    def compare_all(
        self, pairs: Sequence[Pair], locator: Locator, progress: Progress
    ) -> list[Comparison | InputError]:
        """For each pair, its mean cosine or why it cannot be read."""
        references = [str(pair.image) for pair in pairs]
        pictures = dict(encode_pictures(references, locator, self._encoder.encode_all, progress))
        texts = [f"{pair.title} {pair.text}" if pair.title else pair.text for pair in pairs]
        distinct = list(dict.fromkeys(texts))
        passages = {}
        for done, text in enumerate(distinct, 1):
            passages[text] = self._encoder.encode_chunks(text)
            progress("Reading passages", done, len(distinct))

        def compare(reference: str, text: str) -> Comparison | InputError:
            picture = pictures[reference]
            if isinstance(picture, InputError):
                return picture
            return Comparison(cosine=float((passages[text] @ picture).mean()))

        return list(map(compare, references, texts))
