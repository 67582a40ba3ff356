import os
import sys
from io import BytesIO

import numpy as np
import pytest
import pyvips
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from pomander.errors import InputError
from pomander.formats.digests import file_digest
from pomander.formats.pictures import read_picture, thumbnail


@pytest.fixture(scope="module")
def photo(coffee):
    return Image.open(coffee).convert("RGB").resize((241, 161))


def assert_looks_like(path, expected, within=3, at_least=150):
    picture = read_picture(path, at_least=at_least)
    assert (picture.width, picture.height) == expected.size
    assert picture.image.mode == "RGB"
    assert min(picture.image.size) >= min(at_least, *expected.size)
    wanted = expected.convert("RGB").resize(picture.image.size, Image.Resampling.BOX)
    assert np.abs(np.asarray(picture.image, float) - np.asarray(wanted)).mean() < within
    return picture


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGB", "JPEG", {"quality": 98, "progressive": True}),
        ("CMYK", "JPEG", {"quality": 98}),
        ("L", "JPEG", {"quality": 98}),
        ("CMYK", "TIFF", {}),
        ("P", "TIFF", {}),
        ("1", "TIFF", {"compression": "group4"}),
        ("RGB", "TIFF", {"compression": "tiff_lzw"}),
        ("RGB", "TIFF", {"compression": "jpeg", "quality": 98}),
        ("RGB", "TIFF", {"big_tiff": True}),
        ("RGB", "TIFF", {"compression": "zstd"}),
        ("YCbCr", "TIFF", {"compression": "tiff_lzw"}),
        ("LA", "TIFF", {}),
        ("P", "PNG", {}),
        ("1", "PNG", {}),
        ("LA", "PNG", {}),
        ("P", "GIF", {}),
        ("RGB", "BMP", {}),
        ("RGB", "WEBP", {"lossless": True}),
        ("RGB", "AVIF", {"quality": 95, "speed": 10}),
        ("RGB", "JPEG2000", {}),
        ("L", "JPEG2000", {"no_jp2": True}),
    ],
)
def test_every_format_is_read_by_content(tmp_path, photo, mode, kind, options):
    image, path = photo.convert(mode), tmp_path / "plate[2] é.JpG"
    image.save(path, kind, **options)
    assert_looks_like(path, image)


@pytest.mark.parametrize("suffix", ["tif", "png", "jp2"])
@pytest.mark.parametrize("white", [65535, 16383, 4095])
def test_sixteen_bits_do_not_turn_white_or_black(tmp_path, photo, suffix, white):
    grey, path = photo.convert("L"), tmp_path / f"deep.{suffix}"
    Image.fromarray((np.asarray(grey) / 255 * white).astype(np.uint16)).save(path)
    assert_looks_like(path, grey, within=1)


@pytest.mark.parametrize(
    ("space", "suffix"), [("rgb16", "tif"), ("rgb16", "png"), ("lab", "tif"), ("labq", "tif")]
)
@pytest.mark.parametrize("alpha", [False, True])
def test_deep_colour(tmp_path, photo, space, suffix, alpha):
    image = pyvips.Image.new_from_array(np.asarray(photo), interpretation="srgb")
    image = image.addalpha() if alpha else image
    image.colourspace(space).write_to_file(str(tmp_path / f"deep.{suffix}"))
    assert_looks_like(tmp_path / f"deep.{suffix}", photo)


def test_floats(tmp_path, photo):
    grey = photo.convert("L")
    Image.fromarray(np.asarray(grey, np.float32) / 255).save(tmp_path / "float.tif")
    assert_looks_like(tmp_path / "float.tif", grey, within=1)


@pytest.mark.parametrize("suffix", ["png", "tif", "webp", "gif", "jp2"])
def test_transparency_is_white(tmp_path, suffix):
    engraving = Image.new("RGBA", (40, 40), (0, 0, 0, 0))
    engraving.paste((0, 0, 0, 255), (0, 0, 20, 40))
    engraving.save(tmp_path / f"a.{suffix}")
    image = read_picture(tmp_path / f"a.{suffix}", at_least=40).image
    assert max(image.getpixel((5, 5))) < 10
    assert min(image.getpixel((35, 5))) > 245


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png", "webp", "avif"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (5, Image.Transpose.TRANSPOSE),
        (6, Image.Transpose.ROTATE_90),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_pictures_are_upright(tmp_path, photo, suffix, orientation, stored):
    exif, path = Image.Exif(), tmp_path / f"turned.{suffix}"
    exif[0x0112] = orientation
    options = {} if suffix == "tif" else {"quality": 95, "speed": 10}
    photo.transpose(stored).save(path, exif=exif, **options)
    assert_looks_like(path, photo, within=4)


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [("RGB", "jpg"), ("CMYK", "jpg"), ("L", "jpg"), ("RGB", "webp"), ("RGB", "avif")],
)
def test_a_picture_past_pillows_own_limit_reads_the_same(
    tmp_path, monkeypatch, photo, mode, suffix
):
    image, exif, path = photo.convert(mode), Image.Exif(), tmp_path / f"large.{suffix}"
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif, quality=95, speed=10)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10_000)
    monkeypatch.setattr("pomander.formats.pictures._LARGE", 10_000)
    assert_looks_like(path, image, within=4)
    assert assert_looks_like(path, image, at_least=40, within=12).image.width < 120
    path.write_bytes(path.read_bytes()[:-2000])
    with pytest.raises(InputError, match="truncated or damaged"):
        read_picture(path, at_least=40)


def test_broken_metadata_is_ignored(tmp_path, photo):
    photo.save(tmp_path / "a.jpg", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense", quality=98)
    assert_looks_like(tmp_path / "a.jpg", photo)


@pytest.mark.parametrize("profile", ["p3", "cmyk"])
@pytest.mark.parametrize("suffix", ["tif", "jpg"])
def test_colour_profiles_are_applied(tmp_path, profile, suffix):
    flat = Image.new("RGB", (32, 32), (190, 90, 70))
    srgb = pyvips.Image.new_from_array(np.asarray(flat), interpretation="srgb")
    srgb.icc_transform(profile, input_profile="srgb", black_point_compensation=True).write_to_file(
        str(tmp_path / f"a.{suffix}")
    )
    assert_looks_like(tmp_path / f"a.{suffix}", flat, within=4)


def test_an_srgb_profile_changes_nothing(tmp_path, photo):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo.save(tmp_path / "a.png", icc_profile=profile)
    assert_looks_like(tmp_path / "a.png", photo, within=1e-9)


def test_a_scanners_fourth_channel_is_not_transparency(tmp_path, photo):
    Image.merge("RGBX", (*photo.split(), Image.new("L", photo.size))).save(tmp_path / "a.tif")
    assert_looks_like(tmp_path / "a.tif", photo)


def test_a_preview_before_the_picture_is_passed_over(tmp_path, photo):
    photo.resize((24, 16)).save(
        tmp_path / "a.tif", tiffinfo={254: 1}, save_all=True, append_images=[photo.copy()]
    )
    assert_looks_like(tmp_path / "a.tif", photo)


def test_of_many_pages_the_first_is_read(tmp_path, photo):
    other = Image.new("RGB", (120, 80), "blue")  # The size that a pyramid's level would have.
    photo.save(tmp_path / "book.tif", save_all=True, append_images=[other])
    assert_looks_like(tmp_path / "book.tif", photo, at_least=40, within=9)


@pytest.mark.parametrize("subifd", [False, True])
def test_a_pyramid_is_read_from_a_small_level(tmp_path, photo, subifd):
    large, path = photo.resize((1205, 805)), tmp_path / "pyramid.tif"
    image = pyvips.Image.new_from_array(np.asarray(large), interpretation="srgb")
    image.tiffsave(str(path), tile=True, pyramid=True, subifd=subifd, compression="deflate")
    with path.open("r+b") as file:  # Reading the full size would now fail.
        file.seek(1000)
        file.write(bytes(5000))
    assert assert_looks_like(path, large, within=5).image.size == (301, 201)


@given(
    width=st.integers(1, 300),
    height=st.integers(1, 300),
    at_least=st.integers(1, 100),
    kind=st.sampled_from(["JPEG", "JPEG2000", "TIFF", "PNG"]),
)
def test_shrinking_keeps_enough(tmp_path_factory, width, height, at_least, kind):
    flat, path = Image.new("RGB", (width, height), "teal"), tmp_path_factory.getbasetemp() / "flat"
    flat.save(path, kind)
    image = assert_looks_like(path, flat, at_least=at_least).image
    assert min(image.size) <= 2 * at_least + 1


@pytest.mark.parametrize(
    "options",
    [
        {"num_resolutions": 1},
        {"tile_size": (100, 100)},
        {"tile_size": (512, 512), "offset": (7, 9), "tile_offset": (0, 0)},
    ],
)
def test_jpeg_2000_with_few_levels_or_tiles(tmp_path, photo, options):
    photo.save(tmp_path / "a.jp2", **options)
    assert_looks_like(tmp_path / "a.jp2", photo, at_least=40, within=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "JPEG2000", "WEBP", "GIF", "BMP", "AVIF"])
@pytest.mark.parametrize("kept", [0.01, 0.5, 0.9])
@pytest.mark.parametrize("at_least", [20, 224])
def test_a_truncated_file_is_an_error(write, photo, kind, kept, at_least):
    buffer = BytesIO()
    photo.save(buffer, kind, speed=10)
    path = write("cut.jpg", buffer.getvalue()[: int(buffer.tell() * kept)])
    with pytest.raises(InputError, match=r"cut\.jpg: .*truncated"):
        read_picture(path, at_least=at_least)


@given(kind=st.sampled_from(["JPEG", "PNG", "TIFF", "GIF", "WEBP", "JPEG2000"]), data=st.data())
def test_damage_gives_a_picture_or_a_message(tmp_path_factory, photo, kind, data):
    buffer, path = BytesIO(), tmp_path_factory.getbasetemp() / "damaged"
    photo.resize((40, 30)).save(buffer, kind)
    body = bytearray(buffer.getvalue())
    body[data.draw(st.integers(0, 200))] = data.draw(st.integers(0, 255))
    path.write_bytes(body)
    try:
        assert read_picture(path, at_least=16).image.mode == "RGB"
    except InputError as error:
        assert str(error).startswith(str(path))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\n<!DOCTYPE html><p>Gone", "web page"), (b"%PDF-1.7", "not a picture")],
)
def test_what_is_no_picture_is_named(write, content, cause):
    with pytest.raises(InputError, match=f"upload: .*{cause}"):
        read_picture(write("a.jpg", content), at_least=224, name="upload")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names or pipes")
def test_odd_names_and_pipes(tmp_path, photo):
    path = tmp_path / os.fsdecode(b"caf\xe9.tif")
    photo.save(path)
    assert_looks_like(path, photo)
    os.mkfifo(tmp_path / "pipe.jpg")
    with pytest.raises(InputError, match="a pipe"):
        file_digest(tmp_path / "pipe.jpg")


def test_a_changed_file_is_read_anew(tmp_path):
    digests = set()
    for colour in ("red", "blue"):
        Image.new("RGB", (9, 9), colour).save(tmp_path / "a.tif")
        assert_looks_like(tmp_path / "a.tif", Image.new("RGB", (9, 9), colour))
        digests.add(file_digest(tmp_path / "a.tif"))
    assert len(digests) == 2


def test_a_thumbnail_is_upright_once(tmp_path, photo):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.save(tmp_path / "a.jpg", exif=exif)
    small = Image.open(BytesIO(thumbnail(tmp_path / "a.jpg", 60)))
    assert (small.format, small.size, dict(small.getexif())) == ("JPEG", (40, 60), {})


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("cmyk.tif", "clean.jpg"),
        ("png-inside.jpeg", "clean.jpg"),
        ("Pferde & Reiter (Kopie).JP2", "clean.jpg"),
        ("exif-rotated.jpg", "clean.jpg"),
        ("grey-16-bit.tif", "clean-grey.png"),
    ],
)
def test_the_shared_awkward_pictures(shared, name, reference):
    assert_looks_like(shared / "awkward" / name, Image.open(shared / "awkward" / reference), 4)


@pytest.mark.filterwarnings("error")
def test_a_large_jpeg_is_read_where_warnings_are_errors(tmp_path, photo, monkeypatch):
    photo.save(tmp_path / "large.jpg", quality=95)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", photo.width * photo.height - 1)
    assert read_picture(tmp_path / "large.jpg", at_least=40).width == photo.width
