"""The graphs that Pomander writes compute what the published model does."""

import numpy as np
import pytest
from PIL import Image

from pomander.encoders.encoding import unit
from pomander.encoders.models import MODELS
from pomander.encoders.patches import patches
from pomander.encoders.pictures import PictureEncoder
from pomander.encoders.runtime import cached_runner
from pomander.encoders.texts import TextEncoder
from pomander.encoders.windows import GRID, window_masks


@pytest.fixture(scope="module", params=MODELS.values(), ids=MODELS)
def model(request):
    return request.param


@pytest.fixture(scope="module")
def published(model):
    transformers = pytest.importorskip("transformers")
    return transformers.AutoModel.from_pretrained(model.name).eval().requires_grad_(False)


def pixel_values(image, model):
    from transformers import SiglipImageProcessorPil

    return SiglipImageProcessorPil.from_pretrained(model.name)(image, return_tensors="pt")[
        "pixel_values"
    ]


def test_float_graph_equals_transformers_for_the_picture_and_for_a_window(model, published, coffee):
    import torch

    image = Image.open(coffee)
    [ours] = cached_runner("float", model.name)(patches(image, model.side))
    theirs = published.vision_model(pixel_values=pixel_values(image, model))
    np.testing.assert_allclose(ours[0], theirs.pooler_output[0], atol=2e-3)
    for window in (3, 40):
        # A window's edge may cut patches, so each is repeated as often as its parts lie inside.
        parts = np.kron(window_masks()[window].reshape(GRID, GRID), np.ones((model.grid,) * 2, int))
        counts = parts.reshape(model.grid, GRID, model.grid, GRID).sum(axis=(1, 3)).ravel()
        inside = theirs.last_hidden_state.repeat_interleave(torch.tensor(counts), dim=1)
        np.testing.assert_allclose(ours[window], published.vision_model.head(inside)[0], atol=2e-3)


def test_text_graph_equals_transformers(model, published):
    from transformers import AutoTokenizer

    texts = ["Ein Strauß Nelken", "a pomander " * 80]
    tokens = AutoTokenizer.from_pretrained(model.name)(
        [text.lower() for text in texts],
        padding="max_length",
        max_length=64,
        truncation=True,
        return_tensors="pt",
    )
    theirs = published.text_model(input_ids=tokens["input_ids"]).pooler_output.numpy()
    np.testing.assert_allclose(TextEncoder(model.name).embed(texts), unit(theirs), atol=1e-4)


def mean_cosine(paths, model):
    fast, exact = (
        PictureEncoder(model.name, exact=exact).encode_all(paths) for exact in (False, True)
    )
    return np.mean([a.vector @ b.vector for a, b in zip(fast, exact, strict=True)])


def test_int8_is_close_to_float_on_photographs(model, coffee):
    assert 0.985 <= mean_cosine(sorted(coffee.parent.glob("*.jpg")), model) < 0.9999


def test_int8_is_close_to_float_on_paintings(model, shared):
    assert mean_cosine(sorted((shared / "smellbench" / "timing").iterdir())[::25], model) >= 0.985
