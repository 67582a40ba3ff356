from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pomander.encoders.models import MODELS
from pomander.encoders.windows import CELLS, WINDOWS
from pomander.records import LIKELY, Source
from pomander.vision import Encoding, ImageReader
from pomander.vision.boxes import boxes
from pomander.vision.detector import Detector
from pomander.vision.weights import Weights
from pomander.vocabulary import builtin_vocabulary


def found(reader, path):
    return {s.source: s for s in reader.read(reader.encode(path), LIKELY).sightings}


@pytest.fixture(scope="module", params=MODELS)
def any_reader(request):
    return ImageReader(builtin_vocabulary(), request.param)


def test_sources_are_found_with_those_above_them(any_reader, cat, coffee):
    assert set(found(any_reader, cat)) == {"cat", "animal"}
    seen = found(any_reader, coffee)
    assert seen["drink"].score >= seen["coffee"].score >= seen["coffee_cup"].score
    assert "tea" not in seen


def test_a_portrait_and_a_blank_page_have_no_source(any_reader, cat, tmp_path):
    Image.new("RGB", (600, 800), "ivory").save(tmp_path / "blank.png")
    assert found(any_reader, cat.with_name("astronaut.jpg")) == {}
    assert found(any_reader, tmp_path / "blank.png") == {}


def test_boxes_say_which_side_each_source_is_on(any_reader, cat, coffee, tmp_path):
    both = Image.new("RGB", (1000, 700), "grey")
    both.paste(Image.open(cat).resize((480, 330)), (10, 10))
    both.paste(Image.open(coffee).resize((480, 330)), (510, 360))
    both.save(tmp_path / "both.png")
    sightings = any_reader.read(any_reader.encode(tmp_path / "both.png")).sightings
    centres = {
        sighting.source: (x + width / 2, y + height / 2)
        for sighting in sightings
        for x, y, width, height in [sighting.box]
    }
    assert centres["cat"][0] < 500 < centres["coffee"][0]
    assert centres["cat"][1] < 350 < centres["coffee"][1]


def test_a_user_s_source_needs_no_training_and_no_new_encoding(image_reader, cat):
    suit = Source("space_suit", "material", prompts=("a space suit",))
    reader = ImageReader(builtin_vocabulary().extended([suit]))
    assert reader.identity != image_reader.identity
    astronaut = image_reader.encode(cat.with_name("astronaut.jpg"))
    assert "space_suit" in {s.source for s in reader.read(astronaut, LIKELY).sightings}
    assert "space_suit" not in found(reader, cat)


@pytest.mark.parametrize("model", MODELS)
def test_the_built_in_prompts_need_no_text_tower_but_edited_ones_do(model):
    asked = []

    def embed(texts):
        asked.extend(texts)
        return np.ones((len(texts), 768), np.float32)

    vocabulary, weights = builtin_vocabulary(), Weights.load(MODELS[model])
    Detector(vocabulary, weights, embed)
    assert asked == []
    edited = replace(vocabulary["cat"], prompts=("a tabby",))
    Detector(vocabulary.extended([edited]), weights, embed)
    assert asked == ["a tabby", "a painting of a tabby."]


@pytest.mark.parametrize("floor", [0, 1])
def test_scores_are_probabilities_in_order(image_reader, coffee, floor):
    [encoding] = image_reader.encode_all([coffee])
    scores = [sighting.score for sighting in image_reader.read(encoding, floor).sightings]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)
    assert len(scores) > 250 if floor == 0 else not scores


@given(st.integers(1, 50_000), st.integers(1, 50_000), st.integers(0, 2**32 - 1))
def test_boxes_are_inside_the_picture_and_never_empty(width, height, seed):
    random = np.random.default_rng(seed)
    picture = Encoding(width, height, bytes(random.integers(20, size=CELLS**2).tolist()), None)
    for box in boxes(random.normal([-9, 0, 9], size=(WINDOWS, 3)), picture):
        assert 0 <= box.x < box.x + box.width <= width
        assert 0 <= box.y < box.y + box.height <= height


def test_an_awkward_copy_gives_the_same_source_in_the_same_place(image_reader, shared):
    def horse(name):
        return found(image_reader, shared / "awkward" / name)["horse"].box

    def pixels(box):
        mask = np.zeros((400, 250), bool)
        mask[box.y : box.y + box.height, box.x : box.x + box.width] = True
        return mask

    clean = pixels(horse("clean.jpg"))
    for name in ("exif-rotated.jpg", "cmyk.tif", "png-inside.jpeg", "Pferde & Reiter (Kopie).JP2"):
        assert (clean & pixels(horse(name))).sum() > 0.7 * clean.sum()
    assert horse("grey-16-bit.tif") == horse("clean-grey.png")


def test_detail_finds_a_small_thing_and_leaves_likeness_alone(image_reader, cat, tmp_path):
    # Too small to be shrunk in decoding, so that both readers start from the same pixels.
    scene = Image.open(cat.with_name("astronaut.jpg")).resize((1000, 1000))
    scene.paste(Image.open(cat).resize((114, 76)), (770, 820))
    scene.save(tmp_path / "scene.png")
    closer = ImageReader(builtin_vocabulary(), detail=True)
    # Through the cache, which must keep the two apart.
    plain, detailed = (
        next(reader.encode_all([tmp_path / "scene.png"])) for reader in (image_reader, closer)
    )
    assert not plain.detailed
    assert Encoding.from_bytes(detailed.to_bytes()).detailed
    assert plain.vector @ detailed.vector > 0.9999
    faint, clear = (
        next(seen for seen in image_reader.read(encoding, 0).sightings if seen.source == "cat")
        for encoding in (plain, detailed)
    )
    assert clear.score > 2 * faint.score
    assert min(clear.box.x + clear.box.width / 2, clear.box.y + clear.box.height / 2) > 715


@pytest.mark.parametrize("size", [(1, 1), (600, 800)])
@pytest.mark.parametrize("detail", [False, True])
def test_the_grain_of_an_empty_scan_is_no_source(tmp_path, size, detail):
    grain = np.random.default_rng(0).normal((225, 215, 190), 2, (*size, 3))
    Image.fromarray(grain.astype(np.uint8)).save(tmp_path / "page.jpg")
    assert found(ImageReader(builtin_vocabulary(), detail=detail), tmp_path / "page.jpg") == {}
