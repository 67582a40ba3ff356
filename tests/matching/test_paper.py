import json
import shutil
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from tokenizers import Tokenizer

from pomander import InputError, Matcher, read_pairs, train
from pomander.encoders.chunks import cut_into_chunks
from pomander.encoders.hub import model_folder
from pomander.encoders.pretrained import CHUNK_TOKENIZER, PretrainedEncoder
from pomander.errors import ModelError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

TEXT = "a smell of coffee"


def build_clip(folder, seed):
    """A CLIP with random weights, whose tokenizer makes a token of every letter."""
    letters = [letter + end for letter in string.ascii_lowercase + "." for end in ("", "</w>")]
    tokens = {token: n for n, token in enumerate([*letters, "<|startoftext|>", "<|endoftext|>"])}
    size = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    size |= {"num_attention_heads": 2}
    ends = {"bos_token_id": len(tokens) - 2, "eos_token_id": len(tokens) - 1}
    config = transformers.CLIPConfig(
        text_config={**size, **ends, "vocab_size": len(tokens)},
        vision_config={**size, "image_size": 224, "patch_size": 32},
        projection_dim=8,
    )
    torch.manual_seed(seed)
    transformers.CLIPModel(config).save_pretrained(folder)
    tokenizer = transformers.CLIPTokenizer(vocab=tokens, merges=[])
    transformers.CLIPProcessor(transformers.CLIPImageProcessor(), tokenizer).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return build_clip(tmp_path_factory.mktemp("clip"), 0)


@pytest.fixture(scope="module")
def bert():
    return Tokenizer.from_file(
        str(model_folder(CHUNK_TOKENIZER, ["tokenizer.json"]) / "tokenizer.json")
    )


def plain_cosine(folder, text, picture, **padding):
    model = transformers.AutoModel.from_pretrained(folder)
    processor = transformers.AutoProcessor.from_pretrained(folder)
    inputs = processor(text=[text], images=Image.open(picture), return_tensors="pt", **padding)
    with torch.inference_mode():
        output = model(**inputs)
    return float(output.text_embeds @ output.image_embeds.T)


def test_detail_is_refused_since_the_method_has_no_regions():
    with pytest.raises(InputError, match="--detail"):
        Matcher(method="paper", detail=True)


def test_the_score_is_clips_own_cosine_and_the_threshold_the_papers(clip, coffee):
    matcher = Matcher(method="paper", model=clip)
    match = matcher.match(TEXT, coffee)
    assert match.score == pytest.approx(plain_cosine(clip, TEXT, coffee), abs=1e-3)
    assert matcher.profile.threshold == 0.217
    assert match.label == ("YES" if match.score >= 0.217 else "NO")


def test_siglip_gets_lower_case_padded_text_and_its_own_threshold(coffee):
    siglip = "google/siglip2-base-patch16-224"
    matcher = Matcher(method="paper", model=siglip)
    match = matcher.match("A cup of COFFEE", coffee)
    folder = model_folder(siglip, ["config.json"])
    plain = plain_cosine(folder, "a cup of coffee", coffee, padding="max_length", max_length=64)
    assert match.score == pytest.approx(plain, abs=1e-3)
    assert (match.label, matcher.borrowed_from) == ("YES", None)


def test_a_long_passage_is_the_mean_of_all_its_chunks(clip, coffee):
    encoder, text = PretrainedEncoder(str(clip)), "the room smelt of coffee. " * 40
    chunks = encoder.encode_chunks(text)
    [picture] = encoder.encode_all([coffee])
    assert len(chunks) >= len(text.replace(" ", "")) / 75
    score = Matcher(method="paper", model=clip).match(text, coffee).score
    assert score == pytest.approx((chunks @ picture).mean(), abs=1e-4)
    assert (encoder.encode_chunks(text + "zz")[-1] != chunks[-1]).any()


@given(st.text(max_size=200), st.integers(1, 20))
def test_chunks_lose_nothing_and_all_fit(bert, text, longest):
    chunks = cut_into_chunks(text, bert, longest, lambda chunk: len(chunk) <= 12)
    assert "".join("".join(chunks).split()) == "".join(text.split())
    assert max(map(len, chunks)) <= 12


def test_the_title_counts_only_when_asked_for(clip, coffee):
    def score(words, **options):
        return Matcher(method="paper", model=clip, **options).match(TEXT, coffee, title=words).score

    assert score("still life") == score(None) != score("still life", title=True)


def test_encodings_are_cached_by_content_and_by_model(clip, coffee, tmp_path, private_cache):
    def entries():
        return sum(path.is_file() for path in (private_cache / "encodings").rglob("*"))

    score = Matcher(method="paper", model=clip).match(TEXT, coffee).score
    before = entries()
    copy = shutil.copy(coffee, tmp_path / "copy.jpg")
    assert Matcher(method="paper", model=clip).match(TEXT, copy).score == score
    assert entries() == before
    other = build_clip(tmp_path / "other", 1)
    assert Matcher(method="paper", model=other).match(TEXT, copy).score != score


def test_training_fits_the_threshold_and_records_the_model(clip, coffee, tmp_path):
    matcher = Matcher(method="paper", model=clip)
    texts = sorted(string.ascii_lowercase, key=lambda text: matcher.match(text, coffee).score)
    labelled = [(text, "NO") for text in texts[:6]] + [(text, "YES") for text in texts[-6:]]
    records = [{"text": text, "image": str(coffee), "subtask1_label": y} for text, y in labelled]
    (tmp_path / "pairs.json").write_text(json.dumps(records))
    train(matcher, read_pairs(tmp_path / "pairs.json")).profile.save(tmp_path)
    trained = Matcher(profile=tmp_path)
    assert (trained.profile.method, trained.profile.model) == ("paper", str(clip.resolve()))
    assert [(text, trained.match(text, coffee).label) for text, _ in labelled] == labelled


def test_the_papers_470_is_refused_with_its_meaning():
    with pytest.raises(InputError, match=r"0\.217"):
        Matcher(method="paper", threshold=470)


@pytest.mark.parametrize(
    ("file", "content"), [("config.json", '{"model_type": "bert"}'), ("model.safetensors", "junk")]
)
def test_a_wrong_or_damaged_model_is_a_clear_error(clip, coffee, tmp_path, file, content):
    folder = shutil.copytree(clip, tmp_path / "model")
    (folder / file).write_text(content)
    with pytest.raises(ModelError, match="model"):
        Matcher(method="paper", model=folder).match(TEXT, coffee)
