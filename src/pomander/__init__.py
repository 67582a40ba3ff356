"""Find smells in historical texts and artworks."""

from typing import TYPE_CHECKING

from pomander.lazy import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from pomander.collection import Collection, Filters
    from pomander.errors import InputError, PomanderError
    from pomander.evaluation import Evaluation, evaluate
    from pomander.formats.pairs import read_pairs, write_pairs
    from pomander.formats.vocabularies import load_vocabulary
    from pomander.matching import Evidence, Match, Matcher, Pair, Profile
    from pomander.matching.records import match_pairs
    from pomander.matching.tagging import Tagger
    from pomander.matching.training import train
    from pomander.text import TextReader
    from pomander.vision import ImageReader
    from pomander.vocabulary import Vocabulary
else:
    __getattr__ = lazy_exports(
        Collection="pomander.collection",
        Evaluation="pomander.evaluation",
        Evidence="pomander.matching",
        Filters="pomander.collection",
        ImageReader="pomander.vision",
        InputError="pomander.errors",
        Match="pomander.matching",
        Matcher="pomander.matching",
        Pair="pomander.matching",
        PomanderError="pomander.errors",
        Profile="pomander.matching",
        Tagger="pomander.matching.tagging",
        TextReader="pomander.text",
        Vocabulary="pomander.vocabulary",
        evaluate="pomander.evaluation",
        load_vocabulary="pomander.formats.vocabularies",
        match_pairs="pomander.matching.records",
        read_pairs="pomander.formats.pairs",
        train="pomander.matching.training",
        write_pairs="pomander.formats.pairs",
    )

__all__ = [
    "Collection",
    "Evaluation",
    "Evidence",
    "Filters",
    "ImageReader",
    "InputError",
    "Match",
    "Matcher",
    "Pair",
    "PomanderError",
    "Profile",
    "Tagger",
    "TextReader",
    "Vocabulary",
    "evaluate",
    "load_vocabulary",
    "match_pairs",
    "read_pairs",
    "train",
    "write_pairs",
]
