"""Turn the words for how a source looks into a direction among the pictures' embeddings."""

from collections.abc import Callable, Sequence

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import unit

Embed = Callable[[Sequence[str]], Floats]

_TEMPLATES = ("{}", "a painting of {}.")


def prompt_vector(prompts: Sequence[str], embed: Embed) -> Floats:
    """The mean embedding of a source's prompts."""
    texts = [template.format(prompt) for prompt in prompts for template in _TEMPLATES]
    return unit(np.mean(embed(texts), axis=0))


def prompt_key(prompts: Sequence[str]) -> str:
    """What a shipped vector is filed under, so that an edited prompt is embedded afresh."""
    return " | ".join(prompts)
