import json

import pytest

from pomander.errors import InputError
from pomander.formats.pairs import parse_sources, read_pairs, write_pairs


def test_known_keys_are_lowered_and_others_kept(write):
    content = "Pairs;;\nID;Text ;IMAGE;Subtask1 Label;Shelf Mark\n 1 ; a rose ; a.jpg ;yes; B 2\n"
    pairs = read_pairs(path := write("p.csv", content))
    assert pairs.records == [
        {
            "id": "1",
            "text": " a rose ",
            "image": "a.jpg",
            "subtask1_label": "yes",
            "Shelf Mark": " B 2",
        }
    ]
    assert (pairs.folder, pairs.problems) == (path.parent, {})


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv", "xlsx"])
def test_answers_come_back_with_their_types(tmp_path, suffix):
    answered = {"subtask1_label": "YES", "subtask2_labels": ["rose"], "score": 0.25, "error": None}
    failed = {"subtask1_label": None, "subtask2_labels": [], "score": None, "error": "gone"}
    records = [
        {"image": "a.jpg", "text": "=a rose", **answered, "evidence": [{"box": [1, 2, 3, 4]}]},
        {"image": "b.jpg", "text": "1660", **failed, "evidence": []},
    ]
    write_pairs(records, tmp_path / f"out.{suffix}")
    assert read_pairs(tmp_path / f"out.{suffix}").records == records


@pytest.mark.parametrize("wrap", [lambda pairs: pairs, lambda pairs: {"team": "é", "pairs": pairs}])
def test_json_keeps_its_layout(write, tmp_path, wrap):
    given = wrap([{"image": "a.jpg", "text": "x", "nested": {"a": [1]}}])
    pairs = read_pairs(write("p.json", json.dumps(given)))
    write_pairs(pairs.records, tmp_path / "out.json", pairs)
    assert json.loads((tmp_path / "out.json").read_bytes()) == given


def test_bad_records_are_marked_and_the_rest_are_not(write):
    given = [{"image": "a", "text": "x"}, {"image": "a"}, None, {"image": 3, "text": "x"}]
    pairs = read_pairs(write("p.json", json.dumps(given)))
    assert len(pairs.records) == 4
    assert [problem.split("p.json, ")[1] for _, problem in sorted(pairs.problems.items())] == [
        "record 2: 'text' is missing or empty.",
        "record 3: a record must be a JSON object.",
        "record 4: 'image' must be text.",
    ]


def test_a_missing_column_lists_those_found(write):
    with pytest.raises(InputError, match=r"no 'image' column.*Found: picture, text"):
        read_pairs(write("p.csv", "picture,text\na.jpg,x\n"))


def test_a_long_passage_is_whole(write):
    text = "word " * 200_000 + "musk"
    assert read_pairs(write("p.csv", f"image,text\na.jpg,{text}\n")).records[0]["text"] == text


@pytest.mark.parametrize(
    "cell",
    [
        ["rose", "rose water"],
        '["rose", "rose water"]',
        "['rose', 'rose water']",
        "rose; rose water,",
    ],
)
def test_lists_of_sources(cell):
    assert parse_sources(cell) == ["rose", "rose water"]


@pytest.mark.parametrize("cell", [None, "", "[]", "-", "none", []])
def test_no_sources(cell):
    assert parse_sources(cell) == []
