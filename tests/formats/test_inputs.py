from pathlib import Path

import pytest

from pomander.formats.inputs import gather
from pomander.records import Description, Years


def titles(inventory, folder):
    return {
        work.location.removeprefix(str(folder)).replace("\\", "/"): work.description.title
        for work in inventory.items
    }


def test_a_folder_with_all_that_lies_in_it(write, tmp_path, jpeg):
    write("steen_the_tavern_1665.JPG", "abc")
    write("2006.57.4", jpeg())
    write("book.txt")
    write("play.xml", "<?xml version='1.0'?><!-- <mets> --><TEI/>")
    passed = ["README.txt", "blank.txt", "catalogue.csv", "mets.xml", "paper.pdf"]
    for name, content in zip(passed, ["x", "", "image\na.jpg", "<mets:mets/>", "x"], strict=True):
        write(name, content)
    write("collection/kept.jpg")
    found = gather([tmp_path, tmp_path / "book.txt"], exclude=[tmp_path / "collection"])
    assert [(Path(work.location).name[:5], work.kind) for work in found.items] == [
        ("2006.", "image"),
        ("book.", "document"),
        ("play.", "document"),
        ("steen", "image"),
    ]
    assert (found.items[3].size, found.items[3].origin) == (3, str(tmp_path))
    assert found.items[3].description.years == Years(1665, 1665, "file name")
    assert [(Path(skip.location).name, skip.failed) for skip in found.skipped] == [
        (name, False) for name in passed
    ]


def test_what_is_out_of_reach_is_not_gone(write, tmp_path):
    (tmp_path / "mount").mkdir()
    lost = [str(tmp_path / name) for name in ("mount", "unplugged", "gone.jpg", "gone.csv")]
    found = gather([good := write("good/a.jpg").parent, *lost])
    assert (found.reached, found.unreachable) == ([str(good)], lost)
    assert [skip.location for skip in found.skipped if skip.failed] == lost


def test_a_rows_missing_folder_is_out_of_reach(write, tmp_path):
    write("here/a.jpg")
    found = gather([write("c.csv", "file\nhere/a.jpg\nhere/deleted.jpg\ndrive/b.jpg\n")])
    assert found.unreachable == [str(tmp_path / "drive")]


def test_a_file_on_an_unplugged_drive_is_not_downloaded_instead(write, tmp_path):
    catalogue = write("c.csv", "file,image url\na.jpg,http://x.invalid/a.jpg\n")
    found = gather([tmp_path / "drive", catalogue], known=[str(tmp_path / "drive" / "a.jpg")])
    assert (found.items, found.unreachable) == ([], [str(tmp_path / "drive")])


def test_a_file_and_its_row_are_one_item(write, tmp_path):
    write("scans/deep/a.jpg")
    catalogue = write(
        "scans/list.csv",
        "File Name,Artist,Title,Earliest Date,Latest Date,URL,Image Credits,Language\n"
        "A.JPG, Cuyp , Cattle ,1655,1660.0,https://x.invalid/1,https://x.invalid/i/1.jpg,Spanish\n"
        "b.jpg,,Pipe,17,,https://x.invalid/2,https://x.invalid/i/2.jpg,en\n",
    )
    for inputs in ([catalogue, catalogue.parent], [catalogue.parent, catalogue]):
        found = gather(inputs)
        assert titles(found, tmp_path) == {
            "/scans/deep/a.jpg": "Cattle",
            "https://x.invalid/i/2.jpg": "Pipe",
        }
        assert not found.skipped
    extra = {"Earliest Date": "1655", "Latest Date": "1660.0", "URL": "https://x.invalid/1"}
    extra |= {"Image Credits": "https://x.invalid/i/1.jpg", "Language": "Spanish"}
    years = Years(1655, 1660, "catalogue")
    assert found.items[0].description == Description("Cattle", "Cuyp", years, None, extra)
    assert found.items[0].described_by == str(catalogue)
    assert found.items[1].description.years is None


@pytest.mark.parametrize(
    "reference",
    [
        "café.jpg",
        "cafe\u0301.JPG",
        "D:\\art\\café.jpg",
        "café",
        "café.tif",
        "http://x.invalid/caf%C3%A9.jpg",
    ],
)
def test_rows_join_by_name(write, tmp_path, reference):
    path = write("scans/café.jpg")
    catalogue = write("lists/c.csv", f"image,title\n{reference},Cup\n")
    assert titles(gather([path.parent, catalogue]), tmp_path) == {"/scans/café.jpg": "Cup"}
    assert titles(gather([catalogue], known=[str(path)]), tmp_path) == {"/scans/café.jpg": "Cup"}


def test_unmatched_and_ambiguous_rows_are_reported_and_not_guessed(write, tmp_path):
    for name in ("a/1.jpg", "b/1.jpg", "a/2.jpg", "b/2.jpg", "3.jpg"):
        write(f"scans/{name}")
    rows = "1.jpg,Either\nx/a/2.jpg,Two\n3.jpg,This\n3.jpg,That\n4.jpg,None\n,Blank\n"
    found = gather([tmp_path / "scans", write("c.csv", f"file,title\n{rows}")])
    assert len(found.items) == 5
    assert {name: title for name, title in titles(found, tmp_path).items() if title} == {
        "/scans/a/2.jpg": "Two"
    }
    assert [skip.reason.split("c.csv, ")[1][:17] for skip in found.skipped if skip.failed] == [
        "line 2: ambiguous",
        "line 4: ambiguous",
        "line 5: ambiguous",
        "line 6: unmatched",
        "line 7: the row n",
    ]


def test_a_catalogue_of_books_with_named_columns(write):
    write("books/a.txt")
    catalogue = write(
        "c.csv", "Objekt;Bezeichnung;Wann;Date;Sprache\nbooks\\a.txt;Ruch;um 1660;2019;ger\n"
    )
    (work,) = gather([catalogue], columns={"title": "bezeichnung", "year": "Wann"}).items
    assert (work.kind, work.size, work.description.title) == ("document", 1, "Ruch")
    assert (work.description.years.first, work.description.language) == (1660, "de")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (None, "--column file=HEADER"),
        ({"title": "Nom"}, "no column 'Nom'"),
        ({"hue": "a"}, "'hue'"),
    ],
)
def test_a_catalogue_that_cannot_be_used(write, columns, cause):
    found = gather([catalogue := write("c.csv", "a,b\n1,2\n")], columns=columns)
    assert cause in found.skipped[0].reason
    assert found.unreachable == [str(catalogue)]


def test_two_catalogues_add_up(write):
    write("a.jpg")
    first, second = write("1.csv", "file,title\na.jpg,Cup"), write("2.csv", "file,year\na.jpg,1660")
    (work,) = gather([first, second]).items
    assert work.description == Description("Cup", None, Years(1660, 1660, "catalogue"))


def test_a_real_catalogue(shared):
    found = gather([shared / "formats/odor-catalogue.csv"])  # Gathering fetches no picture.
    assert (len(found.items), found.skipped) == (4881, [])
    years = [work.description.years for work in found.items if work.description.years]
    assert len(years) > 4700
    assert all(300 <= one.first <= one.last < 2030 for one in years)
