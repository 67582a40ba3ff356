import json
import shlex
from pathlib import Path

from pomander import Collection

BOOK = "We came to town on a Tuesday.\n\nThe yard stank of horses. We did not stay.\n"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def ids(line):
    return [source["id"] for source in line["sources"]]


def test_a_folder_gives_a_line_for_each_picture_and_smell_passage(run, folder):
    (folder / "book.txt").write_text(BOOK, encoding="utf-8")
    (folder / "broken.jpg").write_bytes(b"<html>")
    result = run("tag", folder)
    by_file = {Path(line.get("document", line["id"])).name: line for line in lines(result)}
    assert (result.returncode, len(lines(result))) == (1, 4)
    assert "cat" in ids(by_file["cat.jpg"])
    assert all(len(source["box"]) == 4 for source in by_file["cat.jpg"]["sources"])
    assert "broken.jpg" in by_file["broken.jpg"]["error"]
    [horse] = by_file["book.txt"]["sources"]
    assert (horse["id"], BOOK[horse["start"] : horse["end"]]) == ("horse", "horses")


def test_records_keep_their_ids_and_order(run, pairs_file, folder):
    records = [
        {"id": "a", "text": "Es roch nach Roſen.", "error": "old", "shelf": 3},
        {"id": "b", "image": "gone.jpg", "sources": ["old"]},
        {"id": "c", "image": "cat.jpg"},
        {"id": "d"},
        {"text": "The house smelt of coffee.", "image": "cat.jpg"},
    ]
    output = folder / "tags.jsonl"
    assert run("tag", pairs_file(records), "--min-score", 0, "-o", output).returncode == 1
    text, gone, picture, empty, both = map(json.loads, output.read_bytes().splitlines())
    assert (text["id"], text["shelf"], text["language"], ids(text)) == ("a", 3, "de", ["rose"])
    assert "error" not in text
    assert (gone["sources"], empty["sources"]) == (None, None)
    assert len(picture["sources"]) > 69
    assert both["id"].endswith("#5")
    assert both["sources"][1:] == picture["sources"]


def test_a_portrait_without_a_source_gets_an_empty_list(run, coffee):
    [line] = lines(run("tag", coffee.with_name("astronaut.jpg")))
    assert line["sources"] == []


def test_urls_of_pictures_and_documents_are_tagged(run, folder, server):
    (folder / "book.txt").write_text(BOOK, encoding="utf-8")
    picture, passage = lines(run("tag", f"{server.url}/cat.jpg", f"{server.url}/book.txt"))
    assert (picture["id"], "cat" in ids(picture)) == (f"{server.url}/cat.jpg", True)
    assert ids(passage) == ["horse"]


def test_sources_are_listed_as_a_tree_and_as_json(run):
    parents = {one["id"]: one["parent"] for one in json.loads(run("sources", "--json").stdout)}
    assert (parents["pipe"], parents["plant"]) == ("tobacco", None)
    tree = run("sources", "--language", "German").stdout.splitlines()
    assert len(tree) == len(parents)
    assert any(line.startswith("  horse") and "Pferd" in line for line in tree)


def test_the_demo_answers_both_ways_and_leaves_a_collection(run):
    result = run("demo")
    answers = [line[:3].strip() for line in result.stdout.splitlines() if line.endswith(".jpg")]
    assert (result.returncode, answers) == (0, ["YES"] * 4 + ["NO"] * 3)
    assert all(f"[{code}]" in result.stdout for code in ("en", "de", "fr", "it", "sl", "nl"))
    *_, serve, option, folder = shlex.split(result.stdout.splitlines()[-1])
    assert (serve, option) == ("serve", "--collection")
    hits = Collection(Path(folder)).search(source="coffee").hits
    assert {hit.item.kind for hit in hits} == {"image", "passage"}


def test_detail_is_a_second_opinion_on_the_same_picture(run, cat):
    [plain], [detailed] = (lines(run("tag", cat, *option)) for option in ([], ["--detail"]))
    assert "cat" in ids(detailed)
    assert plain["sources"] != detailed["sources"]
