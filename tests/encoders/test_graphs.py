"""The graphs that Pomander writes compute what the published model does."""

import numpy as np
import pytest
from PIL import Image

from pomander.encoders.encoding import unit
from pomander.encoders.patches import patches
from pomander.encoders.pictures import PictureEncoder
from pomander.encoders.runtime import cached_runner
from pomander.encoders.texts import TextEncoder
from pomander.encoders.windows import window_masks
from pomander.records import DEFAULT_MODEL


@pytest.fixture(scope="module")
def published():
    transformers = pytest.importorskip("transformers")
    model = transformers.AutoModel.from_pretrained(DEFAULT_MODEL).eval().requires_grad_(False)
    return model


def pixel_values(image):
    from transformers import SiglipImageProcessorPil

    return SiglipImageProcessorPil.from_pretrained(DEFAULT_MODEL)(image, return_tensors="pt")[
        "pixel_values"
    ]


def test_float_graph_equals_transformers_for_the_picture_and_for_a_window(published, coffee):
    image = Image.open(coffee)
    [ours] = cached_runner("float", DEFAULT_MODEL)(patches(image))
    theirs = published.vision_model(pixel_values=pixel_values(image))
    np.testing.assert_allclose(ours[0], theirs.pooler_output[0], atol=2e-3)
    for window in (3, 40):
        inside = theirs.last_hidden_state[:, window_masks()[window]]
        np.testing.assert_allclose(ours[window], published.vision_model.head(inside)[0], atol=2e-3)


def test_text_graph_equals_transformers(published):
    from transformers import AutoTokenizer

    texts = ["Ein Strauß Nelken", "a pomander " * 80]
    tokens = AutoTokenizer.from_pretrained(DEFAULT_MODEL)(
        [text.lower() for text in texts],
        padding="max_length",
        max_length=64,
        truncation=True,
        return_tensors="pt",
    )
    theirs = published.text_model(input_ids=tokens["input_ids"]).pooler_output.numpy()
    np.testing.assert_allclose(TextEncoder().embed(texts), unit(theirs), atol=1e-4)


def mean_cosine(paths):
    fast, exact = (PictureEncoder(exact=exact).encode_all(paths) for exact in (False, True))
    return np.mean([a.vector @ b.vector for a, b in zip(fast, exact, strict=True)])


def test_int8_is_close_to_float_on_photographs(coffee):
    assert 0.985 <= mean_cosine(sorted(coffee.parent.glob("*.jpg"))) < 0.9999


def test_int8_is_close_to_float_on_paintings(shared):
    assert mean_cosine(sorted((shared / "smellbench" / "timing").iterdir())[::25]) >= 0.985
