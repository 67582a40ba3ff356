import io
import tempfile

import numpy as np
import pytest
from PIL import ExifTags, Image

COFFEE = "The room smelled of fresh coffee."


def compare(api, name, content, text=COFFEE, **form):
    return api.post("/api/compare", data={"text": text, **form}, files={"picture": (name, content)})


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def on_its_side(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)


def sixteen_bit(image):
    return saved(Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257), "TIFF")


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("rotated.jpg", on_its_side),
        ("grey.tif", sixteen_bit),
        ("print.TIF", lambda image: saved(image.convert("CMYK"), "TIFF")),
        ("Kaffee & Kuchen (Kopie).JP2", lambda image: saved(image, "JPEG2000")),
        ("really a png.jpeg", lambda image: saved(image, "PNG")),
        ("../no extension", lambda image: saved(image, "WEBP")),
    ],
)
def test_an_awkward_picture_is_read_and_shown_upright(bare_api, coffee, name, make):
    clean = Image.open(coffee)
    content = make(clean)
    answer = compare(bare_api, name, content).json()
    assert (answer["label"], answer["sources"]) == ("YES", ["coffee"])
    assert (answer["picture"]["width"], answer["picture"]["height"]) == clean.size

    preview = bare_api.post("/api/preview", files={"picture": (name, content)})
    shown = Image.open(io.BytesIO(preview.content))
    assert (shown.format, shown.size) == ("JPEG", clean.size)
    difference = np.asarray(shown.convert("L"), float) - np.asarray(clean.convert("L"), float)
    assert np.abs(difference).mean() < 12


@pytest.mark.parametrize(
    ("keep", "start", "cause"),
    [(0, b"", "empty"), (5000, b"", "truncated"), (0, b"<!DOCTYPE html><p>404", "web page")],
)
def test_a_broken_picture_is_an_error_with_the_users_name_for_it(
    bare_api, coffee, keep, start, cause
):
    response = compare(bare_api, "Stillleben für Jan.jpg", start + coffee.read_bytes()[:keep])
    assert response.status_code == 400
    assert response.json()["detail"].startswith("Stillleben für Jan.jpg: ")
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        (" \n", "", "empty"),
        (COFFEE, "Spanish", "not supported"),
        ("В комнате сильно пахло свежим кофе и табаком.", "", "Pomander reads"),
    ],
)
def test_a_text_that_cannot_be_read_is_an_error_not_a_no(bare_api, coffee, text, language, cause):
    response = compare(bare_api, "cup.jpg", coffee.read_bytes(), text, language=language)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_a_smell_at_the_end_of_a_very_long_passage_is_found(bare_api, coffee):
    text = "The clerk wrote down the sum and shut the book. " * 25_000 + COFFEE
    answer = compare(bare_api, "cup.jpg", coffee.read_bytes(), text, language="en-GB").json()
    assert answer["label"] == "YES"
    assert "".join(segment["text"] for segment in answer["passage"]["segments"]) == text


def test_an_upload_is_not_left_on_the_disk(bare_api, coffee, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert compare(bare_api, "cup.jpg", coffee.read_bytes()).status_code == 200
    assert compare(bare_api, "cup.jpg", b"").status_code == 400
    assert list(tmp_path.iterdir()) == []
