import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from pomander.encoders import dense, recipes, runtime
from pomander.encoders.checkpoint import Checkpoint
from pomander.encoders.encoding import Encoding
from pomander.encoders.models import MODELS
from pomander.encoders.pictures import PictureEncoder
from pomander.encoders.self_check import int8_is_right
from pomander.errors import InputError, ModelError
from pomander.records import DEFAULT_MODEL

MODEL = MODELS[DEFAULT_MODEL]


@pytest.fixture
def counted(monkeypatch, tmp_path, private_cache):
    """An encoder with an empty cache, and the files that it has really encoded."""
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "graphs").symlink_to(private_cache / "graphs")
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path / "cache"))
    encoder, encoded = PictureEncoder(streams=2), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda path: encoded.append(path) or encode(path))
    return encoder, encoded


def test_each_distinct_picture_is_encoded_once(counted, cat, tmp_path):
    encoder, encoded = counted
    copy = shutil.copy(cat, tmp_path / "other name.jpg")
    results = [*encoder.encode_all([cat, copy, cat]), *encoder.encode_all([copy])]
    assert len(encoded) == 1
    assert len({result.to_bytes() for result in results}) == 1


def test_a_damaged_cache_entry_is_made_again(counted, cat, tmp_path):
    encoder, encoded = counted
    [first] = encoder.encode_all([cat])
    [entry] = (path for path in (tmp_path / "cache" / "encodings").rglob("*") if path.is_file())
    entry.write_bytes(entry.read_bytes()[:-1] + b"\x80")
    [second] = encoder.encode_all([cat])
    assert len(encoded) == 2
    assert second.to_bytes() == first.to_bytes()


def test_a_result_does_not_depend_on_its_neighbours(image_reader, cat, coffee, tmp_path):
    (tmp_path / "empty.jpg").touch()
    paths = [coffee, tmp_path / "empty.jpg", cat]
    _, failure, together = image_reader.encode_all(paths, cache=False)
    assert isinstance(failure, InputError)
    assert "empty.jpg" in str(failure)
    assert together.to_bytes() == image_reader.encode(cat).to_bytes()
    assert Encoding.from_bytes(together.to_bytes()).width == 451


def test_models_have_separate_caches(cat):
    encodings = {next(PictureEncoder(name).encode_all([cat])).to_bytes() for name in MODELS}
    assert len(encodings) == len(MODELS)


def test_float_stands_in_for_an_int8_graph_that_is_off(monkeypatch, tmp_path, cat):
    exact = PictureEncoder(exact=True).encode(cat)
    graphs = tmp_path / "graphs"
    graphs.mkdir()
    for file in runtime.graph_path("float", MODEL).parent.glob("*-float-*.[oc]*"):
        (graphs / file.name).symlink_to(file)
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path))
    # Weights too coarse to be right, as overflowing sums would be.
    monkeypatch.setattr(dense, "_LARGEST_WEIGHT", 2)
    assert PictureEncoder().encode(cat).to_bytes() == exact.to_bytes()


@pytest.mark.parametrize("name", MODELS)
def test_the_int8_graph_passes_its_check_here(name):
    assert int8_is_right(runtime.cached_runner("int8", name), MODELS[name])


def test_a_damaged_graph_is_built_again(monkeypatch, tmp_path):
    runtime.cached_runner("int8", DEFAULT_MODEL)
    graph = runtime.graph_path("int8", MODEL).read_bytes()
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path))
    monkeypatch.setattr(recipes, "build_graph", lambda name, weights: graph)
    runtime.cached_runner("int8", DEFAULT_MODEL)
    with runtime.graph_path("int8", MODEL).open("r+b") as file:
        file.seek(len(graph) // 2)
        file.write(bytes(4096))
    runtime.cached_runner("int8", DEFAULT_MODEL)
    assert runtime.graph_path("int8", MODEL).read_bytes() == graph


@pytest.mark.parametrize("name", MODELS)
def test_a_folder_serves_as_the_model_that_it_holds(name, cat):
    named, copied = PictureEncoder(name), PictureEncoder(str(Checkpoint(name).folder))
    assert copied.identity == named.identity
    assert copied.encode(cat).to_bytes() == named.encode(cat).to_bytes()


def test_another_model_is_refused(tmp_path):
    save_file({"vision_model.head.probe": np.ones(768, np.float32)}, tmp_path / "model.safetensors")
    for model in (str(tmp_path), "openai/clip-vit-base-patch16"):
        with pytest.raises(ModelError, match="--method paper"):
            PictureEncoder(model)


def test_cuda_without_its_provider_is_a_clear_error():
    if "CUDAExecutionProvider" in runtime._onnxruntime().get_available_providers():
        pytest.skip("This ONNX Runtime has CUDA")
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        PictureEncoder(device="cuda")
