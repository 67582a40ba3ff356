import csv
import json
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from pomander.errors import InputError, OutputError
from pomander.formats.tables import check_table_output, csv_text, read_table, write_table

EXPECTED = ("image", "text")
ROWS = [{"image": "a.jpg", "text": "Rosen; Wein, Käse"}, {"image": "b.jpg", "text": "smoke"}]


@pytest.mark.parametrize(
    "content",
    [
        'image,text\na.jpg,"Rosen; Wein, Käse"\nb.jpg,smoke',
        '\ufeffimage;text\r\na.jpg;"Rosen; Wein, Käse"\r\nb.jpg;smoke\r\n',
        "image\ttext\ra.jpg\tRosen; Wein, Käse\rb.jpg\tsmoke\r",
        'sep=;\nimage;text\na.jpg;"Rosen; Wein, Käse"\nb.jpg;smoke\n',
        'Pairs, spring;;\n;;\n image ;text;\na.jpg;"Rosen; Wein, Käse";\n;;\n\nb.jpg;smoke;\n',
        ',image,text\n,a.jpg,"Rosen; Wein, Käse"\n,image,text\n,b.jpg,smoke\n',
        'image, text\na.jpg, "Rosen; Wein, Käse"\nb.jpg, smoke\n',
        'Text,2024\nimage,text\na.jpg,"Rosen; Wein, Käse"\nb.jpg,smoke\n',
        json.dumps(ROWS),
    ],
)
def test_csv_as_people_save_it(write, content):
    assert read_table(write("t.CSV", content), expected=EXPECTED).rows == ROWS


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, indent=1),
        "\ufeff" + json.dumps({"pairs": ROWS}),
        "\r\n\r\n".join(map(json.dumps, ROWS)),
    ],
)
def test_json_in_any_layout(write, name, content):
    assert read_table(write(name, content)).rows == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(write, encoding):
    path = write("old.csv", "image,text\na.jpg,Käse\n".encode(encoding))
    with pytest.raises(InputError, match=r"old\.csv.*--encoding"):
        read_table(path)
    assert read_table(path, encoding=encoding).rows == [{"image": "a.jpg", "text": "Käse"}]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "", "empty"),
        ("t.csv", 'image,text\na.jpg,"never closed\nb.jpg,smoke\n', "line 2"),
        ("t.csv", "image,text,text\na,b,c\n", "two columns"),
        ("t.json", '{"pairs": [{"text": "a"', "not valid JSON"),
        ("t.json", "7", "list of records"),
        ("t.jsonl", "nonsense\nmore\n", "line 1"),
        ("t.xlsx", b"PK\x03\x04cut", "not a readable XLSX"),
        ("t.xls", b"\xd0\xcf\x11\xe0", "as XLSX or CSV"),
    ],
)
def test_what_cannot_be_read_is_explained(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_table(write(name, content), expected=EXPECTED)


def test_a_stray_nul_is_not_taken_for_another_encoding(write):
    assert read_table(write("t.csv", "image\0,text\na.jpg,b\0\0\0\0\n")).columns == list(EXPECTED)


def test_an_unknown_encoding(write):
    with pytest.raises(InputError, match="'ansi-ish' is not a known"):
        read_table(write("t.csv"), encoding="ansi-ish")


def test_a_bad_line_keeps_its_place(write):
    table = read_table(write("t.jsonl", '{"text": "a\u2028b"}\n{"text": \n7\n{"text": NaN}\n'))
    assert table.rows == [
        {"text": "a\u2028b"},
        {"unread": '{"text":'},
        {"unread": "7"},
        {"text": None},
    ]
    assert list(table.problems) == [1, 2]
    assert "line 2" in table.problems[1]


def test_an_unquoted_comma_is_not_misread(write):
    table = read_table(
        write("t.csv", "text,image\nwine, roses,a.jpg\nsmoke,b.jpg"), expected=EXPECTED
    )
    assert "line 2: 3 cells under 2 headers" in table.problems[0]
    assert table.rows[1] == {"text": "smoke", "image": "b.jpg"}


def test_tsv_without_quoting(write):
    path = write("t.tsv", 'image\ttext\na.jpg\t"Fie," said he\nb.jpg\t"Foh\n')
    assert [row["text"] for row in read_table(path).rows] == ['"Fie," said he', '"Foh']


def test_a_workbook_as_people_make_it(tmp_path):
    book = Workbook()
    book.active.append(["About these pairs"])
    for title, state in (("German", "visible"), ("Old", "hidden"), ("Dutch", "visible")):
        sheet = book.create_sheet(title)
        sheet.sheet_state = state
        for row in (["Spring"], [], [None, "Image ", "text", "date"]):
            sheet.append(row)
        sheet.append([None, f"{title}.jpg", "=a rose", datetime(1901, 2, 3)])
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx", expected=EXPECTED)
    assert table.rows == [
        {"Image": f"{title}.jpg", "text": "=a rose", "date": "1901-02-03"}
        for title in ("German", "Dutch")
    ]
    assert table.places[1] == "sheet 'Dutch', row 4"


def test_a_formula_gives_its_saved_result(tmp_path):
    book = Workbook()
    for row in (["image", "text"], ["a.jpg", "x"], ['="b"&".jpg"', "y"]):
        book.active.append(row)
    book.save(tmp_path / "unsaved.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "unsaved.xlsx") as old,
        zipfile.ZipFile(tmp_path / "t.xlsx", "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name).replace(b'<c r="A3"', b'<c r="A3" t="str"')
            new.writestr(
                name, part.replace(b"<v></v>", b"<v>b.jpg</v>").replace(b"<v/>", b"<v>b.jpg</v>")
            )
    assert [row["image"] for row in read_table(tmp_path / "t.xlsx").rows] == ["a.jpg", "b.jpg"]


AWKWARD = [*"=+-@'\",;\t\r\n \x0b\x01\x85\u2028é𝔞", "_x000D_", "_x005F_", "-5", "#N/A", "sep="]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", min_codepoint=1)))


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv", "tsv", "xlsx"])
@given(cells=st.lists(texts.map("".join), min_size=1, max_size=4))
def test_what_is_written_is_read_back(tmp_path_factory, suffix, cells):
    rows = [{"text": cell, "image": f"{n}.jpg", "=note": cell} for n, cell in enumerate(cells)]
    path = tmp_path_factory.getbasetemp() / f"round.{suffix}"
    write_table(iter(rows), path)
    assert read_table(path, expected=EXPECTED).rows == rows


@given(st.binary(max_size=60) | texts.map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_rows_or_a_message(tmp_path_factory, content):
    for suffix in ("csv", "jsonl"):
        path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
        path.write_bytes(content)
        try:
            assert all(isinstance(row, dict) for row in read_table(path).rows)
        except InputError as error:
            assert path.name in str(error)


def test_csv_is_safe_to_open_in_excel():
    rows = [{"a": "=1+1", "b": -0.5}, {"a": " @x", "c": ["é"]}]
    text = "".join(csv_text(rows))
    assert text.startswith("\ufeff")
    assert list(csv.reader(text[1:].splitlines())) == [
        ["a", "b", "c"],
        ["'=1+1", "-0.5", ""],
        ["' @x", "", '["é"]'],
    ]


def test_xlsx_holds_text_as_text_and_all_of_it(tmp_path):
    rows = [{"text": "=1+1", "n": 0.5}, {"text": "𝔞 \x0b" * 30_000 + "rose", "n": 2}]
    write_table(rows, tmp_path / "t.xlsx")
    sheet = load_workbook(tmp_path / "t.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert max(len(str(cell.value).encode("utf-16-le")) for cell in sheet[3]) <= 2 * 32_767
    assert read_table(tmp_path / "t.xlsx").rows == rows


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_a_name_that_is_not_utf_8_can_be_written(tmp_path, suffix):
    write_table([{"image": "caf\udce9.jpg"}], tmp_path / f"t.{suffix}")
    name = read_table(tmp_path / f"t.{suffix}").rows[0]["image"]
    assert name == ("caf\udce9.jpg" if suffix == "jsonl" else r"caf\udce9.jpg")


def test_standard_output(capsysbinary):
    write_table([{"a": "é"}], None, default=".jsonl")
    write_table([], None)
    assert capsysbinary.readouterr().out.decode() == '{"a": "é"}\n[\n]\n'


def test_an_unknown_extension_is_refused_early(tmp_path):
    with pytest.raises(OutputError, match=r"\.csv"):
        check_table_output(tmp_path / "out.docx")
