import json
import subprocess
import sys

import pytest

from pomander.cli import main
from pomander.formats.tables import read_table


@pytest.fixture
def command(capsys):
    def command(name, collection, *arguments):
        code = main([name, "--collection", str(collection), *map(str, arguments)])
        return code, *capsys.readouterr()

    return command


def test_from_a_shelf_to_wall_labels(run, shelf, tmp_path):
    collection = ("--collection", tmp_path / "c")
    (shelf / "pictures/empty.jpg").touch()
    indexed = run("index", "pictures", "books", "catalogue.csv", *collection, cwd=shelf)
    assert (indexed.returncode, indexed.stdout) == (1, "")
    assert "empty.jpg" in indexed.stderr
    info = json.loads(run("info", *collection, "--json").stdout)
    assert (info["images"], info["passages"], len(info["skipped"])) == (2, 5, 1)
    [hit] = json.loads(run("search", "--source", "cat", *collection, "--json").stdout)
    assert (hit["kind"], hit["location"]) == ("image", str(shelf / "pictures/cat.jpg"))
    assert "A Traveller, Tavern Tales, 1651, p. 2" in run("link", *collection).stdout


def test_a_search_by_source_imports_nothing_heavy(library):
    arguments = ["search", "--source", "rose", "--collection", str(library.folder)]
    script = f"import sys, pomander.cli; pomander.cli.main({arguments}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert "Rosen" in printed
    assert not {"numpy", "onnxruntime", "PIL", "pomander.text"} & set(printed.split())


def test_search_says_what_it_left_out(command, library):
    code, out, err = command("search", library.folder, "--years", "1700-", "--limit", 1)
    assert (code, "of 3" in err, "no date: 2" in err) == (0, True, True)
    code, out, err = command("search", library.folder, "--source", "civet", "--json")
    assert (code, json.loads(out), "civet" in err) == (0, [], True)


def test_lists_and_counts_go_to_files(command, library, tmp_path):
    for name, *arguments in (("search", "Tabak"), ("link",), ("info",), ("export",)):
        assert command(name, library.folder, *arguments, "-o", tmp_path / f"{name}.csv")[0] == 0
    assert read_table(tmp_path / "search.csv").rows[0]["words"] == "tobacco"
    assert read_table(tmp_path / "link.csv").rows[0]["author"] == "A Traveller"
    assert "words_indexed" in read_table(tmp_path / "info.csv").columns
    assert len(read_table(tmp_path / "export.csv").rows) == 7


def test_a_catalogues_columns_and_a_vocabulary_can_be_named(command, shelf, tmp_path):
    (shelf / "liste.csv").write_text(
        "Scan;Was\npictures/cat.jpg;Kater\nbooks/pamphlet_1780.txt;X\n"
    )
    (shelf / "mine.csv").write_text("id,en\nclothing,clothes\n")
    options = ["--column", "file=Scan", "--column", "title=Was", "--vocabulary", shelf / "mine.csv"]
    assert command("index", tmp_path / "c", shelf / "liste.csv", *options)[0] == 0
    assert command("index", tmp_path / "c", shelf / "books")[0] == 0
    assert "Kater" in command("search", tmp_path / "c", "cat")[1]
    assert "clothes" in command("search", tmp_path / "c", "--source", "clothing", "--mentions")[1]


def test_what_cannot_be_done_is_exit_2(command, library, master, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "empty").mkdir()
    for name, collection, *arguments in [
        ("index", tmp_path / "c", tmp_path / "missing"),
        ("index", tmp_path / "c", tmp_path / "empty"),
        ("index", tmp_path / "file", master / "books"),
        ("info", tmp_path / "nowhere"),
        ("search", library.folder, "--source", "nonsense"),
        ("search", library.folder, "--years", "1800-1700"),
        ("search", library.folder, "--image", tmp_path / "missing.jpg"),
        ("link", library.folder, "-o", master / "catalogue.csv"),
        ("export", library.folder, "-o", tmp_path / "out.doc"),
        ("export", library.folder, "-o", tmp_path / "no/folder.csv"),
    ]:
        code, out, err = command(name, collection, *arguments)
        assert (code, out, err.startswith("pomander: ")) == (2, "", True), arguments


def test_cuda_without_a_gpu_is_a_clear_error(command, master, tmp_path):
    import onnxruntime

    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        pytest.skip("this machine has CUDA")
    code, _, err = command("index", tmp_path / "c", master / "pictures", "--device", "cuda")
    assert (code, "CUDA" in err) == (2, True)
