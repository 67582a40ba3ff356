"""Past a limit, refusal takes little memory and time. Each case runs with both capped."""

import re
import struct
import subprocess
import sys
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

import pytest
import pyvips
from PIL import Image

from pomander.formats import limits

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
from pomander.errors import InputError
from pomander.formats import documents, pairs, pictures, vocabularies
reader, path = sys.argv[1:]
try:
    if reader == "picture":
        picture = pictures.read_picture(path, at_least=224)
        print(picture.width, picture.height, *picture.image.getpixel((5, 5)))
    elif reader == "pairs":
        print(*pairs.read_pairs(path).problems.values())
    elif reader == "document":
        print(len(documents.read_document(path).text))
    else:
        vocabularies.load_vocabulary([path])
except InputError as error:
    print(error)
"""
capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")


def read_capped(reader, path):
    few_threads = {"OPENBLAS_NUM_THREADS": "1", "VIPS_CONCURRENCY": "2"}
    command = [sys.executable, "-c", CAPPED, reader, path]
    done = subprocess.run(command, capture_output=True, text=True, env=few_threads)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def png_claiming(width, height, interlaced=False):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(99)))


def jpeg_claiming(side):
    Image.new("RGB", (17, 17)).save(buffer := BytesIO(), "JPEG", progressive=True)
    return buffer.getvalue().replace(struct.pack(">HH", 17, 17), struct.pack(">HH", side, side))


def laughs(root, body):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE {root} [<!ENTITY e0 "ha">{entities}]><{root}>{body}</{root}>'


CASES = {
    "pixels": ("picture", "a.png", lambda: png_claiming(100_000, 100_000), "2,000 megapixels"),
    "side": ("picture", "a.png", lambda: png_claiming(1_000_000, 1), "250,000 pixels a side"),
    "interlaced": ("picture", "a.png", lambda: png_claiming(30_000, 30_000, True), "400 mega"),
    "progressive": ("picture", "a.jpg", lambda: jpeg_claiming(30_000), "400 megapixels"),
    "json depth": ("pairs", "a.json", lambda: "[" * 1_000_000, "100 levels"),
    "json depth 2": ("pairs", "a.json", lambda: "[" * 101 + "]" * 101, "100 levels"),
    "json values": ("pairs", "a.json", lambda: "[" + "{}," * 21_000_000, "20,000,000"),
    "json records": (
        "pairs",
        "a.json",
        lambda: "[" + "{}," * 19_000_000 + "{}]",
        "5,000,000 objects",
    ),
    "json lines": ("pairs", "a.jsonl", lambda: "{}\n" * 2_100_000, "2,000,000 rows"),
    "rows": ("pairs", "a.csv", lambda: "image,text\n" + "a,b\n" * 2_100_000, "2,000,000 rows"),
    "cells": ("pairs", "a.csv", lambda: "image,text\na" + "," * 21_000_000, "20,000,000 cells"),
    "columns": ("pairs", "a.csv", lambda: "image,text" + ",c" * 20_000, "16,384 columns"),
    "text": ("pairs", "a.csv", lambda: "image,text\na," + "x" * 5_000_001, "5,000,000 char"),
    "xml depth": ("document", "a.xml", lambda: "<TEI>" + "<p>" * 100_000, "depth"),
    "entities": ("document", "a.xml", lambda: laughs("TEI", "<text>&e10;</text>"), "entity"),
    "rdf entities": ("vocabulary", "a.rdf", lambda: laughs("RDF", '<a b="&e10;"/>'), "entity"),
    "sources": ("vocabulary", "a.csv", lambda: "id\n" + "x\n" * 20_001, "20,000 sources"),
    "source depth": (
        "vocabulary",
        "a.csv",
        lambda: "id,parent\nx0,\n" + "".join(f"x{n + 1},x{n}\n" for n in range(10_000)),
        "50 levels",
    ),
}


@capped
@pytest.mark.parametrize("case", CASES)
def test_refusal(write, case):
    reader, name, content, cause = CASES[case]
    path = write(name, content())
    assert cause in read_capped(reader, path)
    path.unlink()


@capped
@pytest.mark.parametrize("reader", ["picture", "pairs", "document", "vocabulary"])
def test_a_huge_file_is_not_even_read(tmp_path, reader):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(limits.MAX_PICTURE_BYTES + 1)
    assert "larger than the limit" in read_capped(reader, tmp_path / "sparse")


@capped
def test_a_workbook_that_unzips_past_the_limit(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as book:
        book.writestr("xl/sharedStrings.xml", "x")
        book.infolist()[0].file_size = limits.MAX_WORKBOOK_BYTES + 1
    assert "unzipped: this is larger" in read_capped("pairs", tmp_path / "a.xlsx")


@capped
def test_xml_as_deep_as_is_allowed(write):
    depth = limits.MAX_XML_DEPTH - 2
    path = write("a.xml", f"<TEI><text>{'<p>' * depth}rose{'</p>' * depth}</text></TEI>")
    assert read_capped("document", path) == "4\n"


@capped
@pytest.mark.parametrize("name", ["a.png[compression=1]", "a.tif[compression=packbits]", "a.jpg"])
def test_a_scan_larger_than_the_memory_is_read(tmp_path, name):
    # 216 megapixels, which take 650 MB in colour.
    scan = pyvips.Image.black(12_000, 18_000, bands=3).copy(interpretation="srgb")
    scan.write_to_file(str(tmp_path / name))
    assert read_capped("picture", tmp_path / name[:5]) == "12000 18000 0 0 0\n"


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs/inputs.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+)[^|]*\| `([A-Z_]+)` \|", page)
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    constants = {name: value for name, value in vars(limits).items() if name.isupper()}
    del constants["MB"]
    in_millions = {name for name in constants if "BYTES" in name or "PIXELS" in name}
    assert stated == {n: v // limits.MB if n in in_millions else v for n, v in constants.items()}
