import json

import pytest

from pomander import read_pairs

TEXT = "The whole room smelt of fresh coffee."
YES, NO = {"text": TEXT, "image": "coffee.jpg"}, {"text": TEXT, "image": "cat.jpg"}


def labels(records):
    return [record["subtask1_label"] for record in records]


def test_one_pair_is_answered_on_stdout(run, coffee):
    result = run("match", "--text", "La stanza odorava di caffè.", "--image", coffee)
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["subtask2_labels"]) == (0, ["coffee"])
    assert answer["evidence"][0]["words"] == "caffè"


def test_bad_records_get_errors_and_the_rest_are_done(run, pairs_file):
    bad = [{"image": "gone.jpg"}, {"text": None}, {"text": ["a"]}, {"language": "Spanish"}]
    result = run("match", pairs_file([YES, *(YES | change for change in bad), NO]))
    records = json.loads(result.stdout)["pairs"]
    assert result.returncode == 1
    assert labels(records) == ["YES", None, None, None, None, "NO"]
    assert [bool(record.get("error")) for record in records] == [False, *[True] * 4, False]
    assert "gone.jpg" in result.stderr


def test_old_answers_neither_survive_nor_count_and_other_keys_are_kept(run, pairs_file):
    stale = {"subtask1_label": "YES", "subtask2_labels": ["cat"], "score": 1, "evidence": [1]}
    stale |= {"error": "old", "shelf": {"room": 3}}
    result = run("match", pairs_file([NO, NO | stale, NO | stale | {"image": "gone.jpg"}]))
    clean, again, failed = json.loads(result.stdout)["pairs"]
    assert again == clean | {"shelf": {"room": 3}}
    assert [failed[key] for key in list(stale)[:4]] == [None, [], None, []]
    assert "gone.jpg" in failed["error"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_answers_in_a_spreadsheet_can_be_evaluated(run, pairs_file, folder, name):
    yes = YES | {"subtask1_label": "YES", "subtask2_labels": ["coffee"], "language": "en"}
    gold = pairs_file([yes, NO | {"subtask1_label": "YES", "language": "en"}])
    assert run("match", gold, "-o", folder / name).stdout == ""
    assert labels(read_pairs(folder / name).records) == ["YES", "NO"]
    figures = json.loads(run("evaluate", gold, folder / name, "--json").stdout)
    assert (figures["accuracy"], figures["sources"]["f1"]) == (0.5, 1)
    table = run("evaluate", gold, folder / name, "--report", folder / "report.html").stdout
    assert table.splitlines()[1].split() == ["YES", "1.0000", "0.5000", "0.6667", "2"]
    assert "data:image/jpeg" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_url_is_fetched_once_and_not_at_all_if_the_picture_is_stored(
    run, pairs_file, folder, server
):
    stored = folder / "stored"
    stored.mkdir()
    (folder / "cat.jpg").rename(stored / "cat.jpg")
    records = [one | {"image": f"{server.url}/{one['image']}"} for one in (YES, NO, YES)]
    for _ in range(2):
        result = run("match", pairs_file(records), "--images", stored)
        assert labels(json.loads(result.stdout)["pairs"]) == ["YES", "NO", "YES"]
    assert server.requests == ["/coffee.jpg"]


def test_a_trained_profile_is_used_by_match(run, pairs_file, folder):
    yes, no = YES | {"subtask1_label": "yes"}, NO | {"subtask1_label": "no"}
    pairs = pairs_file([yes, no] * 5 + [YES, yes | {"image": "gone.jpg"}])
    result = run("train", pairs, "-o", folder / "new" / "profile")
    assert result.returncode == 1
    assert "cross-validated" in result.stdout
    assert "record 12" in result.stderr

    path = folder / "new" / "profile" / "profile.json"
    profile = json.loads(path.read_bytes())
    assert (profile["format"], profile["method"]) == (1, "sources")
    path.write_text(json.dumps(profile | {"threshold": 0}))
    result = run("match", pairs_file([NO]), "--profile", path.parent)
    assert labels(json.loads(result.stdout)["pairs"]) == ["YES"]


def test_training_needs_both_labels(run, pairs_file, folder):
    result = run("train", pairs_file([YES | {"subtask1_label": "YES"}] * 9), "-o", folder / "out")
    assert (result.returncode, "at least" in result.stderr) == (2, True)
    assert not (folder / "out" / "profile.json").exists()
